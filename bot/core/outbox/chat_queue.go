package outbox

import (
	"cmp"
	"container/list"
	"slices"
	"sync/atomic"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
	"mancalabot/store"
)

func newBackoff() backoff.Backoff { return backoff.Backoff{First: time.Second, Max: 5 * time.Minute} }

// chatQueue is what waits to go out in one chat. It exists only while there is work, or
// the chat is paused. The outbox's mutex guards it.
type chatQueue struct {
	chat     chat.ID
	platform *platformQueue

	shows   map[store.Subject]*pendingShow
	replies []queuedReply
	// needsReload means that the store may hold shows that the queue lacks.
	needsReload bool
	// hadEvent means that the chat has had an event, and so is worth trying even if parked.
	hadEvent bool
	// refusedDigest has each show try for itself, since each knows what to do if it fails. It needs no lock.
	refusedDigest atomic.Bool

	picker classPicker
	usage  usage
	// pausedUntil is when the chat can take another call, after a failure or under its rate limit.
	pausedUntil time.Time
	backoff     backoff.Backoff

	// turn is set while the queue has its turn, and closed when that ends.
	turn chan struct{}
	// responders counts the events that are in [Outbox.Respond].
	responders int
	// takeovers counts those of them that deliver all the chat's shows. The queue takes no turn meanwhile.
	takeovers int
	// queued is its entry in platform.ready[queuedAs], if it has one.
	queued   *list.Element
	queuedAs Class
	timer    *time.Timer
}

// ticket is a show's place in a chat's queue. The zero value is none.
type ticket struct {
	class   Class
	order   uint64
	pressed time.Time
}

// pendingShow is the scheduling state of a stored show.
type pendingShow struct {
	subject store.Subject
	// asker is the last person who asked for it.
	asker chat.UserID
	ticket
	holds int // calls of [Outbox.Hold] not yet released
	// sending is set while the show is being delivered, and closed when that ends.
	sending chan struct{}
	// blocked means that it cannot be delivered before the chat's next event.
	blocked bool

	// unsaved is the record of a delivery, if storing it failed. The subject is not
	// shown again until that succeeds, or a failing disk would repeat one board for ever.
	unsaved func(*store.Tx)
	retryAt time.Time
	backoff backoff.Backoff
}

// add merges a request into the show's ticket, which keeps the most urgent class and the earliest place and press.
func (s *pendingShow) add(class Class, order uint64, pressed time.Time) {
	if s.order == 0 || class < s.class || class == s.class && order < s.order {
		s.class, s.order = class, order
	}
	if s.pressed.IsZero() || !pressed.IsZero() && pressed.Before(s.pressed) {
		s.pressed = pressed
	}
}

// accounts are those charged for its call. The asker is one, or they could go first by starting new games.
func (s *pendingShow) accounts() []account {
	if s.asker == "" {
		return []account{{subject: s.subject}}
	}
	return []account{{subject: s.subject}, {person: s.asker}}
}

func (s *pendingShow) ready(now time.Time) bool {
	return s.order != 0 && s.holds == 0 && s.sending == nil && !s.blocked && !now.Before(s.retryAt)
}

// begin marks the show as being sent, and takes its ticket: a request that comes
// meanwhile gets a new one.
func (s *pendingShow) begin() (t ticket) {
	t, s.ticket, s.sending = s.ticket, ticket{}, make(chan struct{})
	return t
}

func (q *chatQueue) noteEvent() {
	q.hadEvent, q.needsReload = true, true
	q.refusedDigest.Store(false)
	for _, s := range q.shows {
		s.blocked = false
	}
}

// empty drops the shows that are done with, and reports whether no work is left.
func (q *chatQueue) empty() bool {
	for subject, s := range q.shows {
		if s.order == 0 && s.holds == 0 && s.sending == nil {
			delete(q.shows, subject)
		}
	}
	return !q.needsReload && len(q.shows) == 0 && len(q.replies) == 0
}

// waiting returns the classes for which the queue could use a turn now.
func (q *chatQueue) waiting(now time.Time) classSet {
	if now.Before(q.pausedUntil) || q.takeovers > 0 {
		return classSet{}
	}
	set := q.sendable(now)
	set[Background] = set[Background] || q.needsReload
	return set
}

func (q *chatQueue) sendable(now time.Time) (set classSet) {
	for _, s := range q.shows {
		set[s.class] = set[s.class] || s.ready(now)
	}
	for _, r := range q.replies {
		set[r.Class] = true
	}
	return set
}

// nextChange returns when the queue's pause ends or its next retry is due, or the zero time.
func (q *chatQueue) nextChange(now time.Time) (at time.Time) {
	if now.Before(q.pausedUntil) {
		return q.pausedUntil
	}
	for _, s := range q.shows {
		if now.Before(s.retryAt) && (at.IsZero() || s.retryAt.Before(at)) {
			at = s.retryAt
		}
	}
	return at
}

// liveWaiters counts those who are waiting for a [Live] delivery.
func (q *chatQueue) liveWaiters() int {
	accounts := map[account]bool{}
	for _, s := range q.shows {
		if s.order != 0 && s.class == Live && !s.blocked {
			accounts[account{subject: s.subject}] = true
		}
	}
	for _, r := range q.replies {
		if r.Class == Live {
			accounts[account{person: r.For}] = true
		}
	}
	return len(accounts)
}

// pick chooses what goes next: a show, or a reply, which it takes out of the queue, or neither.
func (q *chatQueue) pick(now time.Time) (show *pendingShow, reply *queuedReply) {
	q.replies = slices.DeleteFunc(q.replies, func(r queuedReply) bool { return now.After(r.expires) })
	class, ok := q.picker.pick(q.sendable(now))
	if !ok {
		return nil, nil
	}
	var (
		least    float64
		earliest uint64
	)
	better := func(order uint64, accounts ...account) bool {
		used := 0.0
		for _, who := range accounts {
			used = max(used, q.usage.of(who, now))
		}
		if earliest != 0 && cmp.Or(cmp.Compare(used, least), cmp.Compare(order, earliest)) >= 0 {
			return false
		}
		least, earliest = used, order
		return true
	}
	for _, s := range q.shows {
		if s.class == class && s.ready(now) && better(s.order, s.accounts()...) {
			show = s
		}
	}
	at := -1
	for i, r := range q.replies {
		if r.Class == class && better(r.order, account{person: r.For}) {
			at = i
		}
	}
	if at < 0 {
		return show, nil
	}
	reply = new(q.replies[at])
	q.replies = slices.Delete(q.replies, at, at+1)
	return nil, reply
}

func (q *chatQueue) dequeue() {
	if q.queued != nil {
		q.platform.ready[q.queuedAs].Remove(q.queued)
		q.queued = nil
	}
}

func (q *chatQueue) beginTurn() {
	q.dequeue()
	q.turn = make(chan struct{})
}

func (q *chatQueue) pause(until time.Time) {
	if until.After(q.pausedUntil) {
		q.pausedUntil = until
	}
}
