package conversations

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAFailingMoveIsTriedEverLessOften(t *testing.T) {
	s := newCore(t)
	s.Say("aylin", "club", "/play")
	s.Handle(s.Said("aylin", "club", "/move c"))

	// Every move draws its lot inside the transaction, so this fails the write and nothing else.
	broken, log := true, &strings.Builder{}
	s.Options.Log = slog.New(slog.NewTextHandler(log, nil))
	s.Options.Random = func(int) int {
		if broken {
			panic("no luck")
		}
		return 0
	}
	s.Stop()
	s.Start()
	for range 300 {
		s.Wait(time.Second)
	}
	// After 0, 1, 3, 7, 15, 31 and 63 seconds, and then once a minute.
	if got := strings.Count(log.String(), "the computer cannot move"); got != 10 {
		t.Errorf("%d attempts in five minutes, want 10", got)
	}
	broken = false
	s.Wait(time.Minute)
	s.wantLast("club", "Computer sowed")
}

func TestAnOwnViewShowsTheComputersReply(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newCore(t)
		s.Play("aylin: /play medium\naylin: /board mine")
		s.goLive()
		s.Play("in private\naylin presses C")
		time.Sleep(time.Second)
		synctest.Wait()
		if view := s.Screen("private-aylin")[0]; !strings.Contains(view.Text, "Computer sowed") || len(view.Rows) == 0 {
			t.Errorf("the view leaves her nothing to press:\n%v", view)
		}
	})
}
