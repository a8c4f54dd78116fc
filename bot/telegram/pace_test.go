package telegram

import (
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

func TestRetryAfterIsHonouredWithoutPacing(t *testing.T) {
	r := running(t)
	r.tg.Fail("sendMessage", fake.TooManyRequests(40))
	for _, want := range []time.Duration{40 * time.Second, 20 * time.Second} {
		if e := wantFault(t, r.try(r.club, board), chat.Throttled); e.RetryAfter != want {
			t.Errorf("retry after %v, want %v", e.RetryAfter, want)
		}
		_ = wantFault(t, r.Delete(t.Context(), placeOf(r.club), "1"), chat.Throttled)
		r.post(r.tg.Group("Other"), board)
		r.advance(20 * time.Second)
	}
	r.post(r.club, board)
	if got := r.tg.Calls("sendMessage"); got != 4 {
		t.Errorf("%d calls, want 4", got)
	}
}

func TestAPacedGroupNeverMeetsTelegramsLimitNorStalls(t *testing.T) {
	r := newRig(t, fake.Options{RateLimits: true}, Config{Pace: true}).start(nil)
	const sends = 25
	for sent := 0; sent < sends; {
		if err := r.try(r.club, board); err != nil {
			wait := wantFault(t, err, chat.Throttled).RetryAfter
			if wait > 4*time.Second {
				t.Fatalf("call %d must wait %v", sent+1, wait)
			}
			r.advance(wait)
		} else {
			sent++
		}
	}
	if calls, took := r.tg.Calls("sendMessage"), time.Duration(r.elapsed.Load()); calls != sends || took > 75*time.Second {
		t.Errorf("%d calls in %v", calls, took)
	}
}

func TestPacingLimits(t *testing.T) {
	for name, tt := range map[string]struct {
		chat func(i int) chat.ID
		most int
		span time.Duration
		// percent is the least share of the limit that is used.
		percent time.Duration
	}{
		"overall": {func(i int) chat.ID { return chatID(int64(i)) }, 30, time.Second, 97},
		"group":   {func(int) chat.ID { return chatID(-1) }, 20, time.Minute, 97},
		"inline":  {func(int) chat.ID { return guestID("card") }, 20, time.Minute, 97},
		"private": {func(int) chat.ID { return chatID(1) }, 63, time.Minute, 95},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := newPacer(true, time.Now)
				var times []time.Time
				for len(times) < 200 {
					if err := p.admit(t.Context(), tt.chat(len(times)), writing); err != nil {
						time.Sleep(wantFault(t, err, chat.Throttled).RetryAfter)
					} else {
						times = append(times, time.Now())
					}
				}
				for i, at := range times[tt.most:] {
					if d := at.Sub(times[i]); d < tt.span {
						t.Fatalf("call %d came %v after call %d", i+tt.most, d, i)
					}
				}
				took, least := times[len(times)-1].Sub(times[0]), tt.span*time.Duration(len(times))/time.Duration(tt.most)
				if took > least*100/tt.percent {
					t.Errorf("the calls took %v, and the limit asks for %v", took, least)
				}
			})
		})
	}
}

func TestChatWaitForetellsThePacing(t *testing.T) {
	for _, id := range []chat.ID{chatID(1), chatID(-1)} {
		synctest.Test(t, func(t *testing.T) {
			a, random := New(Config{Pace: true}), rand.New(rand.NewPCG(1, 1))
			for range 200 {
				time.Sleep(time.Duration(random.IntN(8000)) * time.Millisecond)
				n := 1 + random.IntN(25)
				want, two := time.Now().Add(a.ChatWait(id, n)), a.ChatWait(id, 2)
				for range n {
					if wait := a.ChatWait(id, 1); wait > 0 {
						_ = wantFault(t, a.pacer.check(id, writing, true), chat.Throttled)
						time.Sleep(wait)
					}
					if err := a.pacer.check(id, writing, true); err != nil {
						t.Fatal(err)
					}
				}
				if !time.Now().Equal(want) || two > 8*time.Second {
					t.Fatalf("%s: write %d was %v late, and two were to take %v", id, n, time.Since(want), two)
				}
			}
		})
	}
}

func TestA429InThreeChatsAtOnceStopsAll(t *testing.T) {
	r := running(t)
	refuse := func(seconds int) {
		r.tg.Fail("sendMessage", fake.TooManyRequests(seconds))
		_ = wantFault(t, r.try(r.tg.Group("Other"), board), chat.Throttled)
	}
	refuse(60)
	r.advance(2 * time.Second)
	refuse(30)
	refuse(7)
	r.post(r.club, board)
	refuse(30)
	if wait := r.ChatWait(placeOf(r.club).Chat, 1); wait != 7*time.Second || r.CallInterval() != 0 {
		t.Errorf("wait %v, interval %v", wait, r.CallInterval())
	}
	_ = wantFault(t, r.try(r.club, board), chat.Throttled)
	r.advance(7 * time.Second)
	r.post(r.club, board)
}

func TestTypingCostsNoMessageItsTurn(t *testing.T) {
	r := newRig(t, fake.Options{RateLimits: true}, Config{Pace: true}).start(nil)
	topic := r.tg.Forum("Forum").Topic(r.aylin, "Games")
	typeAfter := func(d time.Duration, want int) {
		t.Helper()
		r.advance(d)
		if r.Typing(t.Context(), placeOf(topic)); topic.Typed() != want {
			t.Fatalf("typed %d times, want %d", topic.Typed(), want)
		}
	}
	typeAfter(0, 1)
	typeAfter(0, 1)
	for range chatBurst {
		r.post(topic, board)
	}
	typeAfter(typingInterval, 1) // the chat has no room for a message

	r.tg.Fail("sendChatAction", fake.TooManyRequests(30))
	typeAfter(time.Second, 1)
	r.post(topic, board)
	typeAfter(29*time.Second, 1)
	typeAfter(time.Second, 2)
}
