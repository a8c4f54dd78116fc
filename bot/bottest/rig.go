// Package bottest runs the whole bot in a test.
//
// A [Rig] is the bot with its database, clock and seed. A [Driver] is a way for people
// to reach it: straight to the core, or through a real adapter and its fake server.
//
//	rig := bottest.New(t)
//	people := rig.Telegram(faketelegram.Options{})
//	rig.Start()
//	people.Say("aylin", "club", "/play")
//	t.Log(people.Screen("club"))
package bottest

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/store"
	"mancalabot/store/kv"
	"mancalabot/store/upkeep"
)

// Rig is a bot on a file, which a test can stop and start again. Changes to its
// fields take effect at the next start.
type Rig struct {
	T     testing.TB
	Clock *Clock
	// Path is that of the database.
	Path string
	// Options are the bot's. Without a Random, each start draws from the same seed.
	Options      bot.Options
	StoreOptions kv.Options
	// Live has the bot work in the background as it does in service, and nothing waits for it.
	// Otherwise it works only in [Rig.Settle], and each action returns once it has said all that it will.
	Live bool
	// Intercept, if set, sees each event from an adapter first, and reports whether the bot gets it.
	Intercept func(chat.Event) bool

	// Bot and Store are those of the latest start.
	Bot   *bot.Bot
	Store *store.Store

	connections []connection
	open        bool
	stopAtEnd   sync.Once
	cancel      context.CancelFunc
	background  sync.WaitGroup
	// handling counts the events that adapters have in hand, since one may be confirmed before it is answered.
	// A wait for idle, unlike one for a lock, lets the clock of testing/synctest move.
	handling int
	idle     sync.Cond
}

// New returns a rig that has yet to be started, with a clock that the test moves.
func New(t testing.TB) *Rig {
	r := &Rig{T: t, Clock: &Clock{at: Epoch}, Path: filepath.Join(t.TempDir(), "games.db"), cancel: func() {}}
	r.idle.L = new(sync.Mutex)
	r.Options = bot.Options{Senders: map[chat.Platform]chat.Sender{}, Now: r.Clock.Now}
	return r
}

// NewLive is [New] for a live bot on the system's clock, or on that of testing/synctest.
func NewLive(t testing.TB) *Rig {
	r := New(t)
	r.Live, r.Options.Now = true, time.Now
	return r
}

// Adapter joins a platform to the core.
type Adapter interface {
	chat.Sender
	Run(context.Context, chat.Handler) error
}

type connection struct {
	platform   chat.Platform
	newAdapter func() Adapter
	// ready and handled, if set, are called unless the rig is live: once the adapter runs, and after each of its events.
	ready   func()
	handled func(chat.Event, chat.Answer)
}

// Connect has each start run a new adapter for a platform.
func (r *Rig) Connect(p chat.Platform, newAdapter func() Adapter) {
	r.connections = append(r.connections, connection{platform: p, newAdapter: newAdapter})
}

// Open returns the store, having opened it if need be. [Rig.Stop] closes it.
func (r *Rig) Open() *store.Store {
	r.T.Helper()
	if !r.open {
		st, err := store.Open(context.Background(), r.Path, bot.Schema(), r.StoreOptions)
		Must(r.T, err)
		r.Store, r.open = st, true
		// Registered this late so that it runs before the fake servers stop.
		r.stopAtEnd.Do(func() { r.T.Cleanup(r.Stop) })
	}
	return r.Store
}

// Unpack replaces the database with the contents of a gzip file.
func (r *Rig) Unpack(file string) {
	r.T.Helper()
	packed, err := os.ReadFile(file)
	Must(r.T, err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	Must(r.T, err)
	data, err := io.ReadAll(reader)
	Must(r.T, err)
	Must(r.T, os.WriteFile(r.Path, data, 0o600))
}

// Start makes a new bot and new adapters. It does none of the work that is due.
func (r *Rig) Start() {
	r.T.Helper()
	options, adapters := r.Options, make([]Adapter, len(r.connections))
	if options.Random == nil {
		options.Random = seeded()
	}
	options.Senders = maps.Clone(options.Senders)
	for i, c := range r.connections {
		adapters[i] = c.newAdapter()
		options.Senders[c.platform] = adapters[i]
	}
	core := bot.New(r.Open(), options)
	ctx, cancel := context.WithCancel(context.Background())
	r.Bot, r.cancel = core, cancel
	if r.Live {
		r.background.Go(func() { core.Run(ctx) })
	}
	for i, c := range r.connections {
		var h chat.Handler = core
		if !r.Live {
			h = handler{r, c}
		}
		r.background.Go(func() {
			if err := adapters[i].Run(ctx, h); err != nil {
				r.T.Error(err)
			}
		})
	}
	for i, c := range r.connections {
		if c.ready != nil && !r.Live {
			adapters[i].(chat.Listener).CatchUp(ctx)
			c.ready()
		}
	}
}

// Stop ends the bot and closes its store, if that is open. To crash a bot that is not live, call it from a [chat.Sender].
func (r *Rig) Stop() {
	r.cancel()
	r.background.Wait()
	if r.open {
		r.open = false
		Must(r.T, r.Store.Close())
	}
}

// Restart stops the bot if it runs, starts it, and settles.
func (r *Rig) Restart() {
	r.T.Helper()
	r.Stop()
	r.Start()
	r.Settle()
}

// Settle does all the work that is due, unless the rig is live.
func (r *Rig) Settle() {
	if !r.Live {
		r.Bot.Settle(r.T.Context())
	}
}

// waits reports whether there is a rig, and actions wait for its bot.
func (r *Rig) waits() bool { return r != nil && !r.Live }

// Wait moves the rig's clock, and settles.
func (r *Rig) Wait(d time.Duration) {
	r.Clock.Advance(d)
	r.Settle()
}

// Await reports whether done holds. A bot that is not live has already said all that it will.
func (*Rig) Await(done func() bool) bool { return done() }

// Handle gives the bot an event, and leaves what follows from it undone.
func (r *Rig) Handle(ev chat.Event) chat.Answer {
	answer, err := r.Bot.Handle(context.Background(), ev)
	Must(r.T, err)
	return answer
}

// View reads the store.
func (r *Rig) View(read func(*store.Tx)) {
	r.T.Helper()
	Must(r.T, r.Open().View(func(tx *store.Tx) error { read(tx); return nil }))
}

// Update writes to the store.
func (r *Rig) Update(write func(*store.Tx)) {
	r.T.Helper()
	Must(r.T, r.Open().Update(func(tx *store.Tx) error { write(tx); return nil }))
}

// Dump stops the bot, and returns every record as text.
func (r *Rig) Dump() string {
	r.T.Helper()
	r.Stop()
	var dump strings.Builder
	Must(r.T, upkeep.Dump(r.Path, &bot.Schema().Schema, &dump))
	return dump.String()
}

// Check stops the bot, and fails the test for each fault in the file.
func (r *Rig) Check() {
	r.T.Helper()
	r.Stop()
	_, err := kv.Check(context.Background(), r.Path, &bot.Schema().Schema, func(fault error) { r.T.Error(fault) })
	Must(r.T, err)
}

// handler stands between an adapter and a bot that is not live.
type handler struct {
	rig *Rig
	connection
}

func (h handler) Handle(ctx context.Context, ev chat.Event) (chat.Answer, error) {
	if h.rig.Intercept != nil && !h.rig.Intercept(ev) {
		return chat.Answer{}, nil
	}
	h.rig.countHandling(+1)
	answer, err := h.rig.Bot.Handle(ctx, ev)
	h.rig.countHandling(-1)
	if h.handled != nil {
		h.handled(ev, answer)
	}
	return answer, err
}

func (r *Rig) countHandling(change int) {
	r.idle.L.Lock()
	defer r.idle.L.Unlock()
	r.handling += change
	r.idle.Broadcast()
}

func (r *Rig) awaitIdle() {
	r.idle.L.Lock()
	defer r.idle.L.Unlock()
	for r.handling > 0 {
		r.idle.Wait()
	}
}

// seeded returns a source of numbers that is safe for concurrent use.
func seeded() func(n int) int {
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(1, 2))
	return func(n int) int {
		mu.Lock()
		defer mu.Unlock()
		return random.IntN(n)
	}
}

// Must ends the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
