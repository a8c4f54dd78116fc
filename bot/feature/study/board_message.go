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
	v, style, pictured := r.Voice, r.OwnStyle(), r.WantsPictures()
	bottom, _ := b.source.SideOf(r.Who) // south, for anybody who did not play
	var opinion chat.Text
	text := func(style render.Style) chat.Text {
		position := v.BoardAfter(style, b.shown, b.names(v), bottom)
		return render.Join("\n\n", render.Join("\n", b.heading(v), position), b.progress(v), opinion, b.plans(r), note)
	}
	rows := b.buttons(v)
	if uses := b.uses(r); len(uses) > 0 {
		rows = append(rows, uses)
	}
	if computer.AwaitsSowing(b.shown) {
		r.ExpectHole(rows[0])
		rows[0] = render.FromSide(bottom, rows[0])
	}
	post(chat.Message{Text: text(style), Buttons: rows, Private: true})
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		if computer.AwaitsSowing(b.shown) {
			if a, err := r.Computer.Analyse(ctx, r.Who.ID, b.source.Match, b.shown); err == nil {
				opinion = b.opinion(v, a)
			} else {
				opinion = r.WhyNoAdvice(err)
			}
			m.Text = text(style)
		}
		if !pictured {
			return m
		}
		diagram := v.Diagram(b.shown, b.names(v))
		diagram.ShowsLast, diagram.Bottom = b.shown.Len() > 0, bottom
		return r.Renderer.WithDiagram(ctx, m, diagram, text(render.Counts))
	})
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
	return append(rows, []chat.Button{at("study.button.first", "0", 0, ""), back, forward, at("study.button.last", "9", maxPly, "")})
}

// running reports whether the board is of a game that the asker is still playing.
func (b board) running() bool { return b.source.Stage == match.Playing }
