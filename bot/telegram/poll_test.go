package telegram

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

func TestABadTokenGetsOneClearLine(t *testing.T) {
	for _, token := range []string{"4242:not-the-one", "pasted with spaces"} {
		r := newRig(t, fake.Options{}, Config{Token: token})
		err := r.Run(t.Context(), nil)
		if err == nil || !strings.Contains(err.Error(), "@BotFather") || strings.Contains(err.Error(), token) || r.logs() != "" {
			t.Errorf("%q: got %v, log %q", token, err, r.logs())
		}
	}
}

func TestARevokedTokenEndsRun(t *testing.T) {
	r := newRig(t, fake.Options{}, Config{})
	result := make(chan error)
	go func() { result <- r.Run(t.Context(), nil) }()
	r.tg.WaitCalls("getUpdates", 1)
	r.tg.Revoke()
	if err := <-result; !errors.Is(err, errToken) || r.Connected() {
		t.Errorf("got %v, connected %v", err, r.Connected())
	}
}

func TestPollingRetriesThroughOutages(t *testing.T) {
	r := newRig(t, fake.Options{}, Config{})
	r.tg.Fail("getMe", fake.BadGateway())
	release := make(chan struct{})
	r.tg.Fail("getUpdates", fake.LostReply(), fake.ServerError(), fake.TooManyRequests(90), fake.Hang(release))
	r.aylin.Say(r.club, "/board")
	r.start(nil).tg.WaitCalls("getUpdates", 4)
	if r.Connected() {
		t.Error("connected during the outage")
	}
	close(release)
	if got := texts(r.take()); got != "/board" || !r.Connected() {
		t.Errorf("got %q, connected %v", got, r.Connected())
	}
	if want := []time.Duration{firstWait, firstWait, 2 * firstWait, 90 * time.Second, 8 * firstWait}; !slices.Equal(r.waits, want) {
		t.Errorf("waited %v, want %v", r.waits, want)
	}
	r.wantLogged("HTTP 502", "reconnected")
}

func TestConflictsAreExplained(t *testing.T) {
	r := running(t)
	r.tg.Wait("a poll to be interrupted", func() bool {
		r.tg.Interrupt()
		return r.tg.Calls("getUpdates") > 2
	})
	r.tg.SetWebhook(true)
	r.tg.WaitCalls("getUpdates", r.tg.Calls("getUpdates")+2)
	r.tg.SetWebhook(false)
	r.aylin.Say(r.club, "/board")
	if got := texts(r.take()); got != "/board" {
		t.Errorf("got %q", got)
	}
	r.wantLogged("another process is polling", "deleteWebhook")
}

func TestAFailedEventIsRepeatedInOrderAndNoOtherIs(t *testing.T) {
	r := newRig(t, fake.Options{}, Config{})
	r.aylin.Say(r.club, "/1")
	r.aylin.Say(r.club, "/2")
	r.bora.Say(r.bora.Private(), "other")
	r.aylin.Say(r.club, "/3")
	var tries []chat.EventID
	r.start(func(_ context.Context, ev chat.Event) (chat.Answer, error) {
		if ev.Text != "/2" {
			return chat.Answer{}, nil
		}
		if tries = append(tries, ev.ID); r.tg.Pending() < 3 {
			t.Errorf("%d updates pending, want at least 3", r.tg.Pending())
		}
		if len(tries) < 3 {
			return chat.Answer{}, errors.New("disk full")
		}
		return chat.Answer{}, nil
	})
	if got := texts(r.take()); strings.Replace(got+"|", "other|", "", 1) != "/1|/2|/3|" || !strings.Contains(got, "other") {
		t.Errorf("got %q", got)
	}
	if len(slices.Compact(tries)) != 1 {
		t.Errorf("the id changed between tries: %v", tries)
	}
}

func TestIDsThatRestartLowerAreNewEvents(t *testing.T) {
	r := newRig(t, fake.Options{}, Config{})
	r.tg.RestartIDs(7)
	r.start(nil)
	seen := map[chat.EventID]bool{}
	for _, id := range []int64{7, 900, 7} {
		r.tg.RestartIDs(id)
		r.aylin.Say(r.club, "/board")
		for _, ev := range r.take() {
			seen[ev.ID] = true
		}
	}
	if len(seen) != 3 {
		t.Errorf("got ids %v, want three", seen)
	}
}

func TestAPanicOrAnUnreadableUpdateCostsOneEvent(t *testing.T) {
	r := newRig(t, fake.Options{}, Config{})
	r.aylin.Say(r.club, "/secret")
	r.tg.Push("message", `{"message_id":"one","text":"/secret"}`)
	r.tg.Push("callback_query", `[]`)
	r.aylin.Say(r.club, "/board")
	r.start(func(_ context.Context, ev chat.Event) (chat.Answer, error) {
		if ev.Text == "/secret" {
			panic(ev.Text)
		}
		return chat.Answer{}, nil
	})
	if got := texts(r.take()); got != "/board" || strings.Contains(r.logs(), "secret") {
		t.Errorf("got %q, log:\n%s", got, r.logs())
	}
	r.wantLogged("after a panic", "cannot be read")
}

func TestStoppingFinishesAndConfirmsFetchedEvents(t *testing.T) {
	r := newRig(t, fake.Options{}, Config{})
	r.aylin.Say(r.club, "/board")
	ctx, stop := context.WithCancel(t.Context())
	err := r.Run(ctx, handlerFunc(func(ctx context.Context, ev chat.Event) (chat.Answer, error) {
		stop()
		_, err := r.Send(ctx, ev.Place, board)
		return chat.Answer{}, err
	}))
	if err != nil || r.tg.Pending() != 0 || r.club.Last().Text != "board" {
		t.Errorf("got %v with %d pending:\n%s", err, r.tg.Pending(), r.club.Transcript())
	}
}

func TestEveryPressIsAnswered(t *testing.T) {
	var failed atomic.Bool
	r := newRig(t, fake.Options{}, Config{}).start(func(_ context.Context, ev chat.Event) (chat.Answer, error) {
		switch {
		case ev.Data == "panic":
			panic("planted")
		case ev.Data == "fail" && !failed.Swap(true):
			return chat.Answer{Notice: plain("fail")}, errors.New("disk full")
		case ev.Data == "long":
			return chat.Answer{Notice: plain(strings.Repeat("🔴", 150))}, nil
		}
		return chat.Answer{Notice: plain(ev.Data)}, nil
	})
	m := r.post(r.club, board)
	r.tg.Fail("answerCallbackQuery", fake.BadGateway())
	for data, want := range map[string]fake.Toast{
		"a < b": {Text: "a < b"},
		"panic": {},
		"fail":  {Text: "fail"},
		"long":  {Text: strings.Repeat("🔴", 99) + "…", Alert: true},
	} {
		if got := r.aylin.PressData(m, data).Answer(); got != want {
			t.Errorf("%s: got %+v, want %+v", data, got, want)
		}
	}
}

func TestASlowAnswerDelaysNothingElse(t *testing.T) {
	r := running(t)
	release := make(chan struct{})
	defer close(release)
	r.tg.Fail("answerCallbackQuery", fake.Hang(release))
	m := r.post(r.club, board)
	r.aylin.Press(m, "C")
	r.tg.WaitCalls("answerCallbackQuery", 1)
	r.bora.Press(m, "C").Answer()
	if got := len(r.take()); got != 2 {
		t.Errorf("got %d events", got)
	}
}

func TestAnOutageLastsUntilItsBacklogIsHandled(t *testing.T) {
	const backlog = 2*maxBatch + 1
	r := newRig(t, fake.Options{}, Config{})
	for range backlog {
		r.aylin.Say(r.club, "/board")
	}
	var handled atomic.Int32
	r.start(func(context.Context, chat.Event) (chat.Answer, error) {
		if _, ongoing := r.Outage(); !ongoing {
			t.Errorf("the outage ended after %d of %d updates", handled.Load(), backlog)
		}
		handled.Add(1)
		r.advance(time.Second)
		return chat.Answer{}, nil
	})
	if !r.CatchUp(t.Context()) || handled.Load() != backlog {
		t.Errorf("caught up after %d of %d updates", handled.Load(), backlog)
	}
	if total, ongoing := r.Outage(); ongoing || total != backlog*time.Second {
		t.Errorf("the outage is %v, and goes on: %v", total, ongoing)
	}
}
