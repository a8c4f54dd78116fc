package action

import (
	"context"
	"errors"

	"mancalabot/bot/chat"
	"mancalabot/render"
)

// rank is what the platform said of whether the sender of an event manages its chat.
type rank struct {
	admin bool
	// unknown is the refusal to give if it did not say.
	unknown render.Key
}

// rankOf may call the platform, so it runs between transactions.
func (d *Dispatcher) rankOf(ctx context.Context, ev chat.Event) *rank {
	if ev.IsAdmin == nil {
		return &rank{admin: ev.Private}
	}
	admin, err := ev.IsAdmin(ctx)
	switch {
	case errors.Is(err, chat.ErrAdminsHidden):
		return &rank{unknown: "refuse.hidden_rank"}
	case err != nil:
		d.Log.Warn("cannot tell whether a sender is an admin", "chat", ev.Chat, "err", err)
		return &rank{unknown: "refuse.unknown_rank"}
	}
	return &rank{admin: admin}
}

// IsAdmin reports whether the asker manages the chat, or refuses if the platform did
// not say. The handler must return its error: the first time, that has the platform
// asked and the handler run again.
func (r *Request) IsAdmin() (bool, error) {
	switch {
	case r.rank == nil:
		return false, errRankNeeded
	case r.rank.unknown != "":
		return false, r.Refuse(r.rank.unknown)
	}
	return r.rank.admin, nil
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
