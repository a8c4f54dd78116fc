package bot

import (
	"context"
	"errors"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine/match"
)

// rank is what the sender of an event is to its chat.
type rank int

const (
	member rank = iota
	admin
	// unknownRank means that the platform did not answer.
	unknownRank
)

// rankOf may call the platform, so it comes before the transaction.
func (b *Bot) rankOf(ctx context.Context, ev chat.Event) rank {
	if ev.IsAdmin == nil {
		return admin
	}
	switch is, err := ev.IsAdmin(ctx); {
	case err != nil:
		b.log.Warn("cannot tell whether a sender is an admin", "chat", ev.Chat, "err", err)
		return unknownRank
	case is:
		return admin
	default:
		return member
	}
}

func (r *request) adminOnly() error {
	switch r.rank {
	case admin:
		return nil
	case unknownRank:
		return r.refuse("refuse.unknown_rank")
	default:
		return r.refuse("refuse.not_admin")
	}
}

// abort never guesses at somebody else's game while the asker has one of their own.
func (r *request) abort(args typed.Args) error {
	g, err := r.pickAsOnlooker("/abort", args.Numbered())
	if err != nil {
		return err
	}
	if _, err := g.Abort(r.who, false, r.now); errors.Is(err, match.ErrNotAdmin) && r.rank == unknownRank {
		return r.adminOnly()
	}
	return r.apply(g, func(m match.Match) (match.Match, error) { return m.Abort(r.who, r.rank == admin, r.now) })
}
