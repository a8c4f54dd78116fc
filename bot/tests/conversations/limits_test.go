package conversations

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// lastSaid returns the newest message in the room.
func (s *coreStage) lastSaid(room string) string {
	screen := s.screen(room)
	return screen[len(screen)-1].text
}

func (s *coreStage) wantLast(room, want string) {
	s.t.Helper()
	if got := s.lastSaid(room); !strings.Contains(got, want) {
		s.t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFloodGetsOneWarning(t *testing.T) {
	s := newCoreStage(t)
	s.limit = 6
	s.restart()
	for range 20 {
		s.say("aylin", "club", "/games")
	}
	if n := len(s.screen("club")); n != 7 {
		t.Errorf("%d answers to 20 commands", n)
	}
	s.wantLast("club", "6 commands a minute")
	s.say("bora", "club", "/challenge mangala")
	s.wantLast("club", "Bora challenges")
	s.wait(10 * time.Second)
	s.say("aylin", "club", "/accept")
	s.wantLast("club", "Aylin to move")
}

func TestALongMessageIsRefused(t *testing.T) {
	s := newCoreStage(t)
	s.say("aylin", "club", "/challenge mangala"+strings.Repeat(" ş", 500))
	s.wantLast("club", "up to 1000 characters")
}

func TestGamesAndChallengesAreLimited(t *testing.T) {
	s := newCoreStage(t)
	for i := range 21 {
		s.say("aylin", "club", fmt.Sprintf("/challenge @friend%d mangala", i))
	}
	s.wantLast("club", "20 open challenges")

	// Those sent to Bora leave him his whole allowance.
	for i := range 101 {
		s.say(fmt.Sprint("rival", i), "cafe", "/challenge @bora mangala")
		s.say("bora", "cafe", "/accept")
	}
	s.wantLast("cafe", "100 games going")
	s.say("bora", "cafe", "/challenge mangala")
	s.wantLast("cafe", "100 games going")
	s.say("bora", "cafe", "/games")
	s.wantLast("cafe", "and 89 more")
}
