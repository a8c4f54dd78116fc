package conversations

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestAFloodGetsOneWarning(t *testing.T) {
	s := newCore(t)
	s.Options.CommandLimit = 6
	s.Restart()
	for range 20 {
		s.Say("aylin", "club", "/games")
	}
	if n := len(s.Screen("club")); n != 7 {
		t.Errorf("%d answers to 20 commands", n)
	}
	s.wantLast("club", "6 commands a minute")
	s.Say("bora", "club", "/challenge mangala")
	s.wantLast("club", "Bora challenges")
	s.Wait(10 * time.Second)
	s.Say("aylin", "club", "/accept")
	s.wantLast("club", "Aylin to move")
}

func TestALongMessageIsRefused(t *testing.T) {
	s := newCore(t)
	s.Say("aylin", "club", "/challenge mangala"+strings.Repeat(" ş", 500))
	s.wantLast("club", "up to 1000 characters")
}

func TestGamesAndChallengesAreLimited(t *testing.T) {
	s := newCore(t)
	for i := range 21 {
		s.Say("aylin", "club", fmt.Sprintf("/challenge @friend%d mangala", i))
	}
	s.wantLast("club", "20 open challenges")

	// Those sent to Bora leave him his whole allowance.
	for i := range 101 {
		s.Say(fmt.Sprint("rival", i), "cafe", "/challenge @bora mangala")
		s.Say("bora", "cafe", "/accept")
	}
	s.wantLast("cafe", "100 games going")
	s.Say("bora", "cafe", "/challenge mangala")
	s.wantLast("cafe", "100 games going")
	s.Say("bora", "cafe", "/games")
	s.wantLast("cafe", "and 89 more")
}
