package outbox

import (
	"context"
	"errors"
	"fmt"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

// chatWriter makes deliveries in one chat through one sender, and notes whether they made calls.
type chatWriter struct {
	*Outbox
	queue  *chatQueue
	sender chat.Sender
	// hidesPrivate is [chat.Abilities.HideReply], for an event's Responder.
	hidesPrivate bool
	// recordDelay is how long the record of an edit may wait to share a commit.
	recordDelay time.Duration

	// called is set once a call has been made, and posted once a new message has gone out.
	called, posted bool
}

func (c *chatWriter) send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	id, err := c.sender.Send(ctx, to, m)
	if err == nil {
		c.posted = true
		c.noteKeyboard(to.Chat, id, m)
	}
	return id, c.noteCall(err)
}

func (c *chatWriter) edit(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	err := c.sender.Edit(ctx, at, id, m)
	if err == nil {
		c.noteKeyboard(at.Chat, id, m)
	}
	return c.noteCall(err)
}

// errUneditable wraps the failure of a post that was to take the place of an edit. The next try must skip
// the edit, which in a chat with room for one call would use that up each time.
var errUneditable = errors.New("the message cannot be edited")

// editOrSend edits the message id. If there is none or it cannot be edited, it posts a new one and returns its id.
func (c *chatWriter) editOrSend(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) (posted chat.MessageID, err error) {
	if id == "" {
		return c.send(ctx, at, m)
	}
	if err := c.edit(ctx, at, id, m); faultOf(err) != chat.Uneditable {
		return "", err
	}
	if posted, err = c.send(ctx, at, m); err != nil {
		return "", fmt.Errorf("%w: %w", errUneditable, err)
	}
	return posted, nil
}

func (c *chatWriter) reply(ctx context.Context, r Reply) error {
	posted, err := c.editOrSend(ctx, r.To, r.Replaces, r.Message)
	if posted != "" && (!r.Message.Private || !c.hidesPrivate) {
		c.notePost(r.To, posted, "")
	}
	return err
}

func (c *chatWriter) noteCall(err error) error {
	c.called = true
	if c.OnCall != nil {
		c.OnCall(c.queue.chat.Platform(), err)
	}
	return err
}

// chatFailure returns what to store after a failure that concerns the whole chat, or nil after any other.
func (c *chatWriter) chatFailure(err error) func(*store.Tx) {
	id := c.queue.chat
	switch failure := failureOf(err); failure.Fault {
	case chat.Unreachable:
		c.Log.Warn("chat parked until its next event", "chat", id, "lacking", failure.Permission, "err", err)
		return func(tx *store.Tx) {
			c.abandonThreads(tx)
			tx.Park(id, failure.Permission)
		}
	case chat.Relocated:
		return func(tx *store.Tx) {
			tx.MoveChat(id, failure.MovedTo)
			tx.OnCommit(func() { c.Wake(failure.MovedTo) })
		}
	default:
		return nil
	}
}

// failureOf classifies the result of a call. Any error but a [chat.SendError], and nil, counts as [chat.Transient].
func failureOf(err error) chat.SendError {
	if failure, ok := errors.AsType[*chat.SendError](err); ok {
		return *failure
	}
	return chat.SendError{Fault: chat.Transient}
}

func faultOf(err error) chat.Fault { return failureOf(err).Fault }

// retryable reports whether a call failed for a reason that may pass.
func retryable(err error) bool {
	return err != nil && (faultOf(err) == chat.Transient || faultOf(err) == chat.Throttled)
}
