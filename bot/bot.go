// Package bot is the core: it turns chat events into changes to stored games,
// and those into messages. It knows no platform.
//
// This package only joins the features; docs/architecture.md has
// the map. An event takes one transaction, which remembers the event, saves the
// game and queues its board. The outbox then draws and sends the board.
package bot

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/computer"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/throttle"
	"mancalabot/bot/feature/privacy"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// Options configures a bot. Only Senders is required.
type Options struct {
	// Senders has an entry for each platform whose events the bot will be given.
	Senders map[chat.Platform]chat.Sender
	Log     *slog.Logger
	// Now is the clock. It defaults to the system's.
	Now func() time.Time
	// Random returns a number below n, for lots and invitation codes. It defaults to
	// an unpredictable source.
	Random func(n int) int
	// CommandLimit is how many commands and presses one person may send in a
	// minute. Zero is no limit.
	CommandLimit int
	// SeeksOff turns off /seek, so that nobody is paired with a stranger.
	SeeksOff bool
	Operator chat.Operator
	// BackupsKept is how long a backup is kept, which /forget tells its sender. Zero is for no backups.
	BackupsKept time.Duration
	// TableBytes is the memory for the ending tables of the master level and the coach.
	// Each game's is built in the background on first use, until [Bot.Run] returns.
	TableBytes int
	// OnCall is told the outcome of each call to a [chat.Sender], and OnBoard how long
	// each press waited for its board. They are for metrics, and must not wait.
	OnCall  func(chat.Platform, error)
	OnBoard func(chat.Platform, time.Duration)
	// OnGame is likewise told of each game as it begins, and again as it ends.
	OnGame func(m match.Match, ends bool)
	// Features are a test's own, and follow the bot's.
	Features []action.Feature
}

func (o Options) withDefaults() Options {
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Random == nil {
		o.Random = rand.New(systemRandom{}).IntN
	}
	return o
}

// Bot is the core. It is safe for concurrent use.
type Bot struct {
	games      *play.Games
	dispatcher *action.Dispatcher
	outbox     *outbox.Outbox
	computer   *computer.Computer
	jobs       *jobs.Runner
	heartbeat  *jobs.Heartbeat
	forgetter  privacy.Forgetter
	log        *slog.Logger
}

// New returns a bot that keeps its games in st. Nothing is delivered until
// [Bot.Run] or [Bot.Settle] is called.
func New(st *store.Store, options Options) *Bot {
	o := options.withDefaults()
	// Slow work gets half the cores, so that moves between people never wait for it.
	cores := max(1, runtime.GOMAXPROCS(0)/2)
	// Two cores draw more than the platforms will take, and each more would cost memory.
	renderer := boards.New(min(cores, 2), o.Log)
	registry := action.Join(append(features(o), options.Features...)...)
	games := &play.Games{Store: st, Clock: o.Now, Senders: o.Senders, Random: o.Random, Hooks: registry.Hooks()}

	b := &Bot{games: games, log: o.Log}
	b.outbox = outbox.New(outbox.Config{Store: st, Senders: o.Senders, Readers: registry.Readers(renderer, games), Now: o.Now, Log: o.Log, OnCall: o.OnCall, OnBoard: o.OnBoard})
	b.computer = computer.New(b.games, cores, b.outbox.Request, o.Log)
	if o.TableBytes > 0 {
		b.computer.UseTables(o.TableBytes)
	}
	b.jobs = &jobs.Runner{Games: b.games, Jobs: registry.Jobs, Planned: registry.Planned, Request: b.outbox.Request, Log: o.Log}
	b.heartbeat = jobs.NewHeartbeat(b.games, o.Log)
	b.forgetter = privacy.Forgetter{Games: b.games, Outbox: b.outbox}
	b.dispatcher = &action.Dispatcher{
		Services: &action.Services{Registry: registry, Renderer: renderer, Computer: b.computer},
		Games:    b.games, Outbox: b.outbox, Commands: throttle.New(o.CommandLimit, time.Minute), Log: o.Log,
	}
	return b
}

// Handle implements [chat.Handler]. The sender of an event that cannot be stored is
// told so, and the event counts as handled: the only error is that of ctx.
func (b *Bot) Handle(ctx context.Context, ev chat.Event) (chat.Answer, error) {
	if err := ctx.Err(); err != nil {
		return chat.Answer{}, err
	}
	return b.dispatcher.Dispatch(ctx, ev), nil
}

const (
	// tick is how often due work is looked for. A look is a few seeks.
	tick = time.Second
	// failingTick takes its place while the store takes no writes.
	failingTick = time.Minute
)

// Run delivers messages, fires timers, plays the computer's moves and erases the forgotten until ctx ends.
func (b *Bot) Run(ctx context.Context) {
	defer b.heartbeat.Watch()()
	defer b.computer.Start(ctx)()
	var background sync.WaitGroup
	defer background.Wait()
	background.Go(func() { b.outbox.Run(ctx) })
	// Apart, so that neither a long history nor a running backup holds up the other's work.
	background.Go(func() { b.keepErasing(ctx, b.games.Store.Forgetting(), b.forgetter.Finish) })
	background.Go(func() { b.keepErasing(ctx, nil, b.eraseBytes) })
	// Catching up lasts as long as a platform's outage, and must hold up nothing else.
	catchingUp := map[chat.Platform]*sync.Mutex{}
	for p := range b.games.Senders {
		catchingUp[p] = new(sync.Mutex)
	}
	for {
		wait := failingTick
		if b.heartbeat.Beat(true) {
			wait = tick
			for _, p := range b.jobs.RunDue(ctx) {
				if busy := catchingUp[p]; busy.TryLock() {
					background.Go(func() { defer busy.Unlock(); b.jobs.CatchUp(ctx, p) })
				}
			}
			b.setAside()
		}
		b.computer.Resume()
		if !backoff.Sleep(ctx, wait) {
			return
		}
	}
}

// Settle does all the work that is due now, and returns when it is done.
func (b *Bot) Settle(ctx context.Context) {
	b.heartbeat.Beat(false)
	b.erase(ctx, b.forgetter.Finish)
	for _, p := range b.jobs.RunDue(ctx) {
		b.jobs.CatchUp(ctx, p)
	}
	b.computer.PlayAll(ctx)
	b.setAside()
	b.outbox.Flush(ctx)
	b.erase(ctx, b.eraseBytes)
}
