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
	"mancalabot/store"
	"mancalabot/store/kv"
	"mancalabot/store/upkeep"
)

func TestEveryCommandButStudyTakesAHundredWords(t *testing.T) {
	const refusal = "up to 100 words"
	s := newCoreStage(t)
	for _, c := range bot.Declared().Commands {
		for _, words := range []string{strings.Repeat(" x", 101), strings.Repeat(" ﷺ", 26)} {
			s.say("aylin", "club", "/"+string(c.Name)+words)
			if got := s.lastSaid("club"); strings.Contains(got, refusal) == (c.Name == "study") {
				t.Errorf("/%s%s: %s", c.Name, words, got)
			}
		}
	}
	s.say("aylin", "private-aylin", strings.Repeat("why ", 101))
	s.wantLast("private-aylin", refusal)
	s.say("aylin", "club", "/rules mangala capture"+strings.Repeat(" please", 98))
	s.wantLast("club", "1 or 3")
	s.say("aylin", "private-aylin", "/study lamlameta"+strings.Repeat(" =", 400))
	s.wantLast("private-aylin", "400 of 400")
}

func TestNoHandlerRunsWhileTheWriterIsHeld(t *testing.T) {
	s := newCoreStage(t)
	s.say("bora", "club", "/challenge @aylin mangala")
	s.say("aylin", "club", "/accept")
	s.stop()
	var held bool
	holds := 0
	st, err := store.Open(t.Context(), s.path, bot.Schema(), kv.Options{OnHold: func() func() {
		held, holds = true, holds+1
		return func() { held = false }
	}})
	must(t, err)
	defer st.Close()
	var text string
	// Every handler begins by reading the clock.
	core := bot.New(st, bot.Options{Senders: map[chat.Platform]chat.Sender{chat.Telegram: s.hall}, Now: func() time.Time {
		if held {
			t.Errorf("%s ran with the writer", text)
		}
		return s.clock.Now()
	}})
	for _, c := range bot.Declared().Commands {
		text = "/" + string(c.Name)
		_, err := core.Handle(t.Context(), s.said("aylin", "club", text))
		must(t, err)
	}
	if holds == 0 {
		t.Error("nothing was written")
	}
}

// flood hands over n events at once, and returns when each is done or waiting.
func (s *coreStage) flood(n int, event func() chat.Event) (wait func()) {
	var all sync.WaitGroup
	for range n {
		ev := event()
		all.Go(func() { _, _ = s.Handle(s.t.Context(), ev) }) // it fails only once the test has ended
		synctest.Wait()
	}
	return all.Wait
}

func (s *coreStage) count(room, text string) (n int) {
	for _, m := range s.screen(room) {
		if strings.Contains(m.text, text) {
			n++
		}
	}
	return n
}

func TestOnePersonsReviewsLeaveRoomForAnothersHint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newCoreStage(t)
		s.say("bora", "guild-b", "/play mangala")
		for _, text := range []string{"/play mangala", "/move c", "/resign confirm"} {
			s.say("aylin", "guild", text)
		}
		wait := s.flood(20, func() chat.Event { return s.said("aylin", "guild", "/review") })
		s.say("bora", "guild-b", "/hint")
		s.wantLast("guild-b", "💡")
		wait()
		if n := s.count("guild", "too busy"); n != 20-throttle.MaxInHand {
			t.Errorf("%d of her 20 reviews were put off", n)
		}
	})
}

func TestOnePersonsFilesLeaveRoomForAnothers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newCoreStage(t)
		arrived := make(chan struct{})
		file := func(who string) chat.Event {
			ev := s.said(who, "guild-"+who, "/study")
			ev.Upload = &chat.Upload{Open: func(context.Context) (io.ReadCloser, error) {
				if who == "aylin" {
					<-arrived
				}
				return io.NopCloser(strings.NewReader(uploadedRecord)), nil
			}}
			return ev
		}
		wait := s.flood(80, func() chat.Event { return file("aylin") })
		s.handle(file("bora"))
		s.wantLast("guild-bora", uploadOpened)
		close(arrived)
		wait()
		if read, skipped := s.count("guild-aylin", uploadOpened), s.count("guild-aylin", "your other files"); read != throttle.MaxInHand || read+skipped != 80 {
			t.Errorf("%d of her files were read, and %d skipped", read, skipped)
		}
	})
}

func TestOpenTournamentsAreCountedHoweverManyCameSince(t *testing.T) {
	s := newCoreStage(t)
	for i := range 9 {
		s.say("aylin", fmt.Sprint("club", i), "/tournament new kalah")
	}
	s.say("aylin", "club0", "/tournament join")
	for range 30 {
		s.say("aylin", "cafe", "/tournament new kalah")
		s.say("aylin", "cafe", "/tournament cancel confirm")
	}
	s.say("aylin", "tenth", "/tournament new kalah")
	s.wantLast("tenth", "Kalah")
	s.say("aylin", "eleventh", "/tournament new kalah")
	s.wantLast("eleventh", "10")
	s.say("aylin", "private-aylin", "/settings away 2d")
	s.wantLast("private-aylin", "tournament")
}

func TestWhatEndsWithoutAMoveLeavesNothing(t *testing.T) {
	s := newCoreStage(t)
	for _, step := range []string{
		"aylin /play", "aylin /abort", "aylin /play second", "aylin /resign confirm", "aylin /invite", "aylin /cancel",
		"aylin /challenge @bora kalah", "bora /accept", "bora /resign confirm", "aylin /challenge @bora oware", "bora /decline",
		"aylin /tournament new kalah", "aylin /tournament join", "bora /tournament join", "aylin /tournament start", "aylin /tournament cancel confirm",
	} {
		who, text, _ := strings.Cut(step, " ")
		s.say(who, "club", text)
	}
	s.wait(7 * 24 * time.Hour)
	s.stop()
	var dump strings.Builder
	must(t, upkeep.Dump(s.path, &bot.Schema().Schema, &dump))
	_, err := kv.Check(context.Background(), s.path, &bot.Schema().Schema, func(err error) { t.Error(err) })
	must(t, err)
	for _, bucket := range []string{"games", "tournaments", "boards", "jobs", "outbox"} {
		if strings.Contains(dump.String(), `"bucket":"`+bucket+`"`) || !strings.Contains(dump.String(), `"bucket":"events"`) {
			t.Fatalf("%s are left:\n%s", bucket, &dump)
		}
	}
}
