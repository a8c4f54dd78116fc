package outbox

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

// callTimeout ends a call that the platform never answers.
const callTimeout = 30 * time.Second

// takeTurn makes one delivery in a chat whose turn has begun, and ends the turn. It
// reports whether it called the platform.
func (o *Outbox) takeTurn(ctx context.Context, q *chatQueue, recordDelay time.Duration) (called bool) {
	c := &chatWriter{Outbox: o, queue: q, sender: q.platform.sender, recordDelay: recordDelay}
	var err error
	if q.platform.ChatWait(q.chat, 1) <= 0 {
		err = withTimeoutAndRecover(ctx, c.deliverNext)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	c.pauseAfter(ctx, err)
	q.pause(o.Now().Add(q.platform.ChatWait(q.chat, 1)))
	close(q.turn)
	q.turn = nil
	o.schedule(q)
	return c.called
}

// withTimeoutAndRecover gives a delivery a time limit, and turns its panic into an error.
func withTimeoutAndRecover(ctx context.Context, deliver func(context.Context) error) (err error) {
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("panic: %v\n%s", v, debug.Stack())
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return deliver(ctx)
}

func (c *chatWriter) deliverNext(ctx context.Context) error {
	// Replies must still go out while the store is failing.
	reloadErr := c.reloadShows()
	c.mu.Lock()
	show, reply := c.queue.pick(c.Now())
	var (
		t        ticket
		accounts []account
	)
	if show != nil {
		t, accounts = show.begin(), show.accounts()
	}
	c.mu.Unlock()

	var err error
	switch {
	case show != nil:
		err = c.deliverShow(ctx, show, t)
	case reply != nil:
		accounts, err = []account{{person: reply.For}}, c.deliverReply(ctx, *reply)
	default:
		return reloadErr
	}
	if err == nil && c.called && t.class != Tidy {
		c.mu.Lock()
		defer c.mu.Unlock()
		for _, who := range accounts {
			c.queue.usage.charge(who, c.Now())
		}
	}
	return err
}

// reloadShows schedules the stored shows that the queue may lack, and unparks a chat that has had an event.
func (c *chatWriter) reloadShows() error {
	q := c.queue
	c.mu.Lock()
	needsReload, hadEvent := q.needsReload, q.hadEvent
	q.needsReload, q.hadEvent = false, false
	c.mu.Unlock()
	if !needsReload {
		return nil
	}
	var (
		shows  []store.Show
		parked bool
	)
	err := c.Store.View(func(tx *store.Tx) error {
		shows, parked = tx.Shows(q.chat), tx.Chat(q.chat).Parked
		return nil
	})
	if err == nil && parked && hadEvent {
		parked = false
		err = c.Store.Update(func(tx *store.Tx) error { tx.Unpark(q.chat); return nil })
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		q.needsReload, q.hadEvent = true, q.hadEvent || hadEvent
	}
	if err != nil || parked {
		return err
	}
	for _, show := range shows {
		class := Background
		if show.Delivery == store.Tidy {
			class = Tidy
		}
		if s := q.shows[show.Subject]; s == nil || s.sending == nil {
			c.request(q, Request{Chat: q.chat, Subject: show.Subject, Class: class})
		}
	}
	return nil
}

// pauseAfter pauses the chat after a failure: for as long as the platform asks, or for
// twice as long as the last time. It is called with mu held.
func (c *chatWriter) pauseAfter(ctx context.Context, err error) {
	var wait time.Duration
	switch failure := failureOf(err); {
	case err == nil && c.called:
		c.queue.backoff.Reset()
	case err == nil, ctx.Err() != nil:
	case failure.Fault == chat.Throttled && failure.RetryAfter > 0:
		wait = failure.RetryAfter
	default:
		wait = c.queue.backoff.Next()
		c.Log.Warn("delivery failed", "chat", c.queue.chat, "retry_in", wait, "err", err)
	}
	c.queue.pause(c.Now().Add(wait))
}
