package study

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
)

// verbJump shows a study board with the buttons that move far, in place of its holes. It takes a cursor.
const verbJump press.Verb = "jump"

// The tags of [verbJump]. A capture or a slip is sought from the cursor on. Any other tag only goes to the cursor.
const (
	jumpHere    = "?"
	jumpCapture = "c"
	jumpSlip    = "s"
	// jumpLetter is followed by a hole that was typed at a slip, whose place only its message knows.
	jumpLetter = "!"
)

// longGame is the fewest moves for which stepping is too slow. docs/learning.md states it.
const longGame = 10

func (b board) jumpButton(label string, ply int, tag string) chat.Button {
	return press.Cursor{Game: b.Game, Record: b.Record, Ply: ply}.Button(label, verbJump, tag)
}

// at returns the board after so many of the game's own moves.
func (b board) at(ply int) board {
	b.Ply, b.Line, b.shown = ply, "", b.source.Game.Rewind(ply)
	return b
}

func jump(r *action.Request, b board, tag string) error {
	var note chat.Text
	switch {
	case strings.HasPrefix(tag, jumpLetter):
		return r.Refuse("study.try_first")
	case tag == jumpHere:
		note = r.Voice.Say("study.jump")
	case tag == jumpCapture:
		ply, found := b.nextCapture()
		if !found {
			return r.Refuse("study.no_capture")
		}
		b = b.at(ply)
	}
	hole := b.Button("", verbTry, "a")
	if tag == jumpSlip {
		hole = b.Button("", verbJump, jumpLetter+"a")
	}
	r.ExpectHole([]chat.Button{hole})
	l := layoutFor(r, b)
	r.Replace(chat.Message{Text: l.text(b, l.style, note), Buttons: b.jumpButtons(r.Voice, b.Ply), Private: true})
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		if tag == jumpSlip {
			return l.nextSlip(ctx, m, b)
		}
		return l.finish(ctx, m, b, note)
	})
	return nil
}

// nextCapture returns the number of the first move after the cursor that captures.
func (b board) nextCapture() (ply int, found bool) {
	for trace := range b.source.Game.EachTrace() {
		if ply++; ply > b.Ply && trace.Captured() > 0 {
			return ply, true
		}
	}
	return 0, false
}

// nextSlip shows the position in which the next slip was made, or else that at which the search stopped.
func (l layout) nextSlip(ctx context.Context, m chat.Message, b board) chat.Message {
	v := l.r.Voice
	slip, err := l.r.Computer.NextSlip(ctx, l.r.Who.ID, b.source.Match, b.Ply)
	if err != nil {
		return l.finish(ctx, m, b, l.r.WhyNoAdvice(err))
	}
	b = b.at(slip.Before.Len())
	note, searchOn := v.Say("study.no_slip_yet"), b.Ply
	if slip.IsClear() {
		note, searchOn = findings{}.slipText(v, slip, b.names(v)), b.Ply+1
	} else if b.Ply == b.source.Game.Len() {
		note = v.Say("study.no_slip")
	}
	m.Buttons = b.jumpButtons(v, searchOn)
	return l.finish(ctx, m, b, note)
}

// jumpButtons has numbers that are spread over the game, and steps to reach those between them.
func (b board) jumpButtons(v render.Voice, slipsFrom int) [][]chat.Button {
	const mostMarks = 2 * boards.MaxPerRow
	total := b.source.Game.Len()
	spacing := 5 * (total/(5*mostMarks) + 1)
	var marks, steps []chat.Button
	for ply := 0; ply <= total; ply += spacing {
		marks = append(marks, b.jumpButton(strconv.Itoa(ply), ply, ""))
	}
	for _, by := range []int{-10, -1, 1, 10} {
		steps = append(steps, b.jumpButton(signed(float64(by)), max(0, b.Ply+by), strconv.Itoa(by)))
	}
	return slices.Concat(boards.Rows(marks, boards.MaxPerRow), [][]chat.Button{
		steps,
		{b.jumpButton(v.Label("study.button.capture"), b.Ply, jumpCapture), b.jumpButton(v.Label("study.button.next_slip"), slipsFrom, jumpSlip)},
		{b.Button(v.Label("study.button.try"), verbStep, "")},
	})
}

// cutMove takes a move's number out of "/study #12 move 40". It is maxPly if there is none, as in a record.
func cutMove(r *action.Request, args typed.Args) (rest typed.Args, ply int, err error) {
	if field, rest := args.Cut("move"); field.Given() {
		if ply, ok := readPly(field.Raw); ok {
			return rest, ply, nil
		}
		return rest, 0, r.Refuse("study.bad_move")
	}
	rest, _ = args.TakeAny("input.study_fillers")
	at := slices.IndexFunc(rest.Words, func(word string) bool { return slices.Contains(typed.Keywords("input.move"), word) })
	if at >= 0 {
		rest.Words = slices.Delete(rest.Words, at, at+1)
	}
	notNumber := func(word string) bool { _, ok := readPly(word); return !ok }
	switch n := len(rest.Words); {
	case at >= 0 && n == 0:
		return rest, 0, r.Refuse("study.bad_move")
	case n == 0 || n > 2 || slices.ContainsFunc(rest.Words, notNumber) || at < 0 && (n > 1 || !args.HasGame):
		return args, maxPly, nil
	}
	// The number follows the word, except in Turkish.
	at = max(0, min(at, len(rest.Words)-1))
	ply, _ = readPly(rest.Words[at])
	rest.Words = slices.Delete(rest.Words, at, at+1)
	return rest, ply, nil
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
