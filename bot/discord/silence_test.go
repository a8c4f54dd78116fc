package discord

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/memnet"
)

// overTLS runs a test on a simulated clock, with an adapter that is connected over TLS and HTTP/2.
func overTLS(t *testing.T, test func(*rig, *memnet.Front)) {
	synctest.Test(t, func(t *testing.T) {
		s, listener := fake.NewInMemory(t, 0), memnet.Listen()
		front := memnet.NewFront(t, listener, s.Handler())
		r := rigOn(t, s, Config{API: front.URL, Dial: listener.Dial, Pace: true})
		r.adapter.rest.route.TLSClientConfig = front.Trust()
		r.start(echo)
		r.answers(r.general)
		time.Sleep(2 * time.Minute)
		r.answers(r.general)
		test(r, front)
	})
}

// health is what an adapter claims.
type health struct{ Connected, Outage bool }

var up, down = health{Connected: true}, health{Outage: true}

func (r *rig) health() health {
	synctest.Wait()
	_, ongoing := r.adapter.Outage()
	return health{r.adapter.Connected(), ongoing}
}

// becomes requires the adapter's health to be want before limit has passed.
func (r *rig) becomes(want health, limit time.Duration) {
	r.t.Helper()
	began := time.Now()
	for ; r.health() != want; time.Sleep(100 * time.Millisecond) {
		if time.Since(began) > limit {
			r.t.Fatalf("after %v the adapter claims %+v, want %+v:\n%s", limit, r.health(), want, &r.log)
		}
	}
	r.t.Logf("%+v after %v", want, time.Since(began))
}

func TestSilentConnectionIsReplaced(t *testing.T) {
	for name, c := range map[string]struct {
		silenced     []memnet.Traffic
		noticeWithin time.Duration
	}{
		"calls":   {[]memnet.Traffic{memnet.Calls}, 10 * time.Second},
		"gateway": {[]memnet.Traffic{memnet.WebSockets}, maxDeaf},
		"both":    {[]memnet.Traffic{memnet.Calls, memnet.WebSockets}, maxDeaf},
	} {
		t.Run(name, func(t *testing.T) {
			overTLS(t, func(r *rig, front *memnet.Front) {
				before, _ := r.adapter.Outage()
				began := time.Now()
				front.Silence(c.silenced...)
				r.aylin.Run(r.general, "board", nil)
				r.becomes(down, c.noticeWithin)
				r.becomes(up, time.Minute-time.Since(began))
				// Until a call is overdue, nothing tells it from a slow one.
				if after, _ := r.adapter.Outage(); after-before < time.Since(began)-answerWithin-probeTimeout-time.Second {
					r.t.Errorf("an outage of %v was counted as %v", time.Since(began), after-before)
				}
				r.answers(r.Channel())
				equal(r.t, r.Stats().Identifies, 1)
			})
		})
	}
}

func TestLongSilenceIsAnOutageThroughout(t *testing.T) {
	for name, silenced := range map[string][]memnet.Traffic{"calls": {memnet.Calls}, "both": {memnet.Calls, memnet.WebSockets}} {
		t.Run(name, func(t *testing.T) {
			overTLS(t, func(r *rig, front *memnet.Front) {
				front.SilenceNew(true)
				front.Silence(silenced...)
				r.aylin.Run(r.general, "board", nil)
				r.becomes(down, maxDeaf)
				for range 60 {
					time.Sleep(10 * time.Second)
					equal(r.t, r.health(), down)
				}
				front.SilenceNew(false)
				r.becomes(up, time.Minute)
				r.answers(r.Channel())
			})
		})
	}
}

func TestServerErrorsAreAnOutageOnlyIfTheyLast(t *testing.T) {
	overTLS(t, func(r *rig, _ *memnet.Front) {
		before, _ := r.adapter.Outage()
		for _, f := range []fake.Failure{{Status: http.StatusBadGateway}, {LoseReply: true}} {
			r.Fail(f)
			equal(r.t, transient(r.try(r.general, board)), true)
			time.Sleep(time.Minute)
		}
		after, _ := r.adapter.Outage()
		equal(r.t, after, before)

		r.SetTrouble(fake.Trouble{Failed: 1})
		r.aylin.Run(r.general, "board", nil)
		r.becomes(down, time.Second)
		r.SetTrouble()
		r.becomes(up, probeGap)
	})
}
