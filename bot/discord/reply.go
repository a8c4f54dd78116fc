package discord

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat"
)

// stage is how far an interaction has been answered. It decides what the
// webhook's "original" message is.
type stage int

const (
	unanswered stage = iota
	thinking         // a command is deferred: the original is a public placeholder
	updating         // the original is the pressed message
	answered         // the original is a message of its own, or unknown
	dead             // the token carries nothing more
)

const original = "/messages/@original"

// reply is the chat.Sender of one interaction.
type reply struct {
	*Adapter
	self     identity
	in       *interaction
	deferral *time.Timer

	mu    sync.Mutex // held across a call on the token, which takes one first response
	stage stage
	// doubt is the stage reached if a first response whose reply was lost did arrive.
	doubt  stage
	repeat bool // another process answered first
	spoken bool
}

type callback struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data any                               `json:"data,omitempty"`
}

var errNotPrivate = errors.New("the interaction has expired, and nothing else is private")

// Send answers the interaction with m, or follows the answer up.
func (r *reply) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	if r.here(to) {
		if id, ok, err := r.sendByToken(ctx, m); ok {
			return id, r.access.explain(err, r.in.channel(), m.File != nil)
		}
	}
	if m.Private && (!r.here(to) || !r.in.private()) {
		return "", &chat.SendError{Fault: chat.Rejected, Err: errNotPrivate}
	}
	return r.Adapter.Send(ctx, to, m)
}

// sendByToken reports !ok if the token is dead.
func (r *reply) sendByToken(ctx context.Context, m chat.Message) (id chat.MessageID, ok bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	body := newPost(m)
	if m.Private {
		body.Flags = discordgo.MessageFlagsEphemeral
	}
	if r.stage == unanswered {
		if id, err = r.answer(ctx, body, m); codeOf(err) != codeAcknowledged {
			r.spoken = err == nil
			return id, r.stage != dead, err
		}
	}
	switch {
	case r.stage == dead:
	case r.repeat && m.Private: // its reader has had an answer
		err = nil
	case r.stage == thinking:
		id, err = r.fill(ctx, body, m)
	default:
		id, err = r.post(ctx, http.MethodPost, "", body, m.File)
	}
	r.spoken = r.spoken || err == nil
	return id, r.stage != dead, err
}

// answer makes body the first response.
func (r *reply) answer(ctx context.Context, body payload, m chat.Message) (chat.MessageID, error) {
	var result struct{ Resource struct{ Message posted } }
	err := r.respond(ctx, answered, callback{discordgo.InteractionResponseChannelMessageWithSource, body}, m.File, &result)
	id := result.Resource.Message.ID
	if err == nil && (id != "" || m.Private) || err != nil && !transient(err) {
		return id, err
	}
	// The reply was lost or named no message: the original, if there is one, is it.
	var found posted
	id, lookup := found.id(r.rest.do(ctx, request{method: http.MethodGet, path: r.webhook() + original}, &found))
	switch {
	case lookup == nil && id != r.in.Message.ID && r.doubt != thinking:
		r.stage = answered
		return id, nil
	case codeOf(lookup) == codeUnknownWebhook && err != nil:
		r.doubt = unanswered
	case err == nil:
		err = &chat.SendError{Err: errors.New("the answer was posted, but its id is unknown")}
	}
	return "", err
}

// fill replaces a command's placeholder. That is an edit, which pings nobody and
// stays public, so a message that needs otherwise follows up in its place.
func (r *reply) fill(ctx context.Context, body payload, m chat.Message) (chat.MessageID, error) {
	inPlace := !m.Private && len(body.AllowedMentions.Users) == 0
	first, file := body, m.File
	if !inPlace {
		// Unless it is filled, Discord takes the first follow-up for the filling.
		first, file = newEdit(chat.Message{Text: chat.Text{{Text: "…"}}}), nil
	}
	id, err := r.post(ctx, http.MethodPatch, original, first, file)
	if err != nil {
		return "", err
	}
	r.stage = answered
	if !inPlace {
		id, err = r.post(ctx, http.MethodPost, "", body, m.File)
		_ = r.deleteOriginal(ctx) // at worst an ellipsis stays
	}
	return id, err
}

// Edit goes through the token for the pressed message, which works at any age
// and needs no permission.
func (r *reply) Edit(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	if r.isPressed(at, id) {
		if ok, err := r.editByToken(ctx, newEdit(m)); ok {
			return r.access.explain(err, r.in.channel(), false)
		}
	}
	return r.Adapter.Edit(ctx, at, id, m)
}

// editByToken reports !ok if the token cannot reach the pressed message.
func (r *reply) editByToken(ctx context.Context, body payload) (ok bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stage == unanswered {
		err = r.respond(ctx, updating, callback{discordgo.InteractionResponseUpdateMessage, body}, nil, nil)
		if codeOf(err) != codeAcknowledged {
			r.spoken = err == nil
			return r.stage != dead, err
		}
	}
	if r.stage != updating {
		return false, nil
	}
	_, err = r.post(ctx, http.MethodPatch, original, body, nil)
	r.spoken = r.spoken || err == nil
	return r.stage != dead, err
}

// Delete uses the channel, except for a pressed ephemeral message, which is not in it.
func (r *reply) Delete(ctx context.Context, at chat.Place, id chat.MessageID) error {
	if !r.isPressed(at, id) || r.in.Message.Flags&discordgo.MessageFlagsEphemeral == 0 {
		return r.Adapter.Delete(ctx, at, id)
	}
	if err := r.acknowledge(ctx); transient(err) {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stage != updating {
		return &chat.SendError{Fault: chat.Frozen}
	}
	return r.deleteOriginal(ctx)
}

// acknowledge defers the interaction unless it has been answered.
func (r *reply) acknowledge(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stage != unanswered {
		return nil
	}
	next, c := thinking, callback{Type: discordgo.InteractionResponseDeferredChannelMessageWithSource}
	if r.in.pressed() {
		next, c = updating, callback{Type: discordgo.InteractionResponseDeferredMessageUpdate}
	}
	err := r.respond(ctx, next, c, nil, nil)
	if transient(err) { // a second try cannot double it
		err = r.respond(ctx, next, c, nil, nil)
	}
	return err
}

// finish shows the notice, if any, and leaves nobody looking at a spinner.
func (r *reply) finish(ctx context.Context, notice chat.Text) (err error) {
	if len(notice) > 0 {
		_, _, err = r.sendByToken(ctx, chat.Message{Text: notice, Private: true})
	}
	err = errors.Join(err, r.acknowledge(ctx))
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stage == thinking {
		err = errors.Join(err, r.deleteOriginal(ctx))
		r.stage = answered
	}
	return err
}

func (r *reply) suggest(ctx context.Context, choices []choice) error {
	data := map[string][]choice{"choices": choices}
	return r.respond(ctx, answered, callback{discordgo.InteractionApplicationCommandAutocompleteResult, data}, nil, nil)
}

// respond makes the first response, which leads to the stage next.
func (r *reply) respond(ctx context.Context, next stage, c callback, file *chat.File, out any) error {
	path := "interactions/" + r.in.ID + "/" + r.in.Token + "/callback"
	if out != nil {
		path += "?with_response=true"
	}
	err := r.rest.do(ctx, request{method: http.MethodPost, path: path, body: c, file: file}, out)
	switch {
	case err == nil:
		r.stage = next
	case deadToken(err):
		r.stage = dead
	case codeOf(err) == codeAcknowledged && r.doubt != unanswered:
		r.stage = r.doubt
	case codeOf(err) == codeAcknowledged:
		r.stage, r.repeat = answered, true
	case transient(err) && (r.doubt == unanswered || next == thinking):
		// A placeholder that may exist counts for most: it would make a private follow-up public.
		r.doubt = next
	}
	return err
}

// post writes a message through the interaction's webhook.
func (r *reply) post(ctx context.Context, method, path string, body payload, file *chat.File) (chat.MessageID, error) {
	var result posted
	err := r.rest.do(ctx, request{method: method, path: r.webhook() + path, body: body, file: file}, &result)
	if deadToken(err) {
		r.stage = dead
	}
	return result.id(err)
}

func (r *reply) deleteOriginal(ctx context.Context) error {
	if r.stage == dead {
		return nil
	}
	err := r.rest.do(ctx, request{method: http.MethodDelete, path: r.webhook() + original}, nil)
	if codeOf(err) == codeUnknownMessage {
		return nil
	}
	return err
}

func (r *reply) hasSpoken() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.spoken
}

func (r *reply) webhook() string { return "webhooks/" + r.self.app + "/" + r.in.Token }

func (r *reply) here(p chat.Place) bool { return p.Chat.Local() == r.in.channel() }

func (r *reply) isPressed(at chat.Place, id chat.MessageID) bool {
	return r.in.pressed() && r.here(at) && id == r.in.Message.ID
}
