package bot

import (
	"context"
	"errors"
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
	"mancalabot/render"
	"mancalabot/render/picture"
	"mancalabot/store"
)

const (
	hintNodes = 500_000
	// maxCoached bounds the hints and reviews in hand, each of which holds an outbox worker.
	maxCoached = 16
)

var errCoachBusy = errors.New("the coach is busy")

// coach does work for a hint or a review, if there is room for another.
func (b *Bot) coach(work func() error) error {
	select {
	case b.coached <- struct{}{}:
		defer func() { <-b.coached }()
		return work()
	default:
		return errCoachBusy
	}
}

func (r *request) hint(args typed.Args) error {
	hintable := func(g store.Game) bool { return r.myTurn(g) && g.AllowsHints() }
	g, err := r.pick("/hint", args.Numbered(), "refuse.no_game", hintable, r.myTurn, r.playing, r.mine)
	if err != nil {
		return err
	}
	return r.pressHint(g, press{})
}

func (r *request) pressHint(g store.Game, _ press) error {
	if err := g.MayAskHint(r.who); err != nil {
		return r.refuseFor(g, err)
	}
	busy := chat.Message{Text: r.voice.Say("coach.busy"), Private: true}
	if g.HasComputer() {
		r.reply(busy)
	} else {
		r.confide(busy, fmt.Sprintf("hint-%d", g.ID))
	}
	r.finishWith(func(ctx context.Context, m chat.Message) chat.Message {
		var best search.Result
		err := r.bot.coach(func() error {
			return r.bot.pool.Do(ctx, r.who.ID, patience, func(ctx context.Context, s *search.Searcher) (err error) {
				best, err = s.Best(ctx, g.Game, search.Limits{Nodes: hintNodes})
				return err
			})
		})
		if err == nil {
			m.Text = r.voice.Hint(g.Match, search.Explain(g.Game, best.Choice))
		}
		return m
	})
	return nil
}

func (r *request) review(args typed.Args) error {
	g, ok, err := r.indicated(args.Numbered())
	if err != nil {
		return err
	}
	if !ok {
		if g, ok = r.latest(); !ok {
			return r.refuse("coach.nothing_finished")
		}
	}
	return r.pressReview(g, press{})
}

// pressReview shows a player their own slips, and an onlooker those of both.
func (r *request) pressReview(g store.Game, _ press) error {
	switch {
	case g.Stage != match.Ended:
		return r.refuse("coach.not_over", render.Number("ID", int(g.ID)))
	case g.Game.Len() == 0:
		return r.refuse("refuse.no_record", render.Number("ID", int(g.ID)))
	}
	own, seated := g.SideOf(r.who)
	// The first reply makes the review, and the second, which follows it in the same lane, charts it.
	var review search.Review
	style := r.ownStyle()
	r.whisper(r.voice.Say("coach.busy"))
	r.finishWith(func(ctx context.Context, m chat.Message) chat.Message {
		_ = r.bot.coach(func() error { // on failure the message stays "busy"
			made, err := search.Look(g.Game, func(side engine.Side) bool { return !seated || side == own }, r.ranker(ctx))
			if err == nil {
				review, m.Text = made, r.voice.Slips(g.Match, made, style)
			}
			return err
		})
		return m
	})
	r.whisper(nil)
	r.finishWith(func(_ context.Context, m chat.Message) chat.Message {
		if len(review.Leads) == 0 {
			return m
		}
		m.Text = r.voice.Leads(g.Match, review)
		if r.ev.Guest || style == render.Words {
			return m
		}
		if data := r.bot.draw(r.bot.pictures, func() ([]byte, error) { return chart(review) }); data != nil {
			m.Image = &chat.Image{Name: "lead.png", Data: data, Alt: m.Text.String()}
		}
		return m
	})
	return nil
}

// ranker queues afresh for each position, so that a review holds up nobody's move.
func (r *request) ranker(ctx context.Context) search.Ranker {
	return func(g engine.Game, limits search.Limits) (ranked []search.Choice, err error) {
		err = r.bot.pool.Do(ctx, r.who.ID, patience, func(ctx context.Context, s *search.Searcher) (err error) {
			ranked, err = s.Rank(ctx, g, limits)
			return err
		})
		return ranked, err
	}
}

func chart(review search.Review) ([]byte, error) {
	var marked []int
	for _, slip := range review.Slips {
		marked = append(marked, slip.Before.Len()+1)
	}
	return picture.Chart(review.From+1, review.Leads, marked)
}
