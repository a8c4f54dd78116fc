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
	body := newPost(m)
	body.Nonce, body.EnforceNonce = m.Key, m.Key != ""
	var reply posted
	return reply.id(a.inChannel(ctx, to, "", request{method: http.MethodPost, body: body, file: m.File}, &reply))
}

// Edit replaces a message's text and buttons.
func (a *Adapter) Edit(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	return a.inChannel(ctx, at, id, request{method: http.MethodPatch, body: newEdit(m)}, nil)
}

// Delete removes one of the bot's messages.
func (a *Adapter) Delete(ctx context.Context, at chat.Place, id chat.MessageID) error {
	err := a.inChannel(ctx, at, id, request{method: http.MethodDelete}, nil)
	if codeOf(err) == codeUnknownMessage {
		return nil
	}
	return err
}

// inChannel aims r at a channel's messages, or at the one that id names.
func (a *Adapter) inChannel(ctx context.Context, at chat.Place, id chat.MessageID, r request, out any) error {
	channel := at.Chat.Local()
	r.path, r.bucket = "channels/"+url.PathEscape(channel)+"/messages", r.method+" "+channel
	if id != "" {
		r.path += "/" + url.PathEscape(string(id))
	}
	return a.access.explain(a.rest.do(ctx, r, out), channel, r.file != nil)
}
