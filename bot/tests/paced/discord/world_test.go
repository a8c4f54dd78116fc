// Package discord_test measures delivery with pacing on: the real core, adapter and
// library against a fake Discord that enforces its limits, on a simulated clock.
// With -full -v it runs at full size and prints the figures of docs/performance.md.
package discord_test

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot"
	fake "mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
	"mancalabot/bot/discord"
	"mancalabot/store"
	"mancalabot/store/kv"
)

var full = flag.Bool("full", false, "run at full size")

// size returns the number to use in this run.
func size(small, large int) int {
	if *full {
		return large
	}
	return small
}

const (
	// latency is a call's round trip.
	latency = 50 * time.Millisecond
	// patience is how long anything is waited for. It outlasts the outbox's longest backoff.
	patience = 15 * time.Minute
)

// world is a running bot and its Discord.
type world struct {
	*fake.Server
	t      *testing.T
	people int
	// data is the bot's database, and stop ends its process.
	data string
	stop func()
}

// simulate runs test in a new world, and fails it if the bot broke a limit or ignored a 429's wait.
func simulate(t *testing.T, test func(*world)) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)))
		t.Cleanup(func() { time.Sleep(time.Minute) }) // discordgo sleeps as it closes
		w := &world{Server: fake.NewInMemory(t, latency), t: t, data: filepath.Join(t.TempDir(), "games.db")}
		w.EnforceLimits()
		w.stop = w.startBot()
		defer func() { w.stop() }()
		w.WaitReady()
		test(w)
		for _, c := range w.Calls() {
			if c.OverLimit || c.Early {
				t.Fatalf("a call broke a limit: %+v", c)
			}
		}
	})
}

func (w *world) startBot() (stop func()) {
	st, err := store.Open(context.Background(), w.data, bot.Schema(), kv.Options{})
	if err != nil {
		w.t.Fatal(err)
	}
	adapter := discord.New(discord.Config{
		Token: fake.Token, API: w.URL, Dial: w.Dial, Pace: true, Commands: bot.Commands(), Apologies: bot.ErrorReplies(),
	})
	core := bot.New(st, bot.Options{
		Senders:      map[chat.Platform]chat.Sender{chat.Discord: adapter},
		CommandLimit: 240, // as serve has it
	})
	ctx, cancel := context.WithCancel(w.t.Context())
	var running sync.WaitGroup
	running.Go(func() { core.Run(ctx) })
	running.Go(func() {
		if err := adapter.Run(ctx, core); err != nil {
			w.t.Error(err)
		}
	})
	return func() {
		cancel()
		running.Wait()
		if err := st.Close(); err != nil {
			w.t.Error(err)
		}
	}
}

func (w *world) newPerson() *fake.User {
	w.people++
	return w.User(fmt.Sprint("player", w.people))
}

// await returns the message that find comes to report. It may be called from any goroutine.
// How often it looks changes no figure, since a message records when it was written.
func (w *world) await(what string, find func() (fake.Message, bool)) (fake.Message, bool) {
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(latency) {
		if m, ok := find(); ok {
			return m, true
		}
	}
	w.t.Errorf("%s never came", what)
	return fake.Message{}, false
}

// ask runs a command, and returns its answer and how long that took.
func (w *world) ask(who *fake.User, in *fake.Channel, command string, options fake.Options) (fake.Message, time.Duration) {
	asked, i := time.Now(), who.Run(in, command, options)
	m, _ := w.await("the answer to /"+command, func() (fake.Message, bool) {
		if shown := i.Answer().Messages; len(shown) > 0 {
			return shown[0], true
		}
		return fake.Message{}, false
	})
	return m, m.Written.Sub(asked)
}

// waits are times from an action to its result.
type waits []time.Duration

func (ws waits) percentile(p int) time.Duration {
	return slices.Sorted(slices.Values(ws))[(len(ws)*p+99)/100-1]
}

func (ws waits) mean() (sum time.Duration) {
	for _, d := range ws {
		sum += d
	}
	return sum / time.Duration(len(ws))
}

func (ws waits) String() string {
	at := func(p int) time.Duration { return ws.percentile(p).Round(time.Millisecond) }
	return fmt.Sprintf("p50 %v, p99 %v, longest %v, of %d", at(50), at(99), at(100), len(ws))
}

// within reports the waits, and fails the test if the percentile p is over the bound.
func (w *world) within(what string, ws waits, p int, bound time.Duration) {
	w.t.Helper()
	if len(ws) == 0 {
		w.t.Fatalf("%s: nothing was measured", what)
	}
	w.t.Logf("%s: %v", what, ws)
	if got := ws.percentile(p); got > bound {
		w.t.Errorf("%s: p%d is %v, over %v", what, p, got, bound)
	}
}
