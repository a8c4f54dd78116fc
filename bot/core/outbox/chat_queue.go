package outbox

import (
	"cmp"
	"container/list"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
	"mancalabot/store"
)

func newBackoff() backoff.Backoff { return backoff.Backoff{First: time.Second, Max: 5 * time.Minute} }

// lane is what waits to go out in one chat. It exists only while there is work, or
// the chat is resting. The outbox's mutex guards it.
type lane struct {
	chat     chat.ID
	platform *platform

	shows   map[store.Subject]*pendingShow
	replies []queuedReply
	// unread means that the store may hold shows that the lane lacks.
	unread bool
	// heard means that the chat has had an event, and so is worth trying even if parked.
	heard bool

	picker classPicker
	usage  usage
	// restUntil is when the chat can take another call, after a failure or by its limits.
	restUntil time.Time
	backoff   backoff.Backoff

	// turn is set while the lane has its turn, and closed when that ends.
	turn chan struct{}
	// routes counts the events that are delivering through routes of their own.
	routes int
	// rerouting counts those of them that deliver all its shows. The lane takes no turn meanwhile.
	rerouting int
	queued    *list.Element
	queuedAs  Class
	alarm     *time.Timer
}

// ticket is a place in a lane's queue. The zero value is none.
type ticket struct {
	class   Class
	order   uint64
	pressed time.Time
}

// pendingShow schedules a show. What is to be shown stays in the store.
type pendingShow struct {
	subject store.Subject
	// asker is the last person who asked for it.
	asker chat.UserID
	ticket
	holds int
	// sending is set while the show is being delivered, and closed when that ends.
	sending chan struct{}
	// blocked means that it cannot be delivered before the chat's next event.
	blocked bool

	// unsaved records a delivery that the store has yet to take. The subject is not
	// shown again until it has, or a failing disk would repeat one board for ever.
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

// users are whom its call is charged to. Without the asker, each new game would be a newcomer.
func (s *pendingShow) users() []user {
	if s.asker == "" {
		return []user{{subject: s.subject}}
	}
	return []user{{subject: s.subject}, {person: s.asker}}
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

func (l *lane) hear() {
	l.heard, l.unread = true, true
	for _, s := range l.shows {
		s.blocked = false
	}
}

// empty also drops the shows that nothing asks for any more.
func (l *lane) empty() bool {
	for subject, s := range l.shows {
		if s.order == 0 && s.holds == 0 && s.sending == nil {
			delete(l.shows, subject)
		}
	}
	return !l.unread && len(l.shows) == 0 && len(l.replies) == 0
}

// waiting returns the classes for which the lane could use a turn now.
func (l *lane) waiting(now time.Time) classSet {
	if now.Before(l.restUntil) || l.rerouting > 0 {
		return classSet{}
	}
	set := l.sendable(now)
	set[Background] = set[Background] || l.unread
	return set
}

func (l *lane) sendable(now time.Time) (set classSet) {
	for _, s := range l.shows {
		set[s.class] = set[s.class] || s.ready(now)
	}
	for _, r := range l.replies {
		set[r.Class] = true
	}
	return set
}

// nextChange returns when time alone next changes what the lane can send, or the zero time.
func (l *lane) nextChange(now time.Time) (at time.Time) {
	if now.Before(l.restUntil) {
		return l.restUntil
	}
	for _, s := range l.shows {
		if now.Before(s.retryAt) && (at.IsZero() || s.retryAt.Before(at)) {
			at = s.retryAt
		}
	}
	return at
}

// liveUsers counts those who are waiting for a [Live] delivery.
func (l *lane) liveUsers() int {
	users := map[user]bool{}
	for _, s := range l.shows {
		if s.order != 0 && s.class == Live && !s.blocked {
			users[user{subject: s.subject}] = true
		}
	}
	for _, r := range l.replies {
		if r.Class == Live {
			users[user{person: r.For}] = true
		}
	}
	return len(users)
}

// pick chooses what goes next: a show, or a reply, which it takes out of the lane, or neither.
func (l *lane) pick(now time.Time) (show *pendingShow, reply *queuedReply) {
	l.replies = slices.DeleteFunc(l.replies, func(r queuedReply) bool { return now.After(r.expires) })
	class, ok := l.picker.pick(l.sendable(now))
	if !ok {
		return nil, nil
	}
	var (
		least    float64
		earliest uint64
	)
	better := func(order uint64, users ...user) bool {
		used := 0.0
		for _, who := range users {
			used = max(used, l.usage.of(who, now))
		}
		if earliest != 0 && cmp.Or(cmp.Compare(used, least), cmp.Compare(order, earliest)) >= 0 {
			return false
		}
		least, earliest = used, order
		return true
	}
	for _, s := range l.shows {
		if s.class == class && s.ready(now) && better(s.order, s.users()...) {
			show = s
		}
	}
	at := -1
	for i, r := range l.replies {
		if r.Class == class && better(r.order, user{person: r.For}) {
			at = i
		}
	}
	if at < 0 {
		return show, nil
	}
	reply = new(l.replies[at])
	l.replies = slices.Delete(l.replies, at, at+1)
	return nil, reply
}

func (l *lane) dequeue() {
	if l.queued != nil {
		l.platform.ready[l.queuedAs].Remove(l.queued)
		l.queued = nil
	}
}

func (l *lane) beginTurn() {
	l.dequeue()
	l.turn = make(chan struct{})
}

func (l *lane) rest(until time.Time) {
	if until.After(l.restUntil) {
		l.restUntil = until
	}
}
