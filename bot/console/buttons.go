package console

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
)

// maxButtonSets is how many of the latest messages have buttons that can be pressed.
const maxButtonSets = 50

var (
	// holeLabel matches "C·5", "C(2)", and the lone mark of an empty hole.
	holeLabel = regexp.MustCompile(`^\s*(?:([A-Z])[·(]\S+|[^\pN\s]\pM*)\s*$`)
	digits    = regexp.MustCompile(`^[0-9]+$`)
)

// numberedButton is a button and the number that presses it.
type numberedButton struct {
	chat.Button
	// number counts from 1. Holes have none: they go by letter, and a number
	// beside one would read as its count.
	number int
}

// layOut numbers a message's buttons.
func layOut(rows [][]chat.Button) [][]numberedButton {
	buttons := make([][]numberedButton, len(rows))
	next := 1
	for i, row := range rows {
		numbered := slices.ContainsFunc(row, func(b chat.Button) bool { return !holeLabel.MatchString(b.Label) })
		for _, b := range row {
			k := numberedButton{Button: b}
			if numbered {
				k.number = next
				next++
			}
			buttons[i] = append(buttons[i], k)
		}
	}
	return buttons
}

// buttonSet is one message's buttons.
type buttonSet struct {
	chat    chat.ID
	message chat.MessageID
	buttons []numberedButton
}

func (set buttonSet) press(k numberedButton) *chat.Event {
	return &chat.Event{Kind: chat.PressEvent, Place: chat.Place{Chat: set.chat}, Message: set.message, Data: k.Data}
}

// buttonSets are the messages that have had buttons, the last printed first.
type buttonSets []buttonSet

// set records the buttons that a message now has. One that loses them keeps its
// place, so that a number typed twice cannot fall through to an older message.
func (sets *buttonSets) set(in chat.ID, id chat.MessageID, rows [][]chat.Button) {
	buttons := slices.Concat(layOut(rows)...)
	if i := slices.IndexFunc(*sets, func(p buttonSet) bool { return p.message == id }); i >= 0 {
		(*sets)[i].buttons = nil
		if len(buttons) > 0 {
			*sets = slices.Delete(*sets, i, i+1)
		}
	}
	if len(buttons) > 0 {
		*sets = slices.Insert((*sets)[:min(len(*sets), maxButtonSets-1)], 0, buttonSet{in, id, buttons})
	}
}

// find returns the press that words make, or why they make none. Both are
// zero if words are not meant for a button.
func (sets buttonSets) find(from speaker, words string) (pressed *chat.Event, refusal string) {
	sets = slices.DeleteFunc(slices.Clone(sets), func(p buttonSet) bool { return !from.canPressIn(p.chat) })
	switch {
	case digits.MatchString(words) && len(sets) > 0:
		return sets[0].byNumber(words)
	case strings.HasPrefix(words, "[") && strings.HasSuffix(words, "]"):
		return sets.byLabel(words[1 : len(words)-1])
	}
	return nil, ""
}

func (set buttonSet) byNumber(number string) (pressed *chat.Event, refusal string) {
	last := 0
	for _, k := range set.buttons {
		if k.number > 0 && strconv.Itoa(k.number) == strings.TrimLeft(number, "0") {
			return set.press(k), ""
		}
		last = max(last, k.number)
	}
	if last == 0 {
		return nil, ""
	}
	return nil, fmt.Sprintf("No button has that number. They go up to %d.", last)
}

func (sets buttonSets) byLabel(label string) (pressed *chat.Event, refusal string) {
	want := labelKey(label)
	for _, set := range sets {
		for _, k := range set.buttons {
			hole := holeLabel.FindStringSubmatch(k.Label)
			if want != "" && (want == labelKey(k.Label) || hole != nil && want == spelling.Lower(hole[1])) {
				return set.press(k), ""
			}
		}
	}
	return nil, "No button has that label. Type /board to see a game's buttons again."
}

// labelKey is what must be typed of a label: its letters and digits, if it has any.
func labelKey(label string) string {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, spelling.Lower(label))
	if plain == "" {
		return strings.TrimSpace(label)
	}
	return plain
}
