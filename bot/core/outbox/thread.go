package outbox

import (
	"context"
	"errors"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
	"mancalabot/store"
)

// maxThreadWait is the longest wait for a rate limit on threads, which delays the players and their chat.
const maxThreadWait = 10 * time.Second

// Thread is a thread that a subject is to move to. Started and Failed return the shows that they have queued.
// A crash before Started is stored leaves an empty thread, and another is started.
type Thread struct {
	Name string
	// Members are those to add to it, since its first message will not mention them.
	Members func(*store.Tx) []chat.UserID
	// Started is also given the platform's notice of the thread, if there is one.
	Started func(tx *store.Tx, thread chat.ID, notice chat.MessageID) []Request
	Failed  func(*store.Tx) []Request
}

// startThread does not retry a call that may have worked, since each would leave a thread.
func (c *chatWriter) startThread(ctx context.Context, d delivery) (outcome, error) {
	next := d.Thread.Failed
	// An event's responder cannot start one.
	if starter, ok := c.queue.platform.sender.(chat.ThreadStarter); ok {
		thread, notice, err := starter.StartThread(ctx, d.Chat, d.Thread.Name)
		if failure := failureOf(c.noteCall(err)); failure.Fault == chat.Throttled && failure.RetryAfter <= maxThreadWait {
			return outcome{}, err
		}
		if err == nil {
			// A thread that a player cannot find is worse than none.
			err = c.addMembers(ctx, starter, thread, d.Thread)
		}
		switch {
		case err == nil:
			next = func(tx *store.Tx) []Request { return d.Thread.Started(tx, thread, notice) }
		case errors.Is(ctx.Err(), context.Canceled):
			return outcome{}, err
		default:
			c.Log.Info("thread not started", "chat", d.Chat, "err", err)
		}
	}
	return outcome{record: func(tx *store.Tx) { c.recordThread(tx, d.Show, next) }}, nil
}

// addMembers tries for up to maxThreadWait.
func (c *chatWriter) addMembers(ctx context.Context, starter chat.ThreadStarter, thread chat.ID, t *Thread) error {
	var members []chat.UserID
	if err := c.Store.View(func(tx *store.Tx) error { members = t.Members(tx); return nil }); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, maxThreadWait)
	defer cancel()
	for retry := newBackoff(); len(members) > 0; {
		err := c.noteCall(starter.AddToThread(ctx, thread, members[0]))
		if err == nil {
			members = members[1:]
		} else if !retryable(err) || !backoff.Sleep(ctx, max(retry.Next(), failureOf(err).RetryAfter)) {
			return err
		}
	}
	return nil
}

func (c *chatWriter) recordThread(tx *store.Tx, show store.Show, next func(*store.Tx) []Request) {
	tx.Shown(show)
	requests := next(tx)
	tx.OnCommit(func() { c.Request(requests...) })
}

// abandonThreads gives up the threads that a chat awaits. Parking it would leave their players without boards.
func (c *chatWriter) abandonThreads(tx *store.Tx) {
	if !c.queue.chat.Platform().HasThreadChats() {
		return
	}
	for _, show := range tx.Shows(c.queue.chat) {
		if view, ok := c.view(tx, show); ok && view.Thread != nil {
			c.recordThread(tx, show, view.Thread.Failed)
		}
	}
}
