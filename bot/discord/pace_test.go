package discord

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
)

const latency = 50 * time.Millisecond

// paced runs a test with pacing on, on a simulated clock, and fails it if a call breaks a limit.
func paced(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC))) // ids hold no date before 2015
		t.Cleanup(func() { time.Sleep(time.Minute) })                        // discordgo sleeps as it closes
		s := fake.NewInMemory(t, latency)
		s.EnforceLimits()
		r := rigOn(t, s, Config{API: s.URL, Dial: s.Dial, Pace: true})
		test(r)
		for _, c := range r.Calls() {
			if c.OverLimit || c.Early {
				t.Fatalf("a call broke a limit: %+v", c)
			}
		}
	})
}

func (r *rig) throttled(c *fake.Channel, want time.Duration) {
	r.t.Helper()
	equal(r.t, failure(r.t, r.try(c, board), chat.Throttled).RetryAfter, want)
}

func TestChatWaitFollowsTheHeaders(t *testing.T) {
	paced(t, func(r *rig) {
		wait := func(n int) time.Duration { return r.adapter.ChatWait(place(r.general).Chat, n) }
		for range 4 {
			r.send(r.adapter, board)
		}
		reset := 5*time.Second - 3*latency
		equal(r.t, []time.Duration{wait(1), wait(2), wait(6), wait(7)}, []time.Duration{0, reset, reset, reset + 5*time.Second})
		r.send(r.adapter, board)
		r.throttled(r.general, reset-latency)
		equal(r.t, r.adapter.ChatWait(place(r.Channel()).Chat, 1), 0)
		time.Sleep(wait(1))
		r.send(r.adapter, board)
	})
}

func TestLostRepliesCountAgainstTheBucket(t *testing.T) {
	paced(t, func(r *rig) {
		r.send(r.adapter, board)
		for _, lost := range []int{4, 5} { // the rest of one window, and the whole of the next
			r.Fail(fake.Failure{LoseReply: true, Times: lost})
			for range lost {
				_ = failure(r.t, r.try(r.general, board), chat.Transient)
			}
			r.throttled(r.general, 5*time.Second-4*latency)
			time.Sleep(5 * time.Second)
		}
	})
}

func TestGlobalRefusalStopsEveryChannel(t *testing.T) {
	paced(t, func(r *rig) {
		r.Fail(fake.Failure{Status: http.StatusTooManyRequests, Global: true, RetryAfter: time.Minute})
		r.throttled(r.Channel(), time.Minute)
		r.throttled(r.Channel(), time.Minute)
		equal(r.t, r.adapter.ChatWait(place(r.general).Chat, 1), time.Minute)
		equal(r.t, len(r.Calls()), 1)
		time.Sleep(time.Minute)
		r.send(r.adapter, board)
	})
}

func TestAllowanceIsUsedButNeverExceeded(t *testing.T) {
	for name, c := range map[string]struct {
		to     func(r *rig, n int) chat.Place
		spaced bool // the caller leaves CallInterval between its calls
	}{
		"spaced":      {func(r *rig, _ int) chat.Place { return place(r.Channel()) }, true},
		"all at once": {func(r *rig, _ int) chat.Place { return place(r.Channel()) }, false},
		"with DMs to open": {func(r *rig, n int) chat.Place {
			if n%10 > 0 {
				return place(r.Channel())
			}
			return chat.Place{Chat: chat.Discord.User(r.User(fmt.Sprint("user", n)).ID).Direct()}
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			paced(t, func(r *rig) {
				const seconds = 4
				var calls sync.WaitGroup
				for n, end := 0, time.Now().Add(seconds*time.Second); time.Now().Before(end); n++ {
					to, gap := c.to(r, n), 5*time.Millisecond
					if c.spaced {
						gap = r.adapter.CallInterval()
					}
					calls.Go(func() { _, _ = r.adapter.Send(r.t.Context(), to, board) })
					time.Sleep(gap)
				}
				if n := len(r.Calls()); n < seconds*fake.GlobalLimit*95/100 {
					r.t.Errorf("only %d calls in %d s", n, seconds)
				}
				calls.Wait()
			})
		})
	}
}

func TestLimitedAnswerWaitsAndIsStillGiven(t *testing.T) {
	paced(t, func(r *rig) {
		r.start(func(context.Context, chat.Event) (chat.Answer, error) { return chat.Answer{}, nil })
		r.send(r.adapter, board)
		r.Fail(fake.Failure{Route: fake.Callback, Status: http.StatusTooManyRequests, RetryAfter: time.Second})
		equal(r.t, r.aylin.Press(r.general.WaitText("board"), "A").Wait().Response, fake.DeferredUpdate)
	})
}

func TestOnlyAnOldReplayIsLate(t *testing.T) {
	paced(t, func(r *rig) {
		r.start(r.handleManually)
		late := func() bool {
			ev := <-r.pending
			ev.answer <- chat.Answer{}
			return ev.Late
		}
		r.Drop()
		r.aylin.Run(r.general, "board", nil)
		equal(r.t, late(), false)

		r.Advance(-4 * time.Second) // the bot's clock is now ahead of Discord's
		synctest.Wait()
		r.aylin.Run(r.general, "board", nil)
		equal(r.t, late(), false)

		synctest.Wait()
		time.Sleep(time.Second) // the reply to that one shows the difference
		r.Drop()
		r.aylin.Run(r.general, "board", nil)
		equal(r.t, late(), false)

		time.Sleep(time.Second)
		r.Drop()
		r.Advance(-10 * time.Second)
		r.aylin.Run(r.general, "board", nil)
		r.Advance(10 * time.Second)
		equal(r.t, late(), true)
	})
}
