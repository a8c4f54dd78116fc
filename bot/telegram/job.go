package telegram

import (
	"context"
	"sync"

	"mancalabot/bot/chat"
)

// job is one update on its way through the core.
type job struct {
	update
	event chat.Event
	// join is set if the event is the bot's arrival in a supergroup.
	join *join
	// stored is set once the event has changed all that it will.
	stored latch
	// released is set once Telegram may forget the update, and the chat's next may be
	// handled: when the event is stored, or is only waiting for an admin check.
	released latch
	// abandoned is set if the adapter stops while the event still fails.
	abandoned latch
}

func newJob() *job { return &job{stored: newLatch(), released: newLatch(), abandoned: newLatch()} }

func (j *job) sender() groupMember { return groupMember{j.event.Chat, j.event.From.ID} }

// markStored is the job's [chat.Event.Stored].
func (j *job) markStored() {
	j.stored.set()
	j.released.set()
}

// reaches waits for one of j's latches, and reports false if it will never be set.
func (j *job) reaches(l latch) bool {
	select {
	case <-l.done:
	case <-j.abandoned.done:
	}
	return l.isSet()
}

// latch is a flag that is never cleared, and that can be waited for.
type latch struct {
	done chan struct{}
	set  func()
}

func newLatch() latch {
	done := make(chan struct{})
	return latch{done: done, set: sync.OnceFunc(func() { close(done) })}
}

func (l latch) isSet() bool {
	select {
	case <-l.done:
		return true
	default:
		return false
	}
}

func (l latch) wait(ctx context.Context) {
	select {
	case <-l.done:
	case <-ctx.Done():
	}
}
