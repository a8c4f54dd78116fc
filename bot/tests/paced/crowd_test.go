package paced

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/chat/backoff"
)

// These are tests even at full size, since testing/synctest cannot run a benchmark.
var full = flag.Bool("full", false, "run at the sizes of docs/performance.md")

func size[T any](small, large T) T {
	if *full {
		return large
	}
	return small
}

// patience is how long anything is waited for. It outlasts the outbox's longest back-off.
const patience = 15 * time.Minute

// crowd is people who use a live bot, many at once.
type crowd struct {
	*bottest.Rig
	platform
	people, groups atomic.Int64

	mu     sync.Mutex
	random *rand.Rand
}

// simulate runs a test on a simulated clock, with a bot that has yet to start.
func simulate(t *testing.T, test func(*crowd)) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(bottest.Epoch))
		c := &crowd{Rig: bottest.NewLive(t), random: rand.New(rand.NewPCG(1, 2))}
		c.Options.CommandLimit = 240 // the default of the serve command
		test(c)
	})
}

// newPerson returns a name that is part of no other.
func (c *crowd) newPerson() string { return fmt.Sprintf("player%05d", c.people.Add(1)) }

func (c *crowd) newGroup() string { return fmt.Sprint("group", c.groups.Add(1)) }

func (c *crowd) intN(n int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.random.IntN(n)
}

func (c *crowd) upTo(d time.Duration) time.Duration {
	return time.Duration(c.intN(int(d/time.Microsecond))) * time.Microsecond
}

// await returns the newest message that fits, once one is showing.
func (c *crowd) await(room, what string, fits func(bottest.Message) bool) bottest.Message {
	c.T.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for {
		screen := c.Screen(room)
		if m := bottest.Newest(screen, fits); m.ID != "" {
			return m
		}
		if !c.awaitChange(ctx, room, screen) {
			c.T.Fatalf("no %s after %v in %s, which shows:\n%v", what, patience, room, screen)
		}
	}
}

// says ignores case, since a name may be shown as a username.
func says(text string) func(bottest.Message) bool {
	return func(m bottest.Message) bool { return strings.Contains(strings.ToLower(m.Text), strings.ToLower(text)) }
}

func hasButton(label string) func(bottest.Message) bool {
	return func(m bottest.Message) bool { _, ok := m.Button(label); return ok }
}

func (c *crowd) tap(who string, on bottest.Message, label string) (awaitToast func() string) {
	b, ok := on.Button(label)
	if !ok {
		c.T.Fatalf("no button %q in:\n%s", label, on)
	}
	return c.press(who, on, b.Data)
}

// ask sends a command, and returns how long its reply took.
func (c *crowd) ask(who, room, command string) time.Duration {
	asked := time.Now()
	return c.request(who, room, command)().Sub(asked)
}

// within reports some waits, and fails the test if their percentile p is over the bound.
func (c *crowd) within(bound time.Duration, p int, what string, took ...time.Duration) {
	c.T.Helper()
	if len(took) == 0 {
		c.T.Fatalf("%s: nothing was measured", what)
	}
	c.T.Logf("%s: %v", what, waits(took))
	if got := waits(took).percentile(p); got > bound {
		c.T.Errorf("%s: p%d is %v, over %v", what, p, got, bound)
	}
}

// wantAllowanceUsed requires that the bot makes nearly all the calls that it may while wait runs.
func (c *crowd) wantAllowanceUsed(wait func()) {
	c.T.Helper()
	began, before := time.Now(), c.allowanceUsed()
	wait()
	used := 100 * (c.allowanceUsed() - before) / time.Since(began).Seconds()
	if c.T.Logf("%.1f%% of the allowance was used", used); used < 95 {
		c.T.Error("that is under 95%")
	}
}

// rest lets every chat's limits recover from the setting up.
func rest() { time.Sleep(2 * time.Minute) }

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

// every calls do at each interval, in the background.
func every(interval time.Duration, do func()) (stop func()) {
	return background(func(ctx context.Context) {
		for backoff.Sleep(ctx, interval) {
			do()
		}
	})
}

// together calls f n times at once, and returns the results.
func together[T any](n int, f func(i int) T) []T {
	results := make([]T, n)
	var running sync.WaitGroup
	for i := range n {
		running.Go(func() { results[i] = f(i) })
	}
	running.Wait()
	return results
}

// waits are times from an action to its result.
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

func (ws waits) String() string {
	at := func(p int) time.Duration { return ws.percentile(p).Round(time.Millisecond) }
	if len(ws) == 1 {
		return at(100).String()
	}
	return fmt.Sprintf("p50 %v, p99 %v, longest %v, of %d", at(50), at(99), at(100), len(ws))
}
