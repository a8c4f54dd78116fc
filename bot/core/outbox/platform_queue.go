package outbox

import (
	"container/list"
	"context"
	"time"

	"mancalabot/bot/chat"
)

const (
	// maxWorkers is how many calls to one platform may be under way at once.
	maxWorkers = 64
	// liveWorkers of them are kept for [Live] deliveries.
	liveWorkers = 16
	// backgroundRecordDelay is how long the record of an edit may wait to share a commit.
	backgroundRecordDelay = 20 * time.Millisecond
)

// platformQueue is the chats that wait for a call to one platform. Each has its own workers,
// so that an outage blocks only those. The outbox's mutex guards it.
type platformQueue struct {
	sender chat.Sender
	chat.Paced

	// ready holds the chats that can send, each under its most urgent class, longest waiting first.
	ready  [classCount]list.List
	picker classPicker
	// turns hands chats to the workers during [Outbox.Run], and busy counts those that have one.
	turns chan turn
	busy  int
	// nextCall is when the rate limit allows another call, and timer waits for it. Both use the system's clock.
	nextCall time.Time
	timer    *time.Timer
}

// turn is a chat's turn. charged is what it added to nextCall, which is taken off again if it makes no call.
type turn struct {
	queue   *chatQueue
	charged time.Duration
}

func newPlatformQueue(sender chat.Sender) *platformQueue {
	paced, ok := sender.(chat.Paced)
	if !ok {
		paced = unlimited{}
	}
	return &platformQueue{sender: sender, Paced: paced}
}

// unlimited is the pace of a sender that states no limits.
type unlimited struct{}

func (unlimited) CallInterval() time.Duration         { return 0 }
func (unlimited) ChatWait(chat.ID, int) time.Duration { return 0 }

func (p *platformQueue) waiting() (set classSet) {
	for c := range classCount {
		set[c] = p.ready[c].Len() > 0 && (p.busy < maxWorkers-liveWorkers || c == Live && p.busy < maxWorkers)
	}
	return set
}

// schedule adds a chat to its platform's queue if it can send, sets its timer if it
// must wait, and forgets it if it is idle. It is called with mu held.
func (o *Outbox) schedule(q *chatQueue) {
	if q.turn != nil {
		return // the turn's end schedules it
	}
	now := o.Now()
	class, ready := q.waiting(now).first()
	// An urgent retry waits behind healthy chats' urgent calls, but ahead of reminders.
	demoted := ready && class < Background && q.backoff.Failing()
	if demoted {
		class = Background
	}
	if q.queued != nil && (!ready || class != q.queuedAs) {
		q.dequeue()
	}
	if q.timer != nil {
		q.timer.Stop()
		q.timer = nil
	}
	// A paused chat is kept, so that its usage is.
	if q.empty() && q.responders == 0 && !now.Before(q.pausedUntil) {
		delete(o.queues, q.chat)
	}
	if o.running == nil {
		return
	}
	if at := q.nextChange(now); !at.IsZero() {
		q.timer = time.AfterFunc(at.Sub(now), func() { o.change(q.chat, func(*chatQueue) {}) })
	}
	if ready && q.queued == nil {
		q.queued, q.queuedAs = q.platform.ready[class].PushBack(q), class
	}
	if demoted {
		q.platform.ready[class].MoveToFront(q.queued)
	}
	o.startTurns(q.platform)
}

// startTurns starts as many turns as the rate limit and the workers permit. It is called with mu held.
func (o *Outbox) startTurns(p *platformQueue) {
	for o.running != nil && o.running.Err() == nil {
		waiting := p.waiting()
		if _, ok := waiting.first(); !ok {
			return
		}
		now, interval := time.Now(), p.CallInterval()
		if wait := p.nextCall.Sub(now); wait > 0 {
			o.startTurnsAfter(p, wait)
			return
		}
		// A timer that fires a little late must not lower the rate of calls.
		if now.Sub(p.nextCall) >= interval {
			p.nextCall = now
		}
		p.nextCall = p.nextCall.Add(interval)

		class, _ := p.picker.pick(waiting)
		q := p.ready[class].Front().Value.(*chatQueue)
		q.beginTurn()
		p.busy++
		p.turns <- turn{q, interval} // never blocks: the channel has a slot for each worker
	}
}

// startWorkers is called with mu held. The workers last until p.turns is closed: a turn
// needs a deep stack, which a goroutine for each turn would have to grow each time.
func (o *Outbox) startWorkers(ctx context.Context, p *platformQueue) {
	turns := make(chan turn, maxWorkers)
	p.turns = turns
	for range maxWorkers {
		o.workers.Go(func() {
			for t := range turns {
				called := o.takeTurn(ctx, t.queue, backgroundRecordDelay)
				o.mu.Lock()
				p.busy--
				if !called {
					p.nextCall = p.nextCall.Add(-t.charged)
				}
				o.startTurns(p)
				o.mu.Unlock()
			}
		})
	}
}

func (o *Outbox) startTurnsAfter(p *platformQueue, wait time.Duration) {
	if p.timer != nil {
		p.timer.Reset(wait)
		return
	}
	p.timer = time.AfterFunc(wait, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.startTurns(p)
	})
}
