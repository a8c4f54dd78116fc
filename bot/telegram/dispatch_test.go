package telegram

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
)

// simulated runs a test in which the adapter's waits pass on a simulated clock.
func simulated(t *testing.T, opts fake.Options, test func(*testing.T, *rig)) {
	opts.InMemory = true
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, opts, Config{})
		r.sleep = backoff.Sleep
		test(t, r)
	})
}

// wantAfter checks, once d has passed, what has been handled and how many updates are unconfirmed.
func (r *rig) wantAfter(d time.Duration, handled string, pending int) {
	r.t.Helper()
	time.Sleep(d)
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	if got := texts(r.events); got != handled || r.tg.Pending() != pending {
		r.t.Errorf("handled %q with %d pending, want %q with %d", got, r.tg.Pending(), handled, pending)
	}
}

// slowly takes five seconds over /slow, and over "/slow stored", which it stores first.
func slowly(_ context.Context, ev chat.Event) (chat.Answer, error) {
	if ev.Text == "/slow stored" {
		ev.Stored()
	}
	if strings.HasPrefix(ev.Text, "/slow") {
		time.Sleep(5 * time.Second)
	}
	return chat.Answer{}, nil
}

func TestAnUnstoredEventHoldsOnlyItsChatAndIsNotConfirmed(t *testing.T) {
	simulated(t, fake.Options{}, func(_ *testing.T, r *rig) {
		r.start(slowly)
		r.aylin.Say(r.club, "/slow")
		r.wantAfter(0, "", 1)
		r.bora.Say(r.club, "/next")
		r.bora.Say(r.bora.Private(), "other")
		r.wantAfter(repeatGap, "other", 3)
		r.wantAfter(5*time.Second, "other|/slow|/next", 0)
	})
}

func TestAStoredEventHoldsNothing(t *testing.T) {
	simulated(t, fake.Options{}, func(_ *testing.T, r *rig) {
		r.start(slowly)
		r.aylin.Say(r.club, "/slow stored")
		r.wantAfter(0, "", 0)
		r.bora.Say(r.club, "/next")
		r.wantAfter(0, "/next", 0)
		r.wantAfter(5*time.Second, "/next|/slow stored", 0)
	})
}

func TestStoppingLeavesAFailingEventAndItsSuccessorsUnconfirmed(t *testing.T) {
	simulated(t, fake.Options{}, func(t *testing.T, r *rig) {
		for _, text := range []string{"/1", "/2", "/3"} {
			r.aylin.Say(r.club, text)
		}
		r.start(func(_ context.Context, ev chat.Event) (chat.Answer, error) {
			if ev.Text == "/2" {
				return chat.Answer{}, errors.New("disk full")
			}
			return chat.Answer{}, nil
		})
		r.wantAfter(0, "/1", 3)
		if err := r.stop(); err != nil {
			t.Error(err)
		}
		r.wantAfter(0, "/1", 2)
	})
}

func checkingAdmins(ctx context.Context, ev chat.Event) (chat.Answer, error) {
	if strings.HasPrefix(ev.Text, "/set") {
		_, _ = ev.IsAdmin(ctx)
	}
	return chat.Answer{}, nil
}

func TestAHangingAdminCheckHoldsOnlyLaterChecks(t *testing.T) {
	simulated(t, fake.Options{}, func(t *testing.T, r *rig) {
		r.tg.Fail("getChatMember", fake.Hang(nil))
		r.aylin.Say(r.club, "/set1")
		r.bora.Say(r.club, "/move")
		r.start(checkingAdmins).wantAfter(0, "/move", 0)
		r.aylin.Say(r.club, "/set2")
		r.wantAfter(ownOrderWait, "/move", 0)
		r.bora.Say(r.club, "/set3")
		r.wantAfter(0, "/move", 0)
		r.wantAfter(adminTimeout, "/move|/set1|/set2|/set3", 0)
		if got := r.tg.Calls("getChatMember"); got != 2 {
			t.Errorf("%d checks, want one for each person", got)
		}
	})
}

func TestAPersonsEventsKeepTheirOrderThroughAQuickCheck(t *testing.T) {
	simulated(t, fake.Options{Delay: func() time.Duration { return 50 * time.Millisecond }}, func(_ *testing.T, r *rig) {
		r.aylin.Say(r.club, "/settings")
		r.aylin.Say(r.club, "/challenge")
		r.start(checkingAdmins).wantAfter(time.Second, "/settings|/challenge", 0)
	})
}

func TestAnAdminCheckIsKeptBrieflyUnlessItFailed(t *testing.T) {
	r := running(t)
	r.aylin.Say(r.club, "/settings")
	ev := r.take()[0]
	r.tg.Fail("getChatMember", fake.ServerError())
	if _, err := ev.IsAdmin(t.Context()); err == nil {
		t.Error("a failed check gave an answer")
	}
	before := isAdmin(t, ev)
	r.club.Promote(r.aylin)
	cached := isAdmin(t, ev)
	r.advance(adminLife)
	if after, calls := isAdmin(t, ev), r.tg.Calls("getChatMember"); before || cached || !after || calls != 3 {
		t.Errorf("got %v, %v and %v in %d calls", before, cached, after, calls)
	}
}

// postAndStop leaves a board in the club, and no adapter running.
func (r *rig) postAndStop() fake.Message {
	m := r.start(nil).post(r.club, board)
	if err := r.stop(); err != nil {
		r.t.Fatal(err)
	}
	time.Sleep(repeatGap)
	return m
}

func TestWhichEventsAreLate(t *testing.T) {
	// p is a press, m a message, and a space a minute. Capitals are late.
	many := strings.Repeat("P", 250)
	for _, want := range []string{
		"PMp pm",
		"ppp ",
		many + strings.Repeat("p", liveTail) + " ",
		many + " m" + strings.ToLower(many),
	} {
		simulated(t, fake.Options{}, func(t *testing.T, r *rig) {
			m := r.postAndStop()
			for _, step := range strings.ToLower(want) {
				switch step {
				case 'p':
					r.aylin.Press(m, "C")
				case 'm':
					r.aylin.Say(r.club, "/board")
				default:
					r.advance(time.Minute)
				}
			}
			var got strings.Builder
			for _, ev := range r.start(nil).take() {
				letter := map[chat.EventKind]string{chat.PressEvent: "p", chat.MessageEvent: "m"}[ev.Kind]
				if ev.Late {
					letter = strings.ToUpper(letter)
				}
				got.WriteString(letter)
			}
			if got.String() != strings.ReplaceAll(want, " ", "") {
				t.Errorf("got %s, want %s", &got, want)
			}
		})
	}
}

func TestALivePressIsAnsweredBeforeLateOnes(t *testing.T) {
	simulated(t, fake.Options{}, func(t *testing.T, r *rig) {
		m := r.postAndStop()
		for range 2 * liveWorkers {
			r.aylin.Press(m, "C")
		}
		r.aylin.Say(r.club, "/board")
		r.advance(time.Minute)
		release := make(chan struct{})
		defer close(release)
		r.tg.Fail("answerCallbackQuery", slices.Repeat([]fake.Failure{fake.Hang(release)}, lateWorkers)...)
		r.start(nil).take()
		synctest.Wait()
		r.bora.Press(m, "C").Answer()
		if got := r.tg.Calls("answerCallbackQuery"); got != lateWorkers+1 {
			t.Errorf("%d answers were begun, want %d", got, lateWorkers+1)
		}
	})
}
