package conversations

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/chat"
)

func TestAFailingMoveIsTriedEverLessOften(t *testing.T) {
	s := newCoreStage(t)
	s.say("aylin", "club", "/play")
	_, err := s.Handle(t.Context(), s.said("aylin", "club", "/move c"))
	must(t, err)

	// Every move draws its lot inside the transaction, so this fails the write and nothing else.
	broken, log := true, &strings.Builder{}
	s.Bot = bot.New(s.store, bot.Options{
		Senders: map[chat.Platform]chat.Sender{chat.Telegram: s.hall}, Now: s.clock.Now, Log: slog.New(slog.NewTextHandler(log, nil)),
		Random: func(int) int {
			if broken {
				panic("no luck")
			}
			return 0
		},
	})
	for range 300 {
		s.wait(time.Second)
	}
	// After 0, 1, 3, 7, 15, 31 and 63 seconds, and then once a minute.
	if got := strings.Count(log.String(), "the computer cannot move"); got != 10 {
		t.Errorf("%d attempts in five minutes, want 10", got)
	}
	broken = false
	s.wait(time.Minute)
	s.wantLast("club", "Computer sowed")
}

func TestAnOwnViewShowsTheComputersReply(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newCoreStage(t)
		s.say("aylin", "club", "/play medium")
		s.say("aylin", "club", "/board mine")

		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() { s.Run(ctx) })
		defer running.Wait()
		defer stop()
		synctest.Wait()

		view := s.screen("private-aylin")[0]
		ev := s.event(chat.PressEvent, "aylin", "private-aylin")
		ev.Message, ev.Data = chat.MessageID(view.id), view.buttons[2].Data
		_, err := s.Handle(ctx, ev)
		must(t, err)
		<-time.After(time.Second)
		synctest.Wait()

		if view = s.screen("private-aylin")[0]; !strings.Contains(view.text, "Computer sowed") || len(view.buttons) == 0 {
			t.Errorf("the view leaves her nothing to press:\n%v", view)
		}
	})
}

func TestForgedPuzzleButtonsAreRefused(t *testing.T) {
	s := newCoreStage(t)
	for _, arg := range []string{"", "chess:1:a", "mangala:-1:a", "mangala:1:", "mangala:1:A", "mangala+nothing:1:a", "../puzzles/oware:1:a"} {
		if got := s.press("aylin", "club", shown{}, chat.Button{Data: "puzzle:0:0:" + arg}); !strings.Contains(got, "not one that I made") {
			t.Errorf("%q got %q", arg, got)
		}
	}
}
