package study

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
)

// lastWordAndNumber ends a record that is followed by a move's number.
var lastWordAndNumber = regexp.MustCompile(`\s(\pL+) (\d+)$`)

// cutMove takes a move's number out of "/study #12 move 40". That is maxPly if there is none. It reports false if it is no number.
func cutMove(args typed.Args) (rest typed.Args, ply int, ok bool) {
	if field, rest := args.Cut("move"); field.Given() {
		ply, ok = readPly(field.Raw)
		return rest, ply, ok
	}
	isMove := func(word string) bool { return slices.Contains(typed.Keywords("input.move"), spelling.Fold(word)) }
	notNumber := func(word string) bool { _, ok := readPly(word); return !ok }
	rest, _ = args.TakeAny("input.study_fillers")
	at := slices.IndexFunc(rest.Words, isMove)
	if at >= 0 {
		rest.Words = slices.Delete(rest.Words, at, at+1)
	}
	switch n := len(rest.Words); {
	case n > 2 || slices.ContainsFunc(rest.Words, notNumber):
		if found := lastWordAndNumber.FindStringSubmatch(args.Raw); found != nil && isMove(found[1]) {
			ply, ok = readPly(found[2])
			return typed.FromWords([]string{strings.TrimSuffix(args.Raw, found[0])}), ply, ok
		}
		return args, maxPly, true
	case at < 0 && (n != 1 || !args.HasGame):
		return args, maxPly, true
	case n == 0 || strings.Contains(args.Raw, "-"):
		return args, 0, false
	}
	// The number follows the word, except in Turkish.
	at = max(0, min(at, len(rest.Words)-1))
	ply, _ = readPly(rest.Words[at])
	rest.Words = slices.Delete(rest.Words, at, at+1)
	rest.Raw = strings.Join(rest.Words, " ")
	return rest, ply, true
}

func readPly(text string) (int, bool) {
	n, err := strconv.ParseUint(text, 10, 63)
	return int(min(n, maxPly)), err == nil
}

// lastStudied returns the place of the study board that is on the asker's screen, in their own chat.
func lastStudied(r *action.Request) (press.Cursor, bool) {
	d, _ := press.Parse(r.Prompt().Hole)
	c, _, ok := press.ParseCursor(d)
	return c, ok && (d.Verb == verbTry || d.Verb == verbJump)
}

// followJump does what words such as "go to move 12" or "next capture" ask of the study board on the asker's screen.
// It reports false if there is no such board, or they ask something else.
func followJump(r *action.Request, args typed.Args) (followed bool, err error) {
	c, studying := lastStudied(r)
	if !studying || args.HasGame || r.Event.ReplyTo != nil {
		return false, nil
	}
	if rest, ply, ok := cutMove(args); ok && ply != maxPly && len(rest.Words) == 0 {
		return true, open(r, press.Cursor{Game: c.Game, Record: c.Record, Ply: ply}, nil)
	}
	rest, next := args.TakeAny("input.next")
	rest, _ = rest.TakeAny("input.study_fillers")
	rest, sought, _ := rest.OneOf("input.capture", "input.slip") // both together leave their words
	if !next || sought == "" || len(rest.Words) > 0 {
		return false, nil
	}
	label, tag := render.Key("study.button.capture"), jumpCapture
	if sought == "input.slip" {
		label, tag = "study.button.next_slip", jumpSlip
	}
	// After a slip, only the button knows where the search goes on.
	if pressed, err := r.PressLabel(r.Voice.Label(label)); pressed {
		return true, err
	}
	return true, r.Follow(c.Button("", verbJump, tag).Data)
}
