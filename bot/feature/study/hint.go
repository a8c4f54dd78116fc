package study

import (
	"context"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
	"mancalabot/render"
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
	advise := func(ctx context.Context) chat.Text {
		found, err := r.Computer.Hint(ctx, r.Who.ID, g.Game)
		if err != nil {
			return r.WhyNoAdvice(err)
		}
		return hintText(r.Voice, g.Match, found)
	}
	r.LeadBack(g)
	switch {
	case r.CanOpenDialog():
		r.Answer(busy.Text)
		r.AnswerAfterwards(advise)
		return nil
	case g.HasComputer():
		r.Reply(busy)
	default:
		r.ReplyPrivate(busy, startlink.Link{Kind: startlink.Hint, Game: g.ID})
	}
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		m.Text = advise(ctx)
		return m
	})
	return nil
}

// hintText gives the mover a move, its reason, and how the game stands after it.
func hintText(v render.Voice, m match.Match, h search.Hint) chat.Text {
	lead := rounded(h.Score)
	var certainty, outlook render.Key = "guess", "level"
	if h.Exact {
		certainty = "exact"
	}
	if lead > 0 {
		outlook = "ahead"
	} else if lead < 0 {
		outlook, lead = "behind", -lead
	}
	return render.Join(" ",
		v.Say("coach.hint", action.GameID(m.ID), render.Number("Move", m.Game.Len()+1), render.Hole("Hole", h.Move), v.Motive(h)),
		v.Say("outlook."+certainty+"."+outlook, render.Count(lead)))
}
