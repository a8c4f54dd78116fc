package outbox

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

// callTimeout frees a lane from a platform that never answers.
const callTimeout = 30 * time.Second

// takeTurn makes one delivery in a lane whose turn has begun, and ends the turn. It
// reports whether it used any of the platform's allowance.
func (o *Outbox) takeTurn(ctx context.Context, l *lane, recordDelay time.Duration) (called bool) {
	c := &courier{Outbox: o, lane: l, sender: l.platform.sender, recordDelay: recordDelay}
	var err error
	if l.platform.ChatWait(l.chat, 1) <= 0 {
		err = guarded(ctx, c.deliverNext)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	c.restAfter(ctx, err)
	l.rest(o.Now().Add(l.platform.ChatWait(l.chat, 1)))
	close(l.turn)
	l.turn = nil
	o.schedule(l)
	return c.called
}

// guarded gives a delivery a time limit, and turns its panic into an error.
func guarded(ctx context.Context, deliver func(context.Context) error) (err error) {
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("panic: %v\n%s", v, debug.Stack())
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return deliver(ctx)
}

func (c *courier) deliverNext(ctx context.Context) error {
	// Refusals must still be heard while the store is failing.
	unread := c.readShows()
	c.mu.Lock()
	show, reply := c.lane.pick(c.Now())
	var (
		t     ticket
		users []user
	)
	if show != nil {
		t, users = show.begin(), show.users()
	}
	c.mu.Unlock()

	var err error
	switch {
	case show != nil:
		err = c.deliverShow(ctx, show, t)
	case reply != nil:
		users, err = []user{{person: reply.For}}, c.deliverReply(ctx, *reply)
	default:
		return unread
	}
	if err == nil && c.called && t.class != Tidy {
		c.mu.Lock()
		defer c.mu.Unlock()
		for _, who := range users {
			c.lane.usage.charge(who, c.Now())
		}
	}
	return err
}

// readShows schedules the stored shows that the lane may lack, and unparks a chat that has had an event.
func (c *courier) readShows() error {
	l := c.lane
	c.mu.Lock()
	unread, heard := l.unread, l.heard
	l.unread, l.heard = false, false
	c.mu.Unlock()
	if !unread {
		return nil
	}
	var (
		shows  []store.Show
		parked bool
	)
	err := c.Store.View(func(tx *store.Tx) error {
		shows, parked = tx.Shows(l.chat), tx.Chat(l.chat).Parked
		return nil
	})
	if err == nil && parked && heard {
		parked = false
		err = c.Store.Update(func(tx *store.Tx) error { tx.Unpark(l.chat); return nil })
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		l.unread, l.heard = true, l.heard || heard
	}
	if err != nil || parked {
		return err
	}
	for _, show := range shows {
		class := Background
		if show.Delivery == store.Tidy {
			class = Tidy
		}
		if s := l.shows[show.Subject]; s == nil || s.sending == nil {
			c.request(l, Request{Chat: l.chat, Subject: show.Subject, Class: class})
		}
	}
	return nil
}

// restAfter rests the lane after a failure: for as long as the platform asks, or for
// twice as long as the last time. It is called with mu held.
func (c *courier) restAfter(ctx context.Context, err error) {
	var wait time.Duration
	switch failure := failureOf(err); {
	case err == nil && c.called:
		c.lane.backoff.Reset()
	case err == nil, ctx.Err() != nil:
	case failure.Fault == chat.Throttled && failure.RetryAfter > 0:
		wait = failure.RetryAfter
	default:
		wait = c.lane.backoff.Next()
		c.Log.Warn("delivery failed", "chat", c.lane.chat, "retry_in", wait, "err", err)
	}
	c.lane.rest(c.Now().Add(wait))
}
