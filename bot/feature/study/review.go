package study

import (
	"context"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/render/picture"
	"mancalabot/store"
)

func reviewCommand(r *action.Request, args typed.Args) error {
	g, ok, err := r.Indicated(args.Numbered())
	if err != nil {
		return err
	}
	if ok {
		return review(r, g)
	}
	if g, ok = r.Latest(); !ok || g.Game.Len() == 0 {
		// With no moves to review, they must mean the game that they are playing.
		if running := action.Keep(r.GamesHere(), r.Playing); len(running) > 0 {
			return review(r, running[0])
		}
	}
	if !ok {
		return r.Refuse("coach.nothing_finished")
	}
	return review(r, g)
}

// review shows a player their own slips, and an onlooker those of both.
func review(r *action.Request, g store.Game) error {
	switch {
	case g.Stage != match.Ended:
		return r.Refuse("coach.not_over", action.GameID(g.ID))
	case g.Game.Len() == 0:
		return r.Refuse("refuse.no_record", action.GameID(g.ID))
	}
	own, seated := g.SideOf(r.Who)
	report := &reviewReport{r: r, style: r.OwnStyle(), pictured: r.WantsPictures()}
	r.ReplyEphemeral(r.Voice.Say("coach.busy"))
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		found, protected, err := r.Computer.Review(ctx, r.Who.ID, g.Game, func(side engine.Side) bool { return !seated || side == own })
		if err != nil {
			return m
		}
		report.findings = findings{Review: found, game: g.Match, bottom: r.Bottom(g), protected: protected}
		if seated {
			report.findPuzzle()
		}
		return report.opening(ctx, m)
	})
	report.queueRest()
	return nil
}

// maxSlipPictures is how many slips can have a message each.
const maxSlipPictures = 3

// A reviewReport turns a review into replies: the slips, and then the chart. They are
// finished in order after the transaction, and the first sets the findings.
type reviewReport struct {
	findings
	r        *action.Request
	style    render.Style
	pictured bool
}

// onePerSlip reports whether each slip has its own picture. Where a whole group would
// get the messages, the slips share one.
func (p *reviewReport) onePerSlip() bool { return p.pictured && p.r.Can.ReplyPrivately }

// opening fills the first reply, whose buttons open each slip on a study board.
func (p *reviewReport) opening(ctx context.Context, m chat.Message) chat.Message {
	var row []chat.Button
	for _, slip := range p.Slips {
		label := p.r.Voice.Label("study.button.slip", render.Number("Move", slip.Before.Len()+1))
		row = append(row, press.Cursor{Game: p.game.ID, Ply: slip.Before.Len()}.Button(label, press.Study, ""))
	}
	if len(row) == 0 {
		row = append(row, press.Cursor{Game: p.game.ID}.Button(p.r.Voice.Label("study.button.open"), press.Study, ""))
	}
	m.Buttons = [][]chat.Button{row}
	if p.puzzle.Answers != 0 {
		label := p.r.Voice.Label("study.button.solve_slip", render.Number("Move", p.puzzle.Ply+1))
		m.Buttons = [][]chat.Button{{p.puzzle.Button(label, press.OpenSlip).In(chat.Positive)}, row}
	}
	switch {
	case !p.pictured || len(p.Slips) == 0:
		m.Text = p.text(p.r.Voice, p.Slips, p.style)
		return m
	case p.onePerSlip():
		return p.slip(ctx, m, 0)
	}
	return p.firstSlip(ctx, m)
}

// queueRest adds the replies after the first. One that is left without text is not sent.
func (p *reviewReport) queueRest() {
	for n := 1; p.onePerSlip() && n < maxSlipPictures; n++ {
		p.r.ReplyEphemeral(nil)
		p.r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message { return p.slip(ctx, m, n) })
	}
	p.r.ReplyEphemeral(nil)
	p.r.FinishWith(p.chart)
}

// slip pictures the nth slip, if there is one.
func (p *reviewReport) slip(ctx context.Context, m chat.Message, n int) chat.Message {
	if n >= len(p.Slips) {
		return m
	}
	one := p.Slips[n : n+1]
	m.Text = p.text(p.r.Voice, one, p.style)
	return p.r.Renderer.WithDiagram(ctx, m, p.diagram(one[0].Before), p.text(p.r.Voice, one, render.Counts))
}

// firstSlip pictures the slip that mattered most, over a caption that tells them all.
// If that is too long, the review loses its last slips.
func (p *reviewReport) firstSlip(ctx context.Context, m chat.Message) chat.Message {
	before := p.Slips[0].Before
	caption := func() chat.Text {
		return render.Join("\n\n", p.text(p.r.Voice, p.Slips, render.Counts), p.r.Voice.Say("picture.pictured", render.Number("Move", before.Len()+1)))
	}
	for len(p.Slips) > 1 && !render.FitsCaption(caption()) {
		p.Slips = p.Slips[:len(p.Slips)-1]
	}
	m.Text = p.text(p.r.Voice, p.Slips, p.style)
	return p.r.Renderer.WithDiagram(ctx, m, p.diagram(before), caption())
}

func (p *reviewReport) diagram(g engine.Game) render.Diagram {
	d := p.r.Voice.Diagram(g, p.r.Voice.Names(p.game))
	d.Bottom = p.bottom
	return d
}

// chart shows the lead through the game, if the review was made.
func (p *reviewReport) chart(ctx context.Context, m chat.Message) chat.Message {
	if len(p.Leads) == 0 {
		return m
	}
	m.Text = p.chartCaption(p.r.Voice)
	if !p.r.Can.ShowPictures || p.style == render.Words {
		return m
	}
	title := p.r.Voice.Say("picture.chart_title").String()
	data := p.r.Renderer.Picture(ctx, func() ([]byte, error) {
		return picture.Chart(title, p.From+1, p.Leads, p.pins())
	})
	if data != nil {
		m.Image = &chat.Image{Name: "lead.png", Data: data, Alt: m.Text.String()}
	}
	return m
}
