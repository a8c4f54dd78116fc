package week

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"mancalabot/bot/bottest"
)

// blockWidth is how many columns of monospace a phone shows.
const blockWidth = 26

// labelWidth is about how many letters a phone shows of each label in a row of so many buttons:
// they share some 44 evenly, and each loses two to its margins. It is an estimate, for a phone
// 390 points wide and letters of 7.5.
func labelWidth(buttons int) int { return 44/buttons - 2 }

var (
	holeLabel = regexp.MustCompile(`^[A-Z][·(]\d+\)?$`)
	// particulars are what differs between two uses of one message.
	particulars = regexp.MustCompile(`[-+−]?[\d½¼¾]+|\b[A-Z]\b|\b[0-9A-Z]{10}\b|[🔵🔴·.,✓@\s]|(?i)` + strings.Join(names, "|"))
)

// reader checks each message against a phone's width, and writes the transcript.
type reader struct {
	t          *testing.T
	transcript io.Writer
	// doing is the part of the week, and kinds has each message's as it was first seen.
	doing string
	kinds map[string]kind
	// edits is how many each message had when last read, and met holds each wording that has been read.
	edits map[string]int
	met   map[string]bool
	// cause is the latest thing that a member did. It is written before the first new wording that follows.
	cause string
}

func newReader(t *testing.T, transcript io.Writer) *reader {
	return &reader{t: t, transcript: transcript, kinds: map[string]kind{}, edits: map[string]int{}, met: map[string]bool{}}
}

func (r *reader) begin(part string) { r.doing, r.cause = part, "" }

func (r *reader) note(format string, args ...any) {
	r.cause = "> " + fmt.Sprintf(format, args...) + "\n"
}

func (r *reader) read(showing []bottest.Message) {
	for _, m := range showing {
		edits, seen := r.edits[m.ID]
		if seen && edits == m.Edits {
			continue
		}
		how := "edited"
		if !seen {
			how, r.kinds[m.ID] = "posted", kindOf(m, r.doing)
		}
		r.edits[m.ID] = m.Edits
		r.checkWidth(m)
		if m.OnlyFor != "" {
			how += " for one"
		}
		r.write(fmt.Sprint(how, " in ", m.Room), m.String())
	}
}

func (r *reader) readNotice(text string) {
	if text != "" {
		r.write("notice", text)
	}
}

// write adds a text to the transcript, unless it is one already there with other names and numbers.
func (r *reader) write(where, text string) {
	if r.isNew(particulars.ReplaceAllString(text, "")) {
		fmt.Fprintf(r.transcript, "%s-- %s, %s, %s\n%s\n\n", r.cause, time.Now().UTC().Format("Mon 15:04"), r.doing, where, text)
		r.cause = ""
	}
}

func (r *reader) isNew(key string) bool {
	met := r.met[key]
	r.met[key] = true
	return !met
}

func (r *reader) checkWidth(m bottest.Message) {
	for _, block := range blocks(m) {
		for line := range strings.Lines(block) {
			if utf8.RuneCountInString(strings.TrimSuffix(line, "\n")) > blockWidth && r.isNew(line) {
				r.t.Errorf("a phone would wrap %q in:\n%s", line, m)
			}
		}
	}
	for _, row := range m.Rows {
		for _, b := range row {
			// Holes keep their places in one row, however many they are.
			if !holeLabel.MatchString(b.Label) && utf8.RuneCountInString(b.Label) > labelWidth(len(row)) && r.isNew(fmt.Sprint(b.Label, len(row))) {
				r.t.Errorf("a phone would cut [%s] in a row of %d", b.Label, len(row))
			}
		}
	}
}
