package study

import (
	"context"
	"fmt"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/computer"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// send gives the board's message to post, and has the coach add its opinion afterwards.
func (b board) send(r *action.Request, note chat.Text, post func(chat.Message)) {
	rows := b.buttons(r.Voice)
	if uses := b.uses(r); len(uses) > 0 {
		rows = append(rows, uses)
	}
	l := layoutFor(r, b)
	if computer.AwaitsSowing(b.shown) {
		r.ExpectHole(rows[0])
		rows[0] = render.FromSide(l.bottom, rows[0])
	}
	plans := b.plans(r)
	post(chat.Message{Text: l.text(b, l.style, plans, note), Buttons: rows, Private: true})
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		var opinion chat.Text
		if computer.AwaitsSowing(b.shown) {
			if a, err := r.Computer.Analyse(ctx, r.Who.ID, b.source.Match, b.shown); err == nil {
				opinion = b.opinion(r.Voice, a)
			} else {
				opinion = r.WhyNoAdvice(err)
			}
		}
		return l.finish(ctx, m, b, opinion, plans, note)
	})
}

// layout is how the asker sees a study board. It can be used after the transaction.
type layout struct {
	r        *action.Request
	style    render.Style
	pictured bool
	bottom   engine.Side
}

func layoutFor(r *action.Request, b board) layout {
	bottom, _ := b.source.SideOf(r.Who) // south, for anybody who did not play
	return layout{r, r.OwnStyle(), r.WantsPictures(), bottom}
}

func (l layout) text(b board, style render.Style, notes ...chat.Text) chat.Text {
	v := l.r.Voice
	position := v.BoardAfter(style, b.shown, b.names(v), l.bottom)
	return render.Join("\n\n", render.Join("\n", b.heading(v), position), b.progress(v), render.Join("\n\n", notes...))
}

// finish gives a message its text, and any picture.
func (l layout) finish(ctx context.Context, m chat.Message, b board, notes ...chat.Text) chat.Message {
	if m.Text = l.text(b, l.style, notes...); !l.pictured {
		return m
	}
	diagram := l.r.Voice.Diagram(b.shown, b.names(l.r.Voice))
	diagram.ShowsLast, diagram.Bottom = b.shown.Len() > 0, l.bottom
	return l.r.Renderer.WithDiagram(ctx, m, diagram, l.text(b, render.Counts, notes...))
}

func (b board) names(v render.Voice) render.Names { return v.Names(b.source.Match) }

func (b board) heading(v render.Voice) chat.Text {
	game := render.Word("Game", v.Title(b.shown.Ruleset()))
	if b.Game == 0 {
		return v.Say("study.heading", game)
	}
	return v.Say("study.heading_game", game, action.GameID(b.Game))
}

// progress says where in the game this is, what the last move did, and who is next.
func (b board) progress(v render.Voice) chat.Text {
	var where, next chat.Text
	if total := b.source.Game.Len(); total > 0 {
		where = v.Say("study.ply", render.Number("Ply", b.Ply), render.Number("Of", total))
	}
	if b.Line != "" {
		where = render.Join(" ", where, v.Say("study.trying", render.Word("Line", spaced(b.Line))))
	}
	if computer.AwaitsSowing(b.shown) {
		next = v.Say("match.to_move", render.With("Player", b.names(v)[b.shown.Position().Turn()]))
	}
	return render.Join("\n", where, v.DescribeMoves(b.shown, b.shown.Len()-1, b.names(v)), next)
}

// spaced writes letters as moves: "C F A".
func spaced(letters string) string {
	return strings.ToUpper(strings.Join(strings.Split(letters, ""), " "))
}

func (b board) opinion(v render.Voice, a computer.Analysis) chat.Text {
	var (
		worths []string
		line   string
		proven int
	)
	for _, c := range a.Moves {
		// A hole and its worth stay on one line.
		worth := strings.ToUpper(c.Move.String()) + "\u00a0" + signed(c.Score)
		if c.Exact {
			worth, proven = worth+"✓", proven+1
		}
		worths = append(worths, worth)
	}
	for _, move := range a.Line {
		line += move.String()
	}
	legend, best := render.Key("study.some_proven"), render.Key("study.line")
	switch proven {
	case 0:
		legend = "study.none_proven"
	case len(a.Moves):
		legend = "study.all_proven"
	}
	if a.LineProven {
		best = "study.line_proven"
	}
	return render.Join("\n",
		v.Say(legend, render.With("Player", b.names(v)[b.shown.Position().Turn()])), chat.Text{{Text: strings.Join(worths, " · ")}},
		v.Say(best, render.Word("Line", spaced(line))))
}

func signed(counters float64) string {
	if n := rounded(counters); n != 0 {
		return strings.Replace(fmt.Sprintf("%+d", n), "-", "−", 1)
	}
	return "0"
}

// buttons returns the rows that try a move and step through the game.
func (b board) buttons(v render.Voice) (rows [][]chat.Button) {
	switch {
	case computer.AwaitsSowing(b.shown):
		rows = append(rows, boards.HoleRow(b.shown, func(label, hole string) chat.Button { return b.Button(label, verbTry, hole) }))
	case b.shown.Position().Phase() == engine.LotDue:
		var row []chat.Button
		for side, name := range b.names(v) {
			row = append(row, b.Button(v.Label("study.button.lot", render.With("Player", name)), verbTry, engine.Lot(engine.Side(side)).String()))
		}
		rows = append(rows, row)
	}
	at := func(label render.Key, tag string, ply int, line string) chat.Button {
		c := b.Cursor
		c.Ply, c.Line = max(0, ply), line
		return c.Button(v.Label(label), verbStep, tag)
	}
	back, forward := at("study.button.back", "<", b.Ply-1, ""), at("study.button.forward", ">", b.Ply+1, "")
	if b.Line != "" {
		back, forward = at("study.button.back", "<", b.Ply, b.Line[:len(b.Line)-1]), at("study.button.return", ">", b.Ply, "")
	}
	steps := []chat.Button{at("study.button.first", "0", 0, ""), back, forward, at("study.button.last", "9", maxPly, "")}
	if b.source.Game.Len() >= longGame {
		steps = append(steps, b.jumpButton(v.Label("study.button.jump"), b.Ply, jumpHere))
	}
	return append(rows, steps)
}

// running reports whether the board is of a game that the asker is still playing.
func (b board) running() bool { return b.source.Stage == match.Playing }
