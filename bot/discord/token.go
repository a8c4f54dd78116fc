package discord

import (
	"context"
	"net/http"

	"mancalabot/bot/chat"
)

// The calls on an interaction's token, each of which moves its stage on.

// respond makes the first response, which leads to the stage next.
func (r *reply) respond(ctx context.Context, next stage, c callback, files []attachment, out any) error {
	path := "interactions/" + r.in.ID + "/" + r.in.Token + "/callback"
	if out != nil {
		path += "?with_response=true"
	}
	err := r.rest.do(ctx, request{method: http.MethodPost, path: path, body: c, files: files}, out)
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
	if r.stage == updating {
		r.keep(r.in.Message.ID, original)
	}
	return err
}

// post writes a message through the interaction's webhook.
func (r *reply) post(ctx context.Context, method, path string, body payload) (chat.MessageID, error) {
	var result posted
	err := r.rest.do(ctx, request{method: method, path: r.webhook() + path, body: body, files: body.Attachments}, &result)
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
