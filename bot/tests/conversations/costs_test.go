package conversations

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/bot/core/throttle"
)

func TestEveryCommandButStudyTakesAHundredWords(t *testing.T) {
	const refusal = "up to 100 words"
	s := newCore(t)
	for _, c := range bot.Declared().Commands {
		for _, words := range []string{strings.Repeat(" x", 101), strings.Repeat(" ﷺ", 26)} {
			s.Say("aylin", "club", "/"+string(c.Name)+words)
			if got := s.last("club").Text; strings.Contains(got, refusal) == (c.Name == "study") {
				t.Errorf("/%s%s: %s", c.Name, words, got)
			}
		}
	}
	s.Say("aylin", "private-aylin", strings.Repeat("why ", 101))
	s.wantLast("private-aylin", refusal)
	s.Say("aylin", "club", "/rules mangala capture"+strings.Repeat(" please", 98))
	s.wantLast("club", "1 or 3")
	s.Say("aylin", "private-aylin", "/study lamlameta"+strings.Repeat(" =", 400))
	s.wantLast("private-aylin", "400 of 400")
}

func TestNoHandlerRunsWhileTheWriterIsHeld(t *testing.T) {
	s := newCore(t)
	s.Play("bora: /challenge @aylin mangala\naylin: /accept")
	s.Stop()
	held, holds, text := false, 0, ""
	s.StoreOptions.OnHold = func() func() {
		held, holds = true, holds+1
		return func() { held = false }
	}
	// Every handler begins by reading the clock.
	s.Options.Now = func() time.Time {
		if held {
			t.Errorf("%s ran with the writer", text)
		}
		return s.Clock.Now()
	}
	s.Start()
	for _, c := range bot.Declared().Commands {
		text = "/" + string(c.Name)
		s.Handle(s.Said("aylin", "club", text))
	}
	if holds == 0 {
		t.Error("nothing was written")
	}
}

// flood hands over n events at once, and returns when each is done or waiting.
func (s core) flood(n int, event func() chat.Event) (wait func()) {
	var all sync.WaitGroup
	for range n {
		ev := event()
		all.Go(func() { s.Handle(ev) })
		synctest.Wait()
	}
	return all.Wait
}

func (s core) count(room, text string) (n int) {
	for _, m := range s.Screen(room) {
		if strings.Contains(m.Text, text) {
			n++
		}
	}
	return n
}

func TestOnePersonsReviewsLeaveRoomForAnothersHint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newCore(t)
		s.Say("bora", "guild-b", "/play mangala")
		for _, text := range []string{"/play mangala", "/move c", "/resign confirm"} {
			s.Say("aylin", "guild", text)
		}
		wait := s.flood(20, func() chat.Event { return s.Said("aylin", "guild", "/review") })
		s.Say("bora", "guild-b", "/hint")
		s.wantLast("guild-b", "💡")
		wait()
		if n := s.count("guild", "too busy"); n != 20-throttle.MaxInHand {
			t.Errorf("%d of her 20 reviews were put off", n)
		}
	})
}

func TestOnePersonsFilesLeaveRoomForAnothers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newCore(t)
		arrived := make(chan struct{})
		file := func(who string) chat.Event {
			ev := s.Said(who, "guild-"+who, "/study")
			ev.Upload = &chat.Upload{Open: func(context.Context) (io.ReadCloser, error) {
				if who == "aylin" {
					<-arrived
				}
				return io.NopCloser(strings.NewReader(uploadedRecord)), nil
			}}
			return ev
		}
		wait := s.flood(80, func() chat.Event { return file("aylin") })
		s.Deliver(file("bora"))
		s.wantLast("guild-bora", uploadOpened)
		close(arrived)
		wait()
		if read, skipped := s.count("guild-aylin", uploadOpened), s.count("guild-aylin", "your other files"); read != throttle.MaxInHand || read+skipped != 80 {
			t.Errorf("%d of her files were read, and %d skipped", read, skipped)
		}
	})
}

func TestOpenTournamentsAreCountedHoweverManyCameSince(t *testing.T) {
	s := newCore(t)
	for i := range 9 {
		s.Say("aylin", fmt.Sprint("club", i), "/tournament new kalah")
	}
	s.Say("aylin", "club0", "/tournament join")
	for range 30 {
		s.Say("aylin", "cafe", "/tournament new kalah")
		s.Say("aylin", "cafe", "/tournament cancel confirm")
	}
	s.Say("aylin", "tenth", "/tournament new kalah")
	s.wantLast("tenth", "Kalah")
	s.Say("aylin", "eleventh", "/tournament new kalah")
	s.wantLast("eleventh", "10")
	s.Say("aylin", "private-aylin", "/settings away 2d")
	s.wantLast("private-aylin", "tournament")
}

func TestWhatEndsWithoutAMoveLeavesNothing(t *testing.T) {
	s := newCore(t)
	for _, step := range []string{
		"aylin /play", "aylin /abort", "aylin /play second", "aylin /resign confirm", "aylin /invite", "aylin /cancel",
		"aylin /challenge @bora kalah", "bora /accept", "bora /resign confirm", "aylin /challenge @bora oware", "bora /decline",
		"aylin /tournament new kalah", "aylin /tournament join", "bora /tournament join", "aylin /tournament start", "aylin /tournament cancel confirm",
	} {
		who, text, _ := strings.Cut(step, " ")
		s.Say(who, "club", text)
	}
	s.Wait(7 * 24 * time.Hour)
	s.Check()
	dump := s.Dump()
	for _, bucket := range []string{"games", "tournaments", "boards", "jobs", "outbox"} {
		if strings.Contains(dump, `"bucket":"`+bucket+`"`) || !strings.Contains(dump, `"bucket":"events"`) {
			t.Fatalf("%s are left:\n%s", bucket, dump)
		}
	}
}
