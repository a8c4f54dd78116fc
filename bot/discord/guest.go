package discord

import (
	"context"
	"errors"
	"time"

	"mancalabot/bot/chat"
)

// Where only a user has installed the app, interactions' tokens are all that it has.
const (
	tokenLife    = 15 * time.Minute
	maxFollowUps = 5
)

var errGuest = errors.New("the bot is a guest in the chat, and has no interaction to speak through")

// lease is the way to a message in a guest chat, through the last token that wrote it.
type lease struct {
	path string
	ends time.Time
}

// keep remembers that the reply's token reaches a message, at path within its webhook.
func (r *reply) keep(id chat.MessageID, path string) {
	if r.in.guest() && id != "" {
		r.leases.Add(string(id), lease{r.webhook() + path, r.arrived.Add(tokenLife)})
	}
}

// changeAsGuest aims r at a message, which is frozen once its lease has ended.
func (a *Adapter) changeAsGuest(ctx context.Context, id chat.MessageID, r request) error {
	if l, ok := a.leases.Get(string(id)); ok && time.Now().Before(l.ends) {
		r.path = l.path
		if err := a.rest.do(ctx, r, nil); !deadToken(err) {
			return err
		}
	}
	a.leases.Remove(string(id))
	return &chat.SendError{Fault: chat.Frozen, Err: errGuest}
}
