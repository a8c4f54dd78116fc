package study

import (
	"context"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/store"
)

func hintCommand(r *action.Request, args typed.Args) error {
	hintable := func(g store.Game) bool { return r.MyTurn(g) && g.AllowsHints() }
	g, err := r.Pick("/hint", args.Numbered(), "refuse.no_game", hintable, r.MyTurn, r.Playing, r.Mine)
	if err != nil {
		return err
	}
	return hint(r, g)
}

func hint(r *action.Request, g store.Game) error {
	if err := g.MayAskHint(r.Who); err != nil {
		return r.RefuseFor(g, err)
	}
	busy := chat.Message{Text: r.Voice.Say("coach.busy"), Private: true}
	if g.HasComputer() {
		r.Reply(busy)
	} else {
		r.ReplyPrivate(busy, startlink.Link{Kind: startlink.Hint, Game: g.ID})
	}
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		if found, err := r.Computer.Hint(ctx, r.Who.ID, g.Game); err == nil {
			m.Text = r.Voice.Hint(g.Match, found)
		} else {
			m.Text = r.WhyNoAdvice(err)
		}
		return m
	})
	return nil
}
