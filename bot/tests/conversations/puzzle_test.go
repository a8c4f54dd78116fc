package conversations

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/puzzle"
)

func TestRatedPuzzlesRunToTheirEndAndCountOnce(t *testing.T) {
	const room = "private-aylin"
	s, heading := newCoreStage(t), regexp.MustCompile(`rated puzzle (\d+)`)
	game, long := engine.Games()[0], 0
	for streak := 1; streak <= 12; streak++ {
		s.wait(time.Minute)
		s.say("aylin", room, "/puzzle next")
		found := heading.FindStringSubmatch(s.lastSaid(room))
		if found == nil {
			t.Fatalf("no puzzle was set: %s", s.lastSaid(room))
		}
		number, _ := strconv.Atoi(found[1])
		p, _ := puzzle.RatedOf(game, number)
		for played, step := range p.Solution.Traces(0) {
			if step.Before.Turn() != engine.South {
				continue
			}
			if played > 0 {
				long++
				s.wantLast(room, "Find the only move")
			}
			screen := s.screen(room)
			on := screen[len(screen)-1]
			for range 2 { // a double tap
				s.wait(5 * time.Second)
				s.press("aylin", room, on, on.buttons[step.Move])
			}
		}
		s.wantLast(room, "Solved!")
		s.wantLast(room, fmt.Sprintf("streak %d ", streak))
	}
	if long == 0 {
		t.Error("no puzzle had a second move")
	}
}

func TestForgedRatedPuzzleButtonsAreRefused(t *testing.T) {
	s := newCoreStage(t)
	for _, data := range []string{
		"rated:0:0:chess", "next:0:0:", "solve:0:0:", "solve:0:0:chess:1:0:a", "solve:0:0:mangala:0:0:a",
		"solve:0:0:mangala:999999:0:a", "solve:0:0:mangala:5:1:a", "solve:0:0:mangala:274:1:a",
	} {
		if got := s.press("aylin", "club", shown{}, chat.Button{Data: data}); !strings.Contains(got, "not one that I made") {
			t.Errorf("%q got %q", data, got)
		}
	}
}
