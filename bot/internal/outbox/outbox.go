// Package outbox delivers what the bot has to say: the boards queued in the
// store, which survive a crash, and direct replies, which need not.
//
// Each chat is a lane of its own. Its messages go out one at a time, and
// whatever holds it up holds up no other chat.
package outbox

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/backoff"
	"mancalabot/store"
)

// maxWorkers is how many calls to one platform may be under way at once.
const maxWorkers = 64

// Config is what an outbox works with.
type Config struct {
	Store   *store.Store
	Senders map[chat.Platform]chat.Sender
	Readers map[store.SubjectKind]Reader
	Now     func() time.Time
	Log     *slog.Logger
}

// Outbox delivers messages. It is safe for concurrent use.
type Outbox struct {
	Config

	mu    sync.Mutex
	lanes map[chat.ID]*lane
	pools map[chat.Platform]*workerPool
	// running is Run's context, and nil outside Run.
	running context.Context
	workers sync.WaitGroup
}

// workerPool is one platform's workers, so that an outage ties up only those.
type workerPool struct {
	ready []*lane
	size  int
}

// New returns an outbox that knows of the boards left queued by an earlier run.
func New(config Config) *Outbox {
	o := &Outbox{Config: config, lanes: map[chat.ID]*lane{}, pools: map[chat.Platform]*workerPool{}}
	for platform := range config.Senders {
		o.pools[platform] = &workerPool{}
	}
	err := o.Store.View(func(tx *store.Tx) error {
		o.Wake(tx.Waiting()...)
		return nil
	})
	if err != nil {
		o.Log.Error("cannot read the outbox; each chat's boards go out with its next event", "err", err)
	}
	return o
}

// Wake says that boards have been queued for these chats.
func (o *Outbox) Wake(ids ...chat.ID) {
	for _, id := range ids {
		o.touch(id, func(*lane) {})
	}
}

// Answer delivers what an event gave rise to in its own chat, which it also
// brings back if it was parked. Where the event has a route of its own, that
// happens before Answer returns, and it reports whether anything took the route.
func (o *Outbox) Answer(ctx context.Context, ev chat.Event, replies []Reply) (answered bool) {
	if ev.Via != nil {
		return o.answerVia(ctx, ev, replies)
	}
	o.touch(ev.Chat, func(l *lane) { l.heard = true })
	o.Post(replies...)
	return false
}

// Post queues replies, each in its own chat's lane.
func (o *Outbox) Post(replies ...Reply) {
	for _, r := range replies {
		o.post(r)
	}
}

// Run delivers in the background until ctx ends.
func (o *Outbox) Run(ctx context.Context) {
	o.mu.Lock()
	o.running = ctx
	for _, l := range o.lanes {
		o.schedule(l)
	}
	o.mu.Unlock()

	<-ctx.Done()
	o.mu.Lock()
	o.running = nil
	o.mu.Unlock()
	o.workers.Wait()
}

// Flush delivers all that may go out now, chat by chat in a fixed order.
func (o *Outbox) Flush(ctx context.Context) {
	served := map[chat.ID]*lane{}
	// Serving one chat can wake another, even one whose lane has come and gone.
	for more := true; more; {
		more = false
		o.mu.Lock()
		lanes := maps.Clone(o.lanes)
		o.mu.Unlock()
		for _, id := range slices.Sorted(maps.Keys(lanes)) {
			if served[id] != lanes[id] {
				served[id], more = lanes[id], true
				o.serve(ctx, o.claim(id), nil, 0)
			}
		}
	}
}

// Backlog returns how many chats have something waiting to go out.
func (o *Outbox) Backlog() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.lanes)
}

// touch changes a chat's lane and sees that it is served. Boards for a platform
// that this process does not run stay in the store for one that does.
func (o *Outbox) touch(id chat.ID, change func(*lane)) {
	if o.pools[id.Platform()] == nil {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	l := o.lane(id)
	change(l)
	l.woken = true
	o.schedule(l)
}

// claim returns a chat's lane, which lives at least until serve has run on it.
func (o *Outbox) claim(id chat.ID) *lane {
	o.mu.Lock()
	defer o.mu.Unlock()
	l := o.lane(id)
	l.claims++
	return l
}

// lane is called with mu held.
func (o *Outbox) lane(id chat.ID) *lane {
	l := o.lanes[id]
	if l == nil {
		l = &lane{chat: id, backoff: backoff.Backoff{First: firstBackoff, Max: maxBackoff}}
		o.lanes[id] = l
	}
	return l
}

// schedule hands a lane to its platform's workers. It is called with mu held.
func (o *Outbox) schedule(l *lane) {
	if l.scheduled || o.running == nil {
		return
	}
	l.scheduled = true
	l.claims++
	c := o.pools[l.chat.Platform()]
	c.ready = append(c.ready, l)
	if c.size < maxWorkers {
		c.size++
		ctx := o.running
		o.workers.Go(func() { o.work(ctx, c) })
	}
}

func (o *Outbox) work(ctx context.Context, c *workerPool) {
	for {
		o.mu.Lock()
		if len(c.ready) == 0 {
			c.size--
			o.mu.Unlock()
			return
		}
		l := c.ready[0]
		c.ready = c.ready[1:]
		o.mu.Unlock()

		o.serve(ctx, l, nil, backgroundRecordDelay)

		o.mu.Lock()
		l.scheduled = false
		if l.woken && !l.resting(o.Now()) {
			o.schedule(l)
		}
		o.mu.Unlock()
	}
}
