package conversations

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestAnOperatorCanTurnSeeksOff(t *testing.T) {
	s := newCoreStage(t)
	const room = "private-aylin"
	s.say("aylin", room, "/seek oware confirm")
	card := s.screen(room)[0]
	if got := s.press("bora", "club", card, card.buttons[1]); !strings.Contains(got, "somebody else's") {
		t.Errorf("Bora's press of its Cancel button got %q", got)
	}
	s.seeksOff = true
	s.restart()

	s.say("bora", "cafe", "/seek oware confirm")
	s.wantLast("cafe", "turned off games with strangers")
	if got := s.screen("cafe")[0].String(); !strings.Contains(got, "[Play the computer]") {
		t.Errorf("the computer is not offered: %s", got)
	}
	s.say("bora", "cafe", "/start")
	if got := s.screen("cafe")[1].String(); strings.Contains(got, "Find an opponent") {
		t.Errorf("the home screen offers a seek: %s", got)
	}
	s.wait(time.Minute)
	s.wantLast(room, "has lapsed")
	if got := s.press("aylin", room, card, card.buttons[1]); !strings.Contains(got, "is over") {
		t.Errorf("its Cancel button got %q", got)
	}
}

func TestBlocksAreLimitedAndListedByPage(t *testing.T) {
	const room = "private-aylin"
	s := newCoreStage(t)
	for i := range 101 {
		s.say("aylin", room, fmt.Sprint("/block @rival", i))
	}
	s.wantLast(room, "100 people, which is the limit")
	s.say("aylin", room, "/block")
	listed := map[string]bool{}
	for more := true; more; {
		screen := s.screen(room)
		page := screen[len(screen)-1]
		more = false
		for _, b := range page.buttons {
			if more = b.Label == "More"; more {
				s.press("aylin", room, page, b)
			} else {
				listed[b.Label] = true
			}
		}
	}
	if len(listed) != 100 {
		t.Errorf("the pages offer to unblock %d people, want 100", len(listed))
	}
}
