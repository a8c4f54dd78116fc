package doctor

import (
	"net/url"
)

// Check is one line of the report.
type Check struct {
	Name string
	Finding
}

// Finding is the outcome of a check. Its words are for the operator.
type Finding struct {
	verdict verdict
	// found is what was seen, and remedy what to do about it, if anything.
	found, remedy string
}

type verdict string

const (
	passed verdict = "ok"
	noted  verdict = "note"
	failed verdict = "FAIL"
)

// Pass is for something that is as it should be.
func Pass(found string) Finding { return Finding{passed, found, ""} }

// Note is for a choice that the bot works with, such as a feature left off.
func Note(found, remedy string) Finding { return Finding{noted, found, remedy} }

// Fail is for something that the operator must put right.
func Fail(found, remedy string) Finding { return Finding{failed, found, remedy} }

// Diverted is for events that go to another program's address. It names only the host, since the rest may be a secret.
func Diverted(events, address, remedy string) Finding {
	host := "another address"
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		host = u.Host
	}
	return Fail(events+" go to "+host+", so none reach this bot", remedy)
}
