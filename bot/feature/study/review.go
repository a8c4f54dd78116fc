package study

import (
	"context"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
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
		report.findings = findings{found, g.Match, protected}
		return report.opening(ctx, m)
	})
	report.queueRest()
	return nil
}
