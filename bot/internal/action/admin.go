package action

import (
	"context"

	"mancalabot/bot/chat"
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
func (d *Dispatcher) rankOf(ctx context.Context, ev chat.Event) rank {
	if ev.IsAdmin == nil {
		if ev.Private {
			return admin
		}
		return member
	}
	switch is, err := ev.IsAdmin(ctx); {
	case err != nil:
		d.Log.Warn("cannot tell whether a sender is an admin", "chat", ev.Chat, "err", err)
		return unknownRank
	case is:
		return admin
	default:
		return member
	}
}

// IsAdmin reports whether the asker manages the chat, or refuses if the platform did
// not say. It is for a handler that is declared with ChecksAdmin.
func (r *Request) IsAdmin() (bool, error) {
	if r.rank == unknownRank {
		return false, r.Refuse("refuse.unknown_rank")
	}
	return r.rank == admin, nil
}
