package conversations

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/engine"
	"mancalabot/engine/puzzle"
)

func TestRatedPuzzlesRunToTheirEndAndCountOnce(t *testing.T) {
	const room = "private-aylin"
	s, heading := newCore(t), regexp.MustCompile(`rated puzzle (\d+)`)
	game, long := engine.Games()[0], 0
	for streak := 1; streak <= 12; streak++ {
		s.Wait(time.Minute)
		s.Say("aylin", room, "/puzzle next")
		found := heading.FindStringSubmatch(s.last(room).Text)
		if found == nil {
			t.Fatalf("no puzzle was set: %s", s.last(room).Text)
		}
		number, _ := strconv.Atoi(found[1])
		p, _ := puzzle.Rated.Get(game, number)
		for played, step := range p.Line.Rewind(p.Asked).Traces(0) {
			if step.Before.Turn() != engine.South {
				continue
			}
			if played > 0 {
				long++
				s.wantLast(room, "only one move is sure")
			}
			on := s.last(room)
			for range 2 { // a double tap
				s.Wait(5 * time.Second)
				s.Press("aylin", on, on.Buttons()[step.Move].Data)
			}
		}
		s.wantLast(room, "Solved!")
		s.wantLast(room, "💡")
		s.wantLast(room, fmt.Sprintf("streak %d ", streak))
	}
	if long == 0 {
		t.Error("no puzzle had a second move")
	}
}

func TestAnOpenPuzzleOfFormat2IsStillRatedThoughRetired(t *testing.T) {
	if p, _ := puzzle.Rated.Get(engine.Games()[0], 56); !p.Retired {
		t.Fatal("puzzle 56 is not retired")
	}
	coreOn(t, storedFile(2, ".db.gz")).Play(`
		restart
		in private
		jan: /puzzle next
		see rated puzzle 56
		see 1175 · streak 1
		jan presses F
		see Solved!
		see streak 2`)
}

func TestForgedPuzzleButtonsAreRefused(t *testing.T) {
	s := newCore(t)
	for _, data := range []string{
		"puzzle:0:0:", "puzzle:0:0:chess:1:a", "puzzle:0:0:mangala:-1:a", "puzzle:0:0:mangala:1:", "puzzle:0:0:mangala:1:A",
		"puzzle:0:0:mangala+nothing:1:a", "puzzle:0:0:../puzzles/oware:1:a",
		"rated:0:0:chess", "next:0:0:", "solve:0:0:", "solve:0:0:chess:1:0:a", "solve:0:0:mangala:0:0:a",
		"solve:0:0:mangala:999999:0:a", "solve:0:0:mangala:5:1:a", "solve:0:0:mangala:274:1:a",
		"line:0:0:", "line:0:0:weekly:mangala:1:1", "line:0:0:daily:chess:1:1", "line:0:0:daily:mangala:0:1", "line:0:0:daily:mangala:1:99",
	} {
		if got := s.Press("aylin", bottest.Message{Room: "club"}, data).Notice(); !strings.Contains(got, "not one that I made") {
			t.Errorf("%q got %q", data, got)
		}
	}
}
