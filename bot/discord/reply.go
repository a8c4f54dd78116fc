package discord

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat"
)

// stage is how far an interaction has been answered. It decides what the
// webhook's "original" message is.
type stage int

const (
	unanswered stage = iota
	deferred         // the original is the placeholder of a command
	updating         // the original is the pressed message
	answered         // the original is a message of its own, or unknown
	unusable         // the token has expired, or reached its limit
)

const original = "/messages/@original"

// reply is the chat.Sender of one interaction.
type reply struct {
	*Adapter
	self     identity
	in       *interaction
	command  chat.Command // zero for a press
	created  time.Time
	late     bool // replayed after its time for a first response
	deferral *time.Timer
	stored   chan struct{} // closed when it leaves its channel's queue

	mu    callLock // held across a call on the token, which takes one first response
	stage stage
	// unconfirmed is set when a first response got no reply. It is the stage that
	// the interaction is in if Discord did receive that response.
	unconfirmed       stage
	answeredElsewhere bool // another process answered first
	wroteMessage      bool
	followUps         int
	blockedUntil      time.Time // the end of a 429 on the token
}

type callback struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data any                               `json:"data,omitempty"`
}

var errNotPrivate = errors.New("the interaction has expired, and nothing else is private")

// Send answers the interaction with m, or follows the answer up.
func (r *reply) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	// A token takes no nonce, so only the channel route can repeat a post safely.
	if r.isSameChat(to) && !r.unconfirmedPosts.Contains(post{to.Chat, m.Key}) {
		var id chat.MessageID
		var ok bool
		err := r.access.writeWithPicture(to.Chat, m, func(m chat.Message) (err error) {
			id, ok, err = r.sendByToken(ctx, m)
			return err
		})
		if ok {
			return id, err
		}
	}
	if m.Private && (!r.isSameChat(to) || !r.in.private()) {
		return "", &chat.SendError{Fault: chat.Rejected, Err: errNotPrivate}
	}
	return r.Adapter.Send(ctx, to, m)
}

// sendByToken reports !ok if the token can post no more.
func (r *reply) sendByToken(ctx context.Context, m chat.Message) (id chat.MessageID, ok bool, err error) {
	// An upload could outlast the 3 s. And a guest can delete the pressed message
	// only as this token's original, which a new first response would replace.
	if r.in.pressed() && (m.Image != nil || r.in.guest()) {
		_ = r.acknowledge(ctx) // failing that, m is the first response
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stage == unanswered {
		if id, err = r.respondThenUpload(ctx, m); codeOf(err) != codeAcknowledged {
			r.wroteMessage = err == nil
			return id, r.stage != unusable, err
		}
	}
	switch {
	case r.stage == unusable:
	case r.answeredElsewhere && m.Private: // the other process has answered this person
		err = nil
	case r.stage == deferred:
		id, err = r.replacePlaceholder(ctx, m)
	case r.in.userInstallOnly() && r.followUps >= maxFollowUps:
		return "", false, nil
	default:
		id, err = r.followUp(ctx, m)
	}
	r.wroteMessage = r.wroteMessage || err == nil
	return id, r.stage != unusable, err
}

// respondThenUpload sends the text first, so that a slow upload cannot miss the 3 s.
func (r *reply) respondThenUpload(ctx context.Context, m chat.Message) (chat.MessageID, error) {
	text := m
	text.Image = nil
	id, err := r.respondWith(ctx, text)
	if err != nil {
		return "", err
	}
	r.rememberRoute(id, original)
	if m.Image == nil {
		return id, nil
	}
	if _, err := r.callWebhook(ctx, http.MethodPatch, original, r.newPost(m)); err != nil {
		r.log.Warn("a Discord answer went without its picture", "err", err)
		if m.Image.Instead != nil {
			_, _ = r.callWebhook(ctx, http.MethodPatch, original, r.newPost(m.WithoutImage())) // failing that, the caption stands
		}
	}
	return id, nil
}

// respondWith makes m the first response.
func (r *reply) respondWith(ctx context.Context, m chat.Message) (chat.MessageID, error) {
	body := r.newResponse(m)
	var result struct {
		Resource struct{ Message resource }
	}
	err := r.respond(ctx, answered, callback{discordgo.InteractionResponseChannelMessageWithSource, body}, body.Attachments, &result)
	id := chat.MessageID(result.Resource.Message.ID)
	if err == nil && (id != "" || m.Private) || err != nil && !transient(err) {
		return id, err
	}
	// The reply was lost or named no message: the original, if there is one, is it.
	var found resource
	id, lookup := found.messageID(r.call(ctx, request{method: http.MethodGet, path: r.webhook() + original}, &found))
	switch {
	case lookup == nil && id != r.in.Message.ID && r.unconfirmed != deferred:
		r.stage = answered
		return id, nil
	case codeOf(lookup) == codeUnknownWebhook && err != nil:
		r.unconfirmed = unanswered
	case err == nil:
		err = &chat.SendError{Err: errors.New("the answer was posted, but its id is unknown")}
	}
	return "", err
}

// replacePlaceholder replaces a command's placeholder. That is an edit, which pings nobody and
// keeps its readers, so a message that needs otherwise follows up in its place.
func (r *reply) replacePlaceholder(ctx context.Context, m chat.Message) (chat.MessageID, error) {
	first := r.newPost(m)
	inPlace := m.Private == r.command.Private && len(first.AllowedMentions.Users) == 0
	if !inPlace {
		// While the placeholder stands, Discord treats a follow-up as an edit of it.
		first = r.newEdit(chat.Message{Text: chat.Text{{Text: "…"}}})
	}
	id, err := r.callWebhook(ctx, http.MethodPatch, original, first)
	if err != nil {
		return "", err
	}
	r.stage = answered
	if inPlace {
		r.rememberRoute(id, original)
		return id, nil
	}
	id, err = r.followUp(ctx, m)
	_ = r.deleteOriginal(ctx) // at worst an ellipsis stays
	return id, err
}

func (r *reply) followUp(ctx context.Context, m chat.Message) (chat.MessageID, error) {
	id, err := r.callWebhook(ctx, http.MethodPost, "", r.newResponse(m))
	if err == nil || transient(err) {
		r.followUps++
	}
	r.rememberRoute(id, "/messages/"+url.PathEscape(string(id)))
	return id, err
}

// Edit goes through the token for the pressed message, which works at any age
// and needs no permission.
func (r *reply) Edit(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	if r.isPressed(at, id) {
		var ok bool
		err := r.access.writeWithPicture(at.Chat, m, func(m chat.Message) (err error) {
			ok, err = r.editByToken(ctx, r.newEdit(m))
			return err
		})
		if codeOf(err) == codeThreadArchived {
			// An update is a POST, so its refusal reads as that of a new message.
			return &chat.SendError{Fault: chat.Uneditable, Err: err}
		}
		if ok {
			return err
		}
	}
	err := r.Adapter.Edit(ctx, at, id, m)
	if r.isSameChat(at) && codeOf(err) == codeMissingAccess {
		// The token can still post what the channel route cannot edit.
		return &chat.SendError{Fault: chat.Uneditable, Err: err}
	}
	return err
}

// editByToken reports !ok if the token cannot reach the pressed message.
func (r *reply) editByToken(ctx context.Context, body payload) (ok bool, err error) {
	if len(body.Attachments) > 0 {
		_ = r.acknowledge(ctx) // an upload could outlast the 3 s
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stage == unanswered {
		err = r.respond(ctx, updating, callback{discordgo.InteractionResponseUpdateMessage, body}, body.Attachments, nil)
		if codeOf(err) != codeAcknowledged {
			r.wroteMessage = err == nil
			return r.stage != unusable, err
		}
	}
	if r.stage != updating {
		return false, nil
	}
	_, err = r.callWebhook(ctx, http.MethodPatch, original, body)
	r.wroteMessage = r.wroteMessage || err == nil
	return r.stage != unusable, err
}

// Delete uses the token for a pressed message that the channel route cannot reach.
func (r *reply) Delete(ctx context.Context, at chat.Place, id chat.MessageID) error {
	if !r.isPressed(at, id) || r.in.Message.Flags&discordgo.MessageFlagsEphemeral == 0 && !r.in.guest() {
		return r.Adapter.Delete(ctx, at, id)
	}
	if err := r.acknowledge(ctx); transient(err) {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stage != updating {
		return &chat.SendError{Fault: chat.Uneditable}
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
	next, c := deferred, callback{Type: discordgo.InteractionResponseDeferredChannelMessageWithSource}
	if r.in.pressed() {
		next, c = updating, callback{Type: discordgo.InteractionResponseDeferredMessageUpdate}
	} else if r.command.Private {
		c.Data = map[string]discordgo.MessageFlags{"flags": discordgo.MessageFlagsEphemeral}
	}
	err := r.respond(ctx, next, c, nil, nil)
	if transient(err) || isFault(err, chat.Throttled) { // Discord accepts only one, so a retry is safe
		err = r.respond(ctx, next, c, nil, nil)
	}
	return err
}

// finish shows the notice, if any, and makes sure that the client stops showing "thinking".
func (r *reply) finish(ctx context.Context, notice chat.Text) (err error) {
	if len(notice) > 0 {
		_, _, err = r.sendByToken(ctx, chat.Message{Text: notice, Private: true})
	}
	err = errors.Join(err, r.acknowledge(ctx))
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stage == deferred {
		err = errors.Join(err, r.deleteOriginal(ctx))
		r.stage = answered
	}
	return err
}

func (r *reply) hasWrittenMessage() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.wroteMessage
}

func (r *reply) webhook() string { return "webhooks/" + r.self.app + "/" + r.in.Token }

func (r *reply) isSameChat(p chat.Place) bool { return p.Chat == r.in.chat() }

func (r *reply) isPressed(at chat.Place, id chat.MessageID) bool {
	return r.in.pressed() && r.isSameChat(at) && id == r.in.Message.ID
}
