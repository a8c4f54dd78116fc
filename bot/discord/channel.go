package discord

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat"
)

var _ chat.Sender = (*Adapter)(nil)

// resource is the one field that is read of a message, a channel or a thread in Discord's reply.
type resource struct{ ID string }

// check takes the error of the call that filled r, and returns one too if that gave no id.
func (r *resource) check(kind string, err error) error {
	if err == nil && r.ID == "" {
		return &chat.SendError{Err: errors.New("the reply names no " + kind)}
	}
	return err
}

// messageID is check for a message.
func (r *resource) messageID(err error) (chat.MessageID, error) {
	return chat.MessageID(r.ID), r.check("message", err)
}

// post identifies a message and its repeats.
type post struct {
	in  chat.ID
	key string
}

// Send posts m for all to see: only an interaction can carry a private message.
// Nobody has just asked for it, so it is silent unless it calls somebody.
// A repeat of m.Key within a few minutes returns the first message's id.
func (a *Adapter) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	if a.access.rightsIn(to.Chat).guest {
		return "", &chat.SendError{Fault: chat.Unreachable, Err: errGuest}
	}
	var posted resource
	return posted.messageID(a.access.writeWithPicture(to.Chat, m, func(m chat.Message) error {
		body := a.newPost(m)
		if !m.Calls() {
			body.Flags = discordgo.MessageFlagsSuppressNotifications
		}
		body.Nonce, body.EnforceNonce = m.Key, m.Key != ""
		err := a.callInChannel(ctx, to.Chat, "", body.request(http.MethodPost), &posted)
		if transient(err) && m.Key != "" {
			a.unconfirmedPosts.Add(post{to.Chat, m.Key}, struct{}{})
		} else if !isFault(err, chat.Throttled) {
			a.unconfirmedPosts.Remove(post{to.Chat, m.Key})
		}
		return err
	}))
}

// Edit replaces a message's text, buttons and picture.
func (a *Adapter) Edit(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	return a.access.writeWithPicture(at.Chat, m, func(m chat.Message) error {
		return a.callOnMessage(ctx, at.Chat, id, a.newEdit(m).request(http.MethodPatch))
	})
}

// Delete removes one of the bot's messages.
func (a *Adapter) Delete(ctx context.Context, at chat.Place, id chat.MessageID) error {
	err := a.callOnMessage(ctx, at.Chat, id, request{method: http.MethodDelete})
	if codeOf(err) == codeUnknownMessage {
		return nil
	}
	return a.access.namePermission(err, at.Chat, false)
}

// callOnMessage makes the call r on a message: in its channel, or as a guest through a token.
func (a *Adapter) callOnMessage(ctx context.Context, in chat.ID, id chat.MessageID, r request) error {
	if a.access.rightsIn(in).guest {
		return a.callAsGuest(ctx, id, r)
	}
	return a.callInChannel(ctx, in, id, r, nil)
}

// callInChannel makes the call r on a chat's messages, or on the one that id names.
func (a *Adapter) callInChannel(ctx context.Context, in chat.ID, id chat.MessageID, r request, out any) error {
	channel, err := a.channelOf(ctx, in)
	if err != nil {
		return err
	}
	r.path, r.bucket = "channels/"+url.PathEscape(channel)+"/messages", channelBucket(r.method, channel)
	if id != "" {
		r.path += "/" + url.PathEscape(string(id))
	}
	err = a.rest.do(ctx, r, out)
	switch codeOf(err) {
	case codeUnknownChannel:
		a.dms.Remove(in)
	case codeMissingAccess:
		a.servers.Remove(a.access.rightsIn(in).guild) // the bot may have been removed
	}
	return err
}

// channelOf returns a chat's channel, and opens it if it is a DM that is not cached.
func (a *Adapter) channelOf(ctx context.Context, id chat.ID) (string, error) {
	user, direct := id.DirectWith()
	if !direct {
		return id.Local(), nil
	}
	if channel, ok := a.dms.Get(id); ok {
		return channel, nil
	}
	var opened resource
	open := request{method: http.MethodPost, path: "users/@me/channels", body: map[string]string{"recipient_id": user.Local()}, bucket: dmBucket}
	if err := opened.check("channel", a.rest.do(ctx, open, &opened)); err != nil {
		return "", err
	}
	a.dms.Add(id, opened.ID)
	return opened.ID, nil
}
