package discord

import (
	"context"
	"errors"
	"net/http"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
)

// The calls on an interaction's token, each of which may change its stage.

// callLock is a mutex for holding across a call. It is a channel, with room for one, because
// the clock of testing/synctest stops while anything waits for a sync.Mutex.
type callLock chan struct{}

func (l callLock) Lock()   { l <- struct{}{} }
func (l callLock) Unlock() { <-l }

// call makes a call on the token. After a 429 it waits as long as Discord asked,
// if that is short, since the interaction still needs its answer.
func (r *reply) call(ctx context.Context, req request, out any) error {
	wait := time.Until(r.blockedUntil)
	if wait > answerWithin || wait > 0 && !backoff.Sleep(ctx, wait) {
		return &chat.SendError{Fault: chat.Throttled, RetryAfter: wait}
	}
	err := r.rest.do(ctx, req, out)
	if e, ok := errors.AsType[*chat.SendError](err); ok && e.Fault == chat.Throttled {
		r.blockedUntil = time.Now().Add(e.RetryAfter)
	}
	return err
}

// respond makes the first response, which leads to the stage next.
func (r *reply) respond(ctx context.Context, next stage, c callback, files []attachment, out any) error {
	path := "interactions/" + r.in.ID + "/" + r.in.Token + "/callback"
	if out != nil {
		path += "?with_response=true"
	}
	err := r.call(ctx, request{method: http.MethodPost, path: path, body: c, files: files}, out)
	switch {
	case err == nil:
		r.stage = next
	case tokenUnusable(err):
		r.stage = unusable
	case codeOf(err) == codeAcknowledged && r.unconfirmed != unanswered:
		r.stage = r.unconfirmed
	case codeOf(err) == codeAcknowledged:
		r.stage, r.answeredElsewhere = answered, true
	case transient(err) && (r.unconfirmed == unanswered || next == deferred):
		// A possible placeholder takes priority, since a follow-up would fill it in, for the wrong readers.
		r.unconfirmed = next
	}
	if r.stage == updating {
		r.rememberRoute(r.in.Message.ID, original)
	}
	return err
}

// callWebhook writes a message through the interaction's webhook.
func (r *reply) callWebhook(ctx context.Context, method, path string, body payload) (chat.MessageID, error) {
	var result resource
	err := r.call(ctx, request{method: method, path: r.webhook() + path, body: body, files: body.Attachments}, &result)
	if tokenUnusable(err) {
		r.stage = unusable
	}
	return result.messageID(err)
}

func (r *reply) deleteOriginal(ctx context.Context) error {
	if r.stage == unusable {
		return nil
	}
	err := r.call(ctx, request{method: http.MethodDelete, path: r.webhook() + original}, nil)
	if codeOf(err) == codeUnknownMessage {
		return nil
	}
	return err
}
