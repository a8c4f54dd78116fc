package outbox

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/backoff"
	"mancalabot/store"
)

const (
	firstBackoff = time.Second
	maxBackoff   = 5 * time.Minute
	// backgroundRecordDelay applies in the background, where no caller waits for the lane.
	backgroundRecordDelay = 20 * time.Millisecond
	// callTimeout frees a lane from a platform that never answers.
	callTimeout = 30 * time.Second
)

// lane is one chat's deliveries. It exists only while there is work.
type lane struct {
	chat chat.ID

	// These are guarded by the outbox's mutex.
	replies   []Reply
	woken     bool // there may be work
	heard     bool // the chat has had an event, so it is worth trying even if parked
	scheduled bool
	claims    int
	restUntil time.Time
	alarm     *time.Timer

	// turn is held while serving, and guards the rest.
	turn    sync.Mutex
	backoff backoff.Backoff
	// recordDelay is how long the record of an edit may wait to share a commit.
	recordDelay time.Duration
	// unsaved records a delivery that the store has yet to take. Nothing more goes
	// out until it has, or a failing disk would repeat one board for ever.
	unsaved func(*store.Tx) error
}

func (l *lane) resting(now time.Time) bool { return now.Before(l.restUntil) }

// serve delivers a claimed lane's messages until none is left or it must rest.
// An event's own route is tried even during a rest, since its limits are its own.
func (o *Outbox) serve(ctx context.Context, l *lane, via chat.Sender, recordDelay time.Duration) {
	l.turn.Lock()
	defer l.turn.Unlock()
	defer o.release(l)

	l.recordDelay = recordDelay
	sender := via
	if via == nil {
		sender = o.Senders[l.chat.Platform()]
	}
	for ctx.Err() == nil {
		o.mu.Lock()
		if via == nil && l.resting(o.Now()) {
			o.mu.Unlock()
			return
		}
		heard := l.heard
		l.woken, l.heard = false, false
		o.mu.Unlock()

		more, err := o.step(ctx, l, sender, heard)
		if err != nil {
			o.rest(ctx, l, err, heard)
			return
		}
		l.backoff.Reset()
		if !more {
			return
		}
	}
}

// step makes one delivery, and reports whether there was one to make. Boards go
// before replies, so that chatter cannot starve a game in a throttled chat.
func (o *Outbox) step(ctx context.Context, l *lane, sender chat.Sender, heard bool) (more bool, err error) {
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("panic: %v\n%s", v, debug.Stack())
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()

	if l.unsaved != nil {
		// Refusals must still be heard while the disk is failing.
		if err := o.record(l, l.unsaved); err != nil {
			return o.stepReplyOr(ctx, l, sender, err)
		}
	}
	d, queued, parked, err := o.next(l.chat)
	if err == nil && parked && heard {
		parked = false
		err = o.Store.Update(func(tx *store.Tx) error { tx.Unpark(l.chat); return nil })
	}
	if err != nil || !queued || parked {
		return o.stepReplyOr(ctx, l, sender, err)
	}
	if err := o.show(ctx, l, sender, d); err != nil && l.unsaved == nil {
		return false, err
	}
	return true, nil
}

// record saves the outcome of a delivery, or keeps it to try again.
func (o *Outbox) record(l *lane, outcome func(*store.Tx) error) error {
	return o.recordWithin(0, l, outcome)
}

func (o *Outbox) recordWithin(recordDelay time.Duration, l *lane, outcome func(*store.Tx) error) error {
	l.unsaved = outcome
	if err := o.Store.UpdateWithin(recordDelay, outcome); err != nil {
		return err
	}
	l.unsaved = nil
	return nil
}

// divert deals with the failures that concern a whole chat, and returns any other.
func (o *Outbox) divert(l *lane, err error) error {
	failure, ok := errors.AsType[*chat.SendError](err)
	if !ok {
		return err
	}
	switch failure.Fault {
	case chat.Unreachable, chat.NoThread:
		o.Log.Warn("chat parked until its next event", "chat", l.chat, "lacking", failure.Permission, "err", err)
		return o.record(l, func(tx *store.Tx) error { tx.Park(l.chat, failure.Permission); return nil })
	case chat.Relocated:
		return o.record(l, func(tx *store.Tx) error {
			tx.MoveChat(l.chat, failure.MovedTo)
			tx.OnCommit(func() { o.Wake(failure.MovedTo) })
			return nil
		})
	default:
		return err
	}
}

// rest puts a lane aside for as long as the platform asks, or for twice as long
// as the last time.
func (o *Outbox) rest(ctx context.Context, l *lane, err error, heard bool) {
	var wait time.Duration
	if failure, ok := errors.AsType[*chat.SendError](err); ok && failure.Fault == chat.Throttled && failure.RetryAfter > 0 {
		wait = failure.RetryAfter
	} else if ctx.Err() == nil {
		wait = l.backoff.Next()
		o.Log.Warn("delivery failed", "chat", l.chat, "retry_in", wait, "err", err)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	l.woken, l.heard, l.restUntil = true, l.heard || heard, o.Now().Add(wait)
}

// release ends a claim. It drops an idle lane, and sets the alarm of a resting one.
func (o *Outbox) release(l *lane) {
	o.mu.Lock()
	defer o.mu.Unlock()
	l.claims--
	if l.alarm != nil {
		l.alarm.Stop()
	}
	now := o.Now()
	switch {
	case !l.woken && l.claims == 0 && !l.resting(now):
		delete(o.lanes, l.chat)
	case o.running != nil && l.resting(now):
		l.alarm = time.AfterFunc(l.restUntil.Sub(now), func() { o.Wake(l.chat) })
	case l.woken:
		o.schedule(l)
	}
}

// faultOf classifies a failed call.
func faultOf(err error) chat.Fault {
	if failure, ok := errors.AsType[*chat.SendError](err); ok {
		return failure.Fault
	}
	return chat.Transient
}
