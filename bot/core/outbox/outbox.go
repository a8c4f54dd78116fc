// Package outbox delivers what the bot has to say: the boards queued in the
// store, which survive a crash, and direct replies, which need not.
//
// A show is a stored request to draw a subject, such as a game, in a chat.
//
// Platforms limit the rate of calls, so the outbox is a scheduler. Each call goes to the
// most urgent [Class]. Within a class, chats take turns of one delivery. Within a chat,
// the subject or person with the fewest recent calls goes first. No chat delays another.
package outbox

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

// Config is what an outbox works with.
type Config struct {
	Store   *store.Store
	Senders map[chat.Platform]chat.Sender
	Readers map[store.SubjectKind]Reader
	Now     func() time.Time
	Log     *slog.Logger
	// OnCall, if set, is told the outcome of each call to a platform.
	OnCall func(chat.Platform, error)
	// OnBoard, if set, is told how long each press waited for its board.
	OnBoard func(chat.Platform, time.Duration)
}

// Outbox delivers messages. It is safe for concurrent use.
type Outbox struct {
	Config
	platforms map[chat.Platform]*platformQueue
	sentOnce  *lru.Cache[onceKey, struct{}]
	keyboards *lru.Cache[chat.ID, Keyboard]
	// inSight has each place's latest message, and the boards that have been posted anew since.
	inSight *lru.Cache[chat.Place, []chat.MessageID]

	mu     sync.Mutex
	queues map[chat.ID]*chatQueue
	// lastOrder numbers requests and replies in the order that they came.
	lastOrder uint64
	// running is Run's context, and nil outside Run.
	running context.Context
	workers sync.WaitGroup
	// unfinished are the groups of replies whose [Reply.Finish] awaits Run or Flush.
	// finishing has a channel for each group in progress, closed once that is queued.
	unfinished [][]Reply
	finishing  map[chan struct{}]bool
}

// New returns an outbox that knows of the boards left queued by an earlier run.
func New(config Config) *Outbox {
	o := &Outbox{Config: config, queues: map[chat.ID]*chatQueue{}, platforms: map[chat.Platform]*platformQueue{}, finishing: map[chan struct{}]bool{}}
	o.sentOnce, _ = lru.New[onceKey, struct{}](maxSentOnce) // it fails only for a size below one
	o.keyboards, _ = lru.New[chat.ID, Keyboard](maxKeyboards)
	o.inSight, _ = lru.New[chat.Place, []chat.MessageID](maxWatched)
	for name, sender := range config.Senders {
		o.platforms[name] = newPlatformQueue(sender)
	}
	err := o.Store.View(func(tx *store.Tx) error {
		o.Wake(tx.ChatsWithShows()...)
		return nil
	})
	if err != nil {
		o.Log.Error("cannot read the outbox; each chat's boards go out with its next event", "err", err)
	}
	return o
}

// Request says that a show has been committed to the store, and how urgent it is.
// Without a subject, it has the chat's shows reloaded from the store.
type Request struct {
	Chat    chat.ID
	Subject store.Subject
	Class   Class
	// For is who asked, if anybody did.
	For chat.UserID
	// Pressed is the time of the press that it answers, if any.
	Pressed time.Time
}

// IsWake reports whether r has no subject, and so only does what [Outbox.Wake] does.
func (r Request) IsWake() bool { return r.Subject == store.Subject{} }

// Request schedules shows.
func (o *Outbox) Request(requests ...Request) {
	for _, r := range requests {
		o.change(r.Chat, func(q *chatQueue) { o.request(q, r) })
	}
}

// Hold schedules shows, but keeps them back until release is called: the caller
// is about to change them again, or to deliver them itself.
func (o *Outbox) Hold(requests ...Request) (release func()) {
	held := make([]*pendingShow, len(requests))
	for i, r := range requests {
		o.change(r.Chat, func(q *chatQueue) {
			if held[i] = o.request(q, r); held[i] != nil {
				held[i].holds++
			}
		})
	}
	return func() {
		for i, s := range held {
			if s != nil {
				o.change(requests[i].Chat, func(*chatQueue) { s.holds-- })
			}
		}
	}
}

// Wake says that shows may have been queued for these chats.
func (o *Outbox) Wake(ids ...chat.ID) {
	for _, id := range ids {
		o.Request(Request{Chat: id})
	}
}

// NoteEvent says that a chat has had an event, so that what could not be delivered there is worth another try.
func (o *Outbox) NoteEvent(id chat.ID) { o.change(id, (*chatQueue).noteEvent) }

// Delay estimates how long a [Live] delivery would now wait for its chat's rate limit, and in total.
func (o *Outbox) Delay(id chat.ID) (allowance, total time.Duration) {
	p := o.platforms[id.Platform()]
	if p == nil {
		return 0, 0
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	ahead := 0
	if q := o.queues[id]; q != nil {
		ahead, total = q.liveWaiters(), q.pausedUntil.Sub(o.Now())
	}
	allowance = p.ChatWait(id, ahead+1)
	return allowance, max(total, allowance, time.Duration(p.ready[Live].Len())*p.CallInterval())
}

// Run delivers in the background until ctx ends.
func (o *Outbox) Run(ctx context.Context) {
	o.mu.Lock()
	o.running = ctx
	for _, p := range o.platforms {
		o.startWorkers(ctx, p)
	}
	for _, id := range slices.Sorted(maps.Keys(o.queues)) {
		o.schedule(o.queues[id])
	}
	for _, replies := range o.unfinished {
		o.finishInBackground(replies)
	}
	o.unfinished = nil
	o.mu.Unlock()

	<-ctx.Done()
	o.mu.Lock()
	o.running = nil
	for _, p := range o.platforms {
		close(p.turns)
	}
	o.mu.Unlock()
	o.workers.Wait()
}

// Flush delivers all that may go out now, chat by chat in a fixed order.
func (o *Outbox) Flush(ctx context.Context) {
	o.finishAll(ctx)
	// A delivery in one chat can queue one in another.
	for more := true; more && ctx.Err() == nil; {
		more = false
		o.mu.Lock()
		ids := slices.Sorted(maps.Keys(o.queues))
		o.mu.Unlock()
		for _, id := range ids {
			for q := o.awaitTurn(ctx, id); q != nil; q = o.awaitTurn(ctx, id) {
				more = true
				o.takeTurn(ctx, q, 0)
			}
		}
	}
}

// awaitTurn begins a turn in a chat once any other has ended, or returns nil if it has nothing to send now.
func (o *Outbox) awaitTurn(ctx context.Context, id chat.ID) *chatQueue {
	o.mu.Lock()
	defer o.mu.Unlock()
	for q := o.queues[id]; q != nil && ctx.Err() == nil; q = o.queues[id] {
		if q.turn != nil {
			o.waitUnlocked(ctx, q.turn)
			continue
		}
		if _, ready := q.waiting(o.Now()).first(); !ready {
			o.schedule(q)
			return nil
		}
		q.beginTurn()
		return q
	}
	return nil
}

// waitUnlocked is called with mu held, and gives it up while it waits.
func (o *Outbox) waitUnlocked(ctx context.Context, done <-chan struct{}) {
	o.mu.Unlock()
	defer o.mu.Lock()
	select {
	case <-done:
	case <-ctx.Done():
	}
}

// Backlog returns how many chats have something waiting to go out.
func (o *Outbox) Backlog() (chats int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, q := range o.queues {
		if !q.empty() {
			chats++
		}
	}
	return chats
}

// change edits a chat's queue under the lock, and schedules it afresh. Boards for a
// platform that this process does not run stay in the store for one that does.
func (o *Outbox) change(id chat.ID, edit func(*chatQueue)) {
	p := o.platforms[id.Platform()]
	if p == nil {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	q := o.queues[id]
	if q == nil {
		q = &chatQueue{chat: id, platform: p, shows: map[store.Subject]*pendingShow{}, usage: usage{}, backoff: newBackoff()}
		o.queues[id] = q
	}
	edit(q)
	o.schedule(q)
}

// request adds r to q, and returns its show, or nil if it has no subject. It is called with mu held.
func (o *Outbox) request(q *chatQueue, r Request) *pendingShow {
	if r.IsWake() {
		q.needsReload = true
		return nil
	}
	o.lastOrder++
	s := q.shows[r.Subject]
	if s == nil {
		s = &pendingShow{subject: r.Subject, backoff: newBackoff()}
		q.shows[r.Subject] = s
	}
	s.asker = cmp.Or(r.For, s.asker)
	if s.add(r.Class, o.lastOrder, r.Pressed); r.Class == Live && s.unsaved == nil {
		s.retryAt = time.Time{}
	}
	return s
}
