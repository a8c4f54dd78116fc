package console

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mancalabot/bot/chat"
)

// maxKeypads is how many messages back a label can be pressed.
const maxKeypads = 50

var (
	// holeLabel matches "C·5", and the lone mark of a hole that cannot be played.
	holeLabel = regexp.MustCompile(`^\s*(?:([A-Z])·\S+|[^\pN\s]\pM*)\s*$`)
	digits    = regexp.MustCompile(`^[0-9]+$`)
)

// key is a button as the keyboard reaches it.
type key struct {
	chat.Button
	// number counts from 1. Holes have none: they go by letter, and a number
	// beside one would read as its count.
	number int
}

// layOut numbers a message's buttons.
func layOut(rows [][]chat.Button) [][]key {
	keys := make([][]key, len(rows))
	next := 1
	for i, row := range rows {
		numbered := slices.ContainsFunc(row, func(b chat.Button) bool { return !holeLabel.MatchString(b.Label) })
		for _, b := range row {
			k := key{Button: b}
			if numbered {
				k.number = next
				next++
			}
			keys[i] = append(keys[i], k)
		}
	}
	return keys
}

// keypad is one message's buttons.
type keypad struct {
	origin
	keys []key
}

// origin is the message that a button is on.
type origin struct {
	chat    chat.ID
	message chat.MessageID
}

// press is a button that has been picked.
type press struct {
	chat.Button
	origin
}

// keypads are the messages that have had buttons, the last printed first.
type keypads []keypad

// set records the buttons that a message now has. One that loses them keeps its
// place, so that a number typed twice cannot fall through to an older message.
func (pads *keypads) set(in chat.ID, id chat.MessageID, rows [][]chat.Button) {
	keys := slices.Concat(layOut(rows)...)
	if i := slices.IndexFunc(*pads, func(p keypad) bool { return p.message == id }); i >= 0 {
		(*pads)[i].keys = nil
		if len(keys) > 0 {
			*pads = slices.Delete(*pads, i, i+1)
		}
	}
	if len(keys) > 0 {
		*pads = slices.Insert((*pads)[:min(len(*pads), maxKeypads-1)], 0, keypad{origin{in, id}, keys})
	}
}

// find returns the button that words press, or why they press none. Both are
// zero if words are not meant for a button.
func (pads keypads) find(from seat, words string) (pressed *press, refusal string) {
	pads = slices.DeleteFunc(slices.Clone(pads), func(p keypad) bool { return !from.sees(p.chat) })
	switch {
	case digits.MatchString(words) && len(pads) > 0:
		return pads[0].byNumber(words)
	case strings.HasPrefix(words, "[") && strings.HasSuffix(words, "]"):
		return pads.byLabel(words[1 : len(words)-1])
	}
	return nil, ""
}

func (pad keypad) byNumber(number string) (pressed *press, refusal string) {
	last := 0
	for _, k := range pad.keys {
		if k.number > 0 && strconv.Itoa(k.number) == strings.TrimLeft(number, "0") {
			return &press{k.Button, pad.origin}, ""
		}
		last = max(last, k.number)
	}
	if last == 0 {
		return nil, ""
	}
	return nil, fmt.Sprintf("No button has that number. They go up to %d.", last)
}

func (pads keypads) byLabel(label string) (pressed *press, refusal string) {
	want := gist(label)
	for _, pad := range pads {
		for _, k := range pad.keys {
			hole := holeLabel.FindStringSubmatch(k.Label)
			if want != "" && (want == gist(k.Label) || hole != nil && want == fold(hole[1])) {
				return &press{k.Button, pad.origin}, ""
			}
		}
	}
	return nil, "No button has that label. Type /board to see a game's buttons again."
}

// gist is what must be typed of a label: its letters and digits, if it has any.
func gist(label string) string {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, fold(label))
	if plain == "" {
		return strings.TrimSpace(label)
	}
	return plain
}
