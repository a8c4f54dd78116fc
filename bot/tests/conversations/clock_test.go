package conversations

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/upkeep"
)

// runningStage has a bot under Run, whose ticks are how it notices a change to the clock.
type runningStage struct {
	*coreStage
	halt func()
}

func (s *runningStage) run() {
	s.start(map[chat.Platform]chat.Sender{chat.Telegram: s.hall})
	ctx, cancel := context.WithCancel(s.t.Context())
	var running sync.WaitGroup
	running.Go(func() { s.Run(ctx) })
	s.halt = func() { cancel(); running.Wait(); s.stop() }
	synctest.Wait()
}

func (s *runningStage) pass(d time.Duration) {
	for range d / time.Second {
		s.clock.advance(time.Second)
		time.Sleep(time.Second)
		synctest.Wait()
	}
}

func (s *runningStage) send(who, text string) {
	_, err := s.Handle(s.t.Context(), s.said(who, "club", text))
	must(s.t, err)
	synctest.Wait()
}

func (s *runningStage) expect(when string, left time.Duration, nudged match.Reminder) {
	s.t.Helper()
	must(s.t, s.store.View(func(tx *store.Tx) error {
		g, _ := tx.Game(1)
		// The tick in which the clock changed is not charged.
		if got := g.Deadline().Sub(s.clock.Now()); got < left || got > left+2*time.Second || g.LastReminder != nudged {
			s.t.Errorf("%s: %v left and nudge %d, want %v and %d", when, got, g.LastReminder, left, nudged)
		}
		return nil
	}))
}

func TestAWrongClockLeavesDeadlinesAsTheyWere(t *testing.T) {
	jumps := map[string]time.Duration{
		"3 h ahead": 3 * time.Hour, "3 h behind": -3 * time.Hour,
		"1970": time.Unix(0, 0).Sub(newClock().Now()), "a century ahead": 100 * 365 * 24 * time.Hour,
	}
	running := func(s *runningStage, d time.Duration) { s.clock.advance(d) }
	stopped := func(s *runningStage, d time.Duration) {
		s.halt()
		s.clock.advance(d + 20*time.Minute) // a real outage too
		s.run()
	}
	for name, jump := range jumps {
		for how, set := range map[string][2]func(*runningStage, time.Duration){
			"running": {running, running}, "stopped": {stopped, stopped}, "wrong from the start": {stopped, running},
		} {
			t.Run(name+"/"+how, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					s := &runningStage{coreStage: newCoreStage(t)}
					s.say("bora", "club", "/challenge mangala 10m")
					card := s.screen("club")[0]
					s.press("aylin", "club", card, card.buttons[0])
					s.stop()
					s.run()
					defer func() { s.halt() }()

					s.pass(time.Minute)
					set[0](s, jump)
					s.send("bora", "/claim") // before any tick
					s.pass(time.Minute)
					s.expect("while it is wrong", 8*time.Minute, 0)
					s.send("aylin", "/move c")
					s.pass(2 * time.Minute)
					set[1](s, -jump)
					s.pass(time.Second)
					s.expect("once it is right", 8*time.Minute-time.Second, 0)
					s.pass(5*time.Minute + 20*time.Second)
					s.expect("before the reminder", 2*time.Minute+39*time.Second, 0)
					s.pass(15 * time.Second)
					s.expect("after the reminder", 2*time.Minute+24*time.Second, match.Reminded)
				})
			})
		}
	}
}

func TestManyStartsIn1970LeaveTimersRunning(t *testing.T) {
	s := newCoreStage(t)
	s.say("bora", "club", "/challenge mangala 10m")
	card := s.screen("club")[0]
	s.press("aylin", "club", card, card.buttons[0])
	back := time.Unix(0, 0).Sub(s.clock.Now())
	for range 12 {
		s.clock.advance(back)
		s.restart()
		s.wait(-back)
	}
	s.clock.advance(back)
	s.restart()
	s.wait(10 * time.Minute)
	(&runningStage{coreStage: s}).expect("in 1970", 0, match.Flagged)
}

func TestTheConsoleRunsNoOtherPlatformsClocksOrJobs(t *testing.T) {
	s := newCoreStage(t)
	for _, said := range [][3]string{
		{"aylin", "club", "/tournament new kalah knockout 1m"}, {"aylin", "club", "/tournament join"}, {"bora", "club", "/tournament join"},
		{"aylin", "club", "/tournament start"}, {"aylin", "daily", "/settings daily 12:05 UTC"}, {"cem", "private-cem", "/seek oware 1m confirm"},
	} {
		s.say(said[0], said[1], said[2])
	}
	records := func() []string {
		s.stop()
		var dump strings.Builder
		must(t, upkeep.Dump(s.path, &bot.Schema().Schema, &dump))
		return slices.DeleteFunc(strings.Split(dump.String(), "\n"), func(line string) bool { return strings.Contains(line, `"pulse`) })
	}
	before := records()

	s.start(map[chat.Platform]chat.Sender{chat.Console: s.hall})
	for range 20 {
		s.wait(45 * time.Second)
	}
	if diff := cmp.Diff(before, records()); diff != "" {
		t.Errorf("the console changed these:\n%s", diff)
	}

	s.restart()
	(&runningStage{coreStage: s}).expect("after the console", time.Minute, 0)
	if len(s.screen("daily")) != 2 || !strings.Contains(lastText(s, "private-cem"), "lapsed") {
		t.Errorf("the jobs that waited have not run:\n%v\n%v", s.screen("daily"), s.screen("private-cem"))
	}
}
