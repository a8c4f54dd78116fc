package telegram

import (
	"context"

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
	case <-l.Done():
	case <-j.abandoned.Done():
	}
	return l.isSet()
}

// latch is a flag that is never cleared, and that can be waited for. Setting it ends its context.
type latch struct {
	context.Context
	set context.CancelFunc
}

func newLatch() latch {
	ctx, set := context.WithCancel(context.Background())
	return latch{ctx, set}
}

func (l latch) isSet() bool { return l.Err() != nil }

func (l latch) wait(ctx context.Context) {
	select {
	case <-l.Done():
	case <-ctx.Done():
	}
}
