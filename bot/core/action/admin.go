package action

import (
	"context"
	"errors"

	"mancalabot/bot/chat"
)

// rank is what the sender of an event is to its chat.
type rank int

const (
	unchecked rank = iota
	member
	admin
	// unknownRank means that the platform did not answer.
	unknownRank
	// hiddenRank means that it would not say.
	hiddenRank
)

// rankOf may call the platform, so it runs between transactions.
func (d *Dispatcher) rankOf(ctx context.Context, ev chat.Event) rank {
	if ev.IsAdmin == nil {
		if ev.Private {
			return admin
		}
		return member
	}
	switch is, err := ev.IsAdmin(ctx); {
	case errors.Is(err, chat.ErrAdminsHidden):
		return hiddenRank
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
// not say. The handler must return its error: the first time, that has the platform
// asked and the handler run again.
func (r *Request) IsAdmin() (bool, error) {
	switch r.rank {
	case unchecked:
		return false, errRankNeeded
	case unknownRank:
		return false, r.Refuse("refuse.unknown_rank")
	case hiddenRank:
		return false, r.Refuse("refuse.hidden_rank")
	default:
		return r.rank == admin, nil
	}
}

// CheckAdmin refuses somebody who does not manage the chat. The handler must return its error.
func (r *Request) CheckAdmin() error {
	admin, err := r.IsAdmin()
	if err == nil && !admin {
		return r.Refuse("refuse.not_admin")
	}
	return err
}

var errRankNeeded = errors.New("the sender's rank is needed")
