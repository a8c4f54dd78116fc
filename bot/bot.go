// Package bot is the core: it turns chat events into changes to stored games,
// and those into messages. It knows no platform.
//
// An event takes one transaction, which remembers the event, saves the game and
// queues its board. The outbox then draws and sends the board.
package bot

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/outbox"
	"mancalabot/bot/internal/think"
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
}

// Bot is the core. It is safe for concurrent use.
type Bot struct {
	store  *store.Store
	outbox *outbox.Outbox
	log    *slog.Logger
	clock  func() time.Time
	random func(n int) int

	commands, guesses *throttle
	pictures, films   easel
	pool              *think.Pool
	thoughts          *thoughts
	coached           chan struct{}
	pulse             pulse
	counts            counts
}

// New returns a bot that keeps its games in st. Nothing is delivered until
// [Bot.Run] or [Bot.Settle] is called.
func New(st *store.Store, options Options) *Bot {
	b := &Bot{store: st, log: options.Log, clock: options.Now, random: options.Random}
	b.commands = newThrottle(options.CommandLimit, time.Minute)
	b.guesses = newThrottle(maxGuesses, time.Hour)
	b.pictures, b.films = newEasel(maxWaitingPictures), newEasel(maxWaitingFilms)
	b.pool, b.coached, b.thoughts = think.New(halfTheCores()), make(chan struct{}, maxCoached), newThoughts()
	if b.log == nil {
		b.log = slog.New(slog.DiscardHandler)
	}
	if b.clock == nil {
		b.clock = time.Now
	}
	if b.random == nil {
		b.random = rand.New(systemRandom{}).IntN
	}
	b.outbox = outbox.New(outbox.Config{Store: st, Senders: options.Senders, Painter: painter{b}, Now: b.clock, Log: b.log})
	b.beat(true)
	return b
}

// halfTheCores is what slow work may take, so that moves between people never wait for it.
func halfTheCores() int { return max(1, runtime.GOMAXPROCS(0)/2) }

// now is the time as it is stored: in UTC, and no finer than anyone can notice.
func (b *Bot) now() time.Time { return b.clock().UTC().Truncate(time.Millisecond) }

// Run delivers messages, fires timers and plays the computer's moves until ctx ends.
func (b *Bot) Run(ctx context.Context) {
	// The games are in the mapped file, so the heap is tiny, and the collector would
	// run every hundred moves. These pages are never touched, and take no memory.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)
	b.thoughts.runUnder(ctx)
	var wg sync.WaitGroup
	wg.Go(func() { b.outbox.Run(ctx) })
	wg.Go(func() { b.runTimers(ctx) })
	wg.Wait()
	b.thoughts.stop()
}

// Settle does all the work that is due now, and returns when it is done.
func (b *Bot) Settle(ctx context.Context) {
	b.beat(false)
	b.fireTimers(ctx)
	for _, id := range b.unanswered() {
		b.outbox.Wake(b.answer(ctx, id)...)
	}
	b.thoughts.await()
	b.outbox.Flush(ctx)
}

// Handle implements [chat.Handler]. An event that cannot be stored is refused
// aloud and counts as handled, so the only error is that of ctx.
func (b *Bot) Handle(ctx context.Context, ev chat.Event) (chat.Answer, error) {
	if err := ctx.Err(); err != nil {
		return chat.Answer{}, err
	}
	if ev.Kind == chat.Inline {
		return chat.Answer{Cards: b.newRequest(ev).cards()}, nil
	}
	act, ok := route(ev)
	if ok {
		act, ok = b.limited(ev, act)
	}
	if !ok {
		return chat.Answer{}, nil
	}
	b.pool.GiveWay()
	rank := member
	if act.asksRank {
		rank = b.rankOf(ctx, ev)
	}
	r, err := b.transact(ev, rank, act)
	if err != nil {
		b.log.Error("event not stored", "event", ev.ID, "chat", ev.Chat, "err", err)
		b.counts.failures.Add(1)
		r = b.newRequest(ev)
		r.tell(r.voice.Say("refuse.not_saved"))
	}
	b.counts.moves.Add(r.moves)
	return b.respond(ctx, r), nil
}

// action is what an event calls for.
type action struct {
	run func(*request) error
	// reads marks an action that changes nothing. It waits for no sync, and works
	// on a full disk.
	reads bool
	// asksRank marks an action that needs to know whether an admin asks.
	asksRank bool
}

// transact runs an action in one transaction.
func (b *Bot) transact(ev chat.Event, rank rank, act action) (r *request, err error) {
	transaction := b.store.Update
	if act.reads {
		transaction = b.store.View
	}
	err = transaction(func(tx *store.Tx) error {
		r = b.newRequest(ev)
		r.rank = rank
		r.begin(tx)
		if !act.reads {
			// A refused event is remembered too: repeated later, it might be allowed.
			if !tx.FirstTime(ev.ID) {
				r.repeated = true
				return nil
			}
			tx.Unpark(ev.Chat)
		}
		err := act.run(r)
		if why, refused := r.explain(err); refused {
			r.tell(why)
			return nil
		}
		return err
	})
	return r, err
}

// respond sets going whatever a committed request has to say.
func (b *Bot) respond(ctx context.Context, r *request) chat.Answer {
	if r.room.Lacking != "" && r.ev.From.ID != "" {
		r.tellLacking()
	}
	b.outbox.Wake(r.elsewhere...)
	b.outbox.Post(r.later...)
	if r.ev.Kind == chat.Left || r.ev.Kind == chat.Moved {
		return chat.Answer{}
	}
	// The board waits for the computer's reply, so that the two moves cost one message.
	if id := r.computerToMove; id != 0 && r.ev.Via != nil {
		chats := b.answer(ctx, id)
		defer b.outbox.Wake(chats...) // the event's own route goes first
	} else if id != 0 && b.answerSoon(id, r.ev.Chat) && len(r.replies) == 0 {
		return chat.Answer{Notice: r.notice}
	}
	answered := b.outbox.Answer(ctx, r.ev, r.replies)
	if r.ev.Via != nil && r.ev.Kind == chat.Said && !answered && !r.repeated {
		outcome := r.voice.Say("done")
		if len(r.replies) > 0 {
			outcome = r.voice.Say("apology.unsent")
		}
		r.replies = nil
		r.tell(outcome)
		b.outbox.Answer(ctx, r.ev, r.replies)
	}
	return chat.Answer{Notice: r.notice}
}

// route returns the action for an event, unless the event is none of the bot's business.
func route(ev chat.Event) (action, bool) {
	switch ev.Kind {
	case chat.Said:
		return routeWords(ev)
	case chat.Pressed:
		return routePress(ev), true
	case chat.Joined:
		return action{run: (*request).joined}, true
	case chat.Left:
		return action{run: (*request).left}, true
	case chat.Moved:
		return action{run: (*request).moved}, true
	default:
		return action{}, false
	}
}
