package discord

import (
	"context"
	"errors"
	"time"

	"mancalabot/bot/chat"
)

// Where the bot is not a member, it can write only through interactions' tokens.
const (
	tokenLife    = 15 * time.Minute
	maxFollowUps = 5 // where only a user has installed the app
)

var errGuest = errors.New("the bot is a guest in the chat, and has no interaction token to write with")

// tokenRoute is the path of a message in a guest chat, under the last token that wrote it.
type tokenRoute struct {
	path    string
	expires time.Time
}

// rememberRoute notes that the reply's token can change a message, at path within its webhook.
func (r *reply) rememberRoute(id chat.MessageID, path string) {
	if r.in.guest() && id != "" {
		r.tokenRoutes.Add(id, tokenRoute{r.webhook() + path, r.created.Add(tokenLife)})
	}
}

// callAsGuest makes the call r on a message, which is frozen once its token has expired.
func (a *Adapter) callAsGuest(ctx context.Context, id chat.MessageID, r request) error {
	if route, ok := a.tokenRoutes.Get(id); ok && time.Now().Before(route.expires) {
		r.path = route.path
		if err := a.rest.do(ctx, r, nil); !tokenUnusable(err) {
			return err
		}
	}
	a.tokenRoutes.Remove(id)
	return &chat.SendError{Fault: chat.Uneditable, Err: errGuest}
}
