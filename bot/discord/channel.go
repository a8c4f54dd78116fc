package discord

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"mancalabot/bot/chat"
)

var _ chat.Sender = (*Adapter)(nil)

// posted is the part of a message that Discord's replies are read for.
type posted struct {
	ID chat.MessageID
}

// id returns the message's id once the call that posted it has returned err.
func (p *posted) id(err error) (chat.MessageID, error) {
	if err == nil && p.ID == "" {
		err = &chat.SendError{Err: errors.New("the reply names no message")}
	}
	return p.ID, err
}

// Send posts m for all to see: only an interaction can carry a private message.
// A repeat of m.Key within a few minutes returns the first message's id.
func (a *Adapter) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	if a.access.in(to.Chat).guest {
		return "", &chat.SendError{Fault: chat.Unreachable, Err: errGuest}
	}
	var reply posted
	return reply.id(a.access.pictured(to.Chat, m, func(m chat.Message) error {
		body := newPost(m)
		body.Nonce, body.EnforceNonce = m.Key, m.Key != ""
		return a.inChannel(ctx, to.Chat, "", body.request(http.MethodPost), &reply)
	}))
}

// Edit replaces a message's text, buttons and picture.
func (a *Adapter) Edit(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	return a.access.pictured(at.Chat, m, func(m chat.Message) error {
		return a.change(ctx, at.Chat, id, newEdit(m).request(http.MethodPatch))
	})
}

// Delete removes one of the bot's messages.
func (a *Adapter) Delete(ctx context.Context, at chat.Place, id chat.MessageID) error {
	err := a.change(ctx, at.Chat, id, request{method: http.MethodDelete})
	if codeOf(err) == codeUnknownMessage {
		return nil
	}
	return a.access.explain(err, at.Chat, false)
}

// change aims r at a message, by whichever route is open.
func (a *Adapter) change(ctx context.Context, in chat.ID, id chat.MessageID, r request) error {
	if a.access.in(in).guest {
		return a.changeAsGuest(ctx, id, r)
	}
	return a.inChannel(ctx, in, id, r, nil)
}

// inChannel aims r at a chat's messages, or at the one that id names.
func (a *Adapter) inChannel(ctx context.Context, in chat.ID, id chat.MessageID, r request, out any) error {
	channel, err := a.channelOf(ctx, in)
	if err != nil {
		return err
	}
	r.path, r.bucket = "channels/"+url.PathEscape(channel)+"/messages", r.method+" "+channel
	if id != "" {
		r.path += "/" + url.PathEscape(string(id))
	}
	err = a.rest.do(ctx, r, out)
	if user, direct := in.DirectWith(); direct && codeOf(err) == codeUnknownChannel {
		a.dms.Remove(user.Local())
	}
	return err
}

// channelOf returns a chat's channel, and opens it if it is a DM not seen lately.
func (a *Adapter) channelOf(ctx context.Context, id chat.ID) (string, error) {
	user, direct := id.DirectWith()
	if !direct {
		return id.Local(), nil
	}
	if channel, ok := a.dms.Get(user.Local()); ok {
		return channel, nil
	}
	var opened struct{ ID string }
	open := request{method: http.MethodPost, path: "users/@me/channels", body: map[string]string{"recipient_id": user.Local()}, bucket: "dm"}
	if err := a.rest.do(ctx, open, &opened); err != nil {
		return "", err
	}
	if opened.ID == "" {
		return "", &chat.SendError{Err: errors.New("the reply names no channel")}
	}
	a.dms.Add(user.Local(), opened.ID)
	return opened.ID, nil
}
