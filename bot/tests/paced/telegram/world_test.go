package telegram

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot"
	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/bot/telegram"
	"mancalabot/store"
	"mancalabot/store/kv"
)

const (
	// A request or a reply travels for 20 to 30 ms, so a call takes about 50.
	leastDelay, delaySpread = 20 * time.Millisecond, 10 * time.Millisecond
	// patience is how long anything is waited for. It is beyond every bound.
	patience = 5 * time.Minute
	// commandLimit is the default of the serve command.
	commandLimit = 240
)

// world is a bot, a Telegram, and the people on it.
type world struct {
	t     *testing.T
	tg    *fake.Server
	store *store.Store
	core  *bot.Bot
	// stop ends the bot's process.
	stop func()

	mu     sync.Mutex
	random *rand.Rand
}

// simulate runs a scenario on a simulated clock, and fails it if any call met a 429.
func simulate(t *testing.T, opts fake.Options, scenario func(*world)) {
	synctest.Test(t, func(t *testing.T) {
		w := &world{t: t, random: rand.New(rand.NewPCG(1, 2))}
		opts.InMemory, opts.RateLimits, opts.NoSpec = true, true, true
		opts.Delay = func() time.Duration { return leastDelay + w.upTo(delaySpread) }
		w.tg = fake.New(t, opts)
		var err error
		w.store, err = store.Open(context.Background(), filepath.Join(t.TempDir(), "bot.db"), bot.Schema(), kv.Options{})
		w.check(err)
		defer func() { w.check(w.store.Close()) }()
		w.start()
		defer func() {
			w.stop()
			time.Sleep(time.Second) // for the calls still on their way
		}()
		scenario(w)
		if refused := w.tg.Usage().Refused; refused > 0 {
			t.Errorf("%d calls met a 429", refused)
		}
	})
}

// start begins the bot's process.
func (w *world) start() {
	adapter := telegram.New(telegram.Config{Token: fake.Token, API: w.tg.URL, Dial: w.tg.Dial, Pace: true})
	core := bot.New(w.store, bot.Options{Senders: map[chat.Platform]chat.Sender{chat.Telegram: adapter}, CommandLimit: commandLimit})
	w.core = core
	w.stop = background(func(ctx context.Context) {
		var running sync.WaitGroup
		running.Go(func() { core.Run(ctx) })
		w.check(adapter.Run(ctx, core))
		running.Wait()
	})
}

func (w *world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Error(err)
	}
}

func (w *world) intN(n int) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.random.IntN(n)
}

func (w *world) upTo(d time.Duration) time.Duration {
	return time.Duration(w.intN(int(d/time.Microsecond))) * time.Microsecond
}

// await returns the newest message that matches, once one is showing.
func (w *world) await(in *fake.Chat, what string, match func(fake.Message) bool) fake.Message {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	m, ok := in.Watch(ctx, match)
	if !ok {
		w.t.Fatalf("no %s after %v in:\n%s", what, patience, in.Transcript())
	}
	return m
}

// ask says a command, and returns how long its reply took.
func (w *world) ask(who *fake.User, in *fake.Chat, command string) time.Duration {
	w.t.Helper()
	began, said := time.Now(), who.Say(in, command)
	w.await(in, "reply to "+command, func(m fake.Message) bool { return m.ReplyTo == said.ID })
	return time.Since(began)
}

// within fails the test if something took longer than its bound.
func (w *world) within(bound time.Duration, what string, took time.Duration) {
	w.t.Helper()
	w.t.Logf("%s: %v", what, took)
	if took > bound {
		w.t.Errorf("%s took %v, and may take %v", what, took, bound)
	}
}

// background runs f until the function that it returns is called.
func background(f func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { f(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

// together runs f for 0 to n-1 at once, and returns the results.
func together[T any](n int, f func(i int) T) []T {
	results := make([]T, n)
	var running sync.WaitGroup
	for i := range n {
		running.Go(func() { results[i] = f(i) })
	}
	running.Wait()
	return results
}

// waits are times from asking to seeing the answer.
type waits []time.Duration

// percentile returns the least wait that p% are within.
func (ws waits) percentile(p int) time.Duration {
	return slices.Sorted(slices.Values(ws))[(len(ws)*p+99)/100-1]
}

func (ws waits) mean() (sum time.Duration) {
	for _, d := range ws {
		sum += d
	}
	return sum / time.Duration(len(ws))
}
