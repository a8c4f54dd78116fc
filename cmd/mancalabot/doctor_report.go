package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"unicode"

	"mancalabot/bot/chat"
)

// report prints checks, one a line, and counts them.
type report struct {
	out            io.Writer
	secrets        []string
	checks, failed int
}

var verdictLabels = map[chat.Verdict]string{chat.Passed: "ok", chat.Noted: "note", chat.Failed: "FAIL"}

func (r *report) add(name string, c chat.Check) {
	r.checks++
	if c.Verdict == chat.Failed {
		r.failed++
	}
	text := strings.ReplaceAll(c.Found, context.DeadlineExceeded.Error(), "no answer in time")
	if c.Remedy != "" {
		text += ". " + c.Remedy
	}
	// A line can quote a server, which may say anything.
	for _, secret := range r.secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[token]")
		}
	}
	text = strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
	fmt.Fprintf(r.out, "%-4s  %-30s  %s\n", verdictLabels[c.Verdict], name, text)
}
