package main

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/doctor"
)

// operator says who runs the bot.
type operator struct {
	Accounts accounts  `name:"operator" placeholder:"IDS" variable:"MANCALABOT_OPERATOR" help:"Who gets reports, and may ban and erase people, as in telegram:12345,discord:67890."`
	Contact  contact   `placeholder:"TEXT" variable:"MANCALABOT_CONTACT" help:"How players can reach you. It is shown by /privacy and in the bot's profiles."`
	Policy   policyURL `name:"privacy-url" placeholder:"URL" variable:"MANCALABOT_PRIVACY_URL" help:"The address of your privacy policy, which is shown there too."`
}

func (o operator) details() chat.Operator {
	return chat.Operator{Accounts: o.Accounts.ids, Contact: string(o.Contact), Policy: string(o.Policy)}
}

type accounts struct{ ids []chat.UserID }

// accountID is a number on the platforms, since a username can pass to somebody else.
var accountID = regexp.MustCompile(`^((telegram|discord):[1-9]\d*|console:\S+)$`)

func (a *accounts) UnmarshalText(text []byte) error {
	a.ids = nil
	for id := range strings.FieldsFuncSeq(strings.ToLower(string(text)), func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		if !accountID.MatchString(id) {
			// It is not quoted, since a Telegram token looks much like one.
			return errors.New("give a platform and a numeric id for each, as in telegram:12345,discord:67890; `/privacy data` tells you yours")
		}
		a.ids = append(a.ids, chat.UserID(id))
	}
	return nil
}

type contact string

func (c *contact) UnmarshalText(text []byte) error {
	if *c = contact(strings.Join(strings.Fields(string(text)), " ")); chat.UTF16Len(string(*c)) > chat.MaxContact {
		return fmt.Errorf("give at most %d characters, such as an email address", chat.MaxContact)
	}
	return nil
}

type policyURL string

func (p *policyURL) UnmarshalText(text []byte) error {
	u, err := url.Parse(string(text))
	if err != nil || len(text) > 0 && (u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "" || u.User != nil || len(u.String()) > chat.MaxPolicy) {
		return fmt.Errorf("give a public address of at most %d characters, as in https://example.org/privacy", chat.MaxPolicy)
	}
	*p = policyURL(u.String())
	return nil
}

// checks notes what a bot that is open to the public lacks. served are the platforms that have a token.
func (o operator) checks(served []chat.Platform) []doctor.Check {
	given := func(value, lack, remedy string) doctor.Finding {
		if value == "" {
			return doctor.Note(lack, remedy)
		}
		return doctor.Pass(value)
	}
	var reachable []string
	for _, id := range o.Accounts.ids {
		if slices.Contains(served, id.Platform()) {
			reachable = append(reachable, string(id))
		}
	}
	return []doctor.Check{
		{Name: "operator", Finding: given(strings.Join(reachable, ", "), "none on a platform with a token, so nobody reads reports in a chat",
			"Set MANCALABOT_OPERATOR to your id, which `/privacy data` tells you")},
		{Name: "contact", Finding: given(string(o.Contact), "none, so /privacy and the profiles name nobody", "Set MANCALABOT_CONTACT")},
		{Name: "privacy policy", Finding: given(string(o.Policy), "none, and both platforms require one of a public bot",
			"Publish docs/privacy.md, and set MANCALABOT_PRIVACY_URL to its address")},
	}
}
