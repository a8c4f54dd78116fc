package outbox

import (
	"context"
	"errors"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

// maxThreadWait is the longest that a thread's own limit may hold up its players and its chat.
const maxThreadWait = 10 * time.Second

// Thread is a thread that a subject is to move to. Each function returns the shows that it has queued.
// A crash before Started is stored leaves an empty thread, and another is started.
type Thread struct {
	Name string
	// Started is also given the platform's notice of the thread, if there is one.
	Started func(tx *store.Tx, thread chat.ID, notice chat.MessageID) []Request
	Failed  func(*store.Tx) []Request
}

// startThread does not retry a call that may have worked, since each would leave a thread.
func (c *courier) startThread(ctx context.Context, d delivery) (outcome, error) {
	next := d.Thread.Failed
	// An event's own route cannot start one.
	if starter, ok := c.lane.platform.sender.(chat.ThreadStarter); ok {
		thread, notice, err := starter.StartThread(ctx, d.Chat, d.Thread.Name)
		switch failure, _ := errors.AsType[*chat.SendError](c.noteCall(err)); {
		case err == nil:
			next = func(tx *store.Tx) []Request { return d.Thread.Started(tx, thread, notice) }
		case errors.Is(ctx.Err(), context.Canceled), faultOf(err) == chat.Throttled && failure.RetryAfter <= maxThreadWait:
			return outcome{}, err
		default:
			c.Log.Info("thread not started", "chat", d.Chat, "err", err)
		}
	}
	return outcome{record: func(tx *store.Tx) error {
		c.recordThread(tx, d.Show, next)
		return nil
	}}, nil
}

func (c *courier) recordThread(tx *store.Tx, show store.Show, next func(*store.Tx) []Request) {
	tx.Shown(show)
	requests := next(tx)
	tx.OnCommit(func() { c.Request(requests...) })
}

// abandonThreads gives up the threads that a chat awaits. Parking it would leave their players without boards.
func (c *courier) abandonThreads(tx *store.Tx) {
	if !c.lane.chat.Platform().HasThreadChats() {
		return
	}
	for _, show := range tx.Shows(c.lane.chat) {
		if read := c.Readers[show.Subject.Kind]; read != nil {
			if view, ok := read(tx, show); ok && view.Thread != nil {
				c.recordThread(tx, show, view.Thread.Failed)
			}
		}
	}
}
