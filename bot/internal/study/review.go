package study

import (
	"context"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
	"mancalabot/render"
	"mancalabot/render/picture"
	"mancalabot/store"
)

func reviewCommand(r *action.Request, args typed.Args) error {
	g, ok, err := r.Indicated(args.Numbered())
	if err != nil {
		return err
	}
	if !ok {
		if g, ok = r.Latest(); !ok {
			return r.Refuse("coach.nothing_finished")
		}
	}
	return review(r, g)
}

// reviewCommand shows a player their own slips, and an onlooker those of both.
func review(r *action.Request, g store.Game) error {
	switch {
	case g.Stage != match.Ended:
		return r.Refuse("coach.not_over", action.GameID(g.ID))
	case g.Game.Len() == 0:
		return r.Refuse("refuse.no_record", action.GameID(g.ID))
	}
	own, seated := g.SideOf(r.Who)
	// The first reply makes the review, and the second, which is finished after it, charts it.
	var made search.Review
	style := r.OwnStyle()
	r.ReplyEphemeral(r.Voice.Say("coach.busy"))
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		found, err := r.Computer.Review(ctx, r.Who.ID, g.Game, func(side engine.Side) bool { return !seated || side == own })
		if err == nil {
			made, m.Text = found, r.Voice.Slips(g.Match, found, style)
		}
		return m
	})
	r.ReplyEphemeral(nil)
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		if len(made.Leads) == 0 {
			return m
		}
		m.Text = r.Voice.Leads(g.Match, made)
		if !r.Can.ShowPictures || style == render.Words {
			return m
		}
		if data := r.Renderer.Picture(ctx, func() ([]byte, error) { return chart(made) }); data != nil {
			m.Image = &chat.Image{Name: "lead.png", Data: data, Alt: m.Text.String()}
		}
		return m
	})
	return nil
}

func chart(review search.Review) ([]byte, error) {
	var marked []int
	for _, slip := range review.Slips {
		marked = append(marked, slip.Before.Len()+1)
	}
	return picture.Chart(review.From+1, review.Leads, marked)
}
