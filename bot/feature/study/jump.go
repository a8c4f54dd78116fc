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
	slip, protected, err := l.r.Computer.NextSlip(ctx, l.r.Who.ID, b.source.Match, b.Ply)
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
	if protected != 0 {
		note = render.Join("\n", note, v.Say("study.passed_over", action.GameID(protected)))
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
