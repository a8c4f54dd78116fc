package conversations

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/feature/puzzle"
	"mancalabot/engine/match"
	"mancalabot/store"
)

func lastText(s *coreStage, room string) string {
	screen := s.screen(room)
	return screen[len(screen)-1].text
}

func TestADailyPuzzleEndsAfterThirtyDaysOutOfReach(t *testing.T) {
	s := newCoreStage(t)
	s.say("aylin", "club", "/settings daily 9 UTC")
	for _, c := range []struct {
		missed int
		want   string
	}{{29, "09:00 UTC"}, {29, "09:00 UTC"}, {30, "off"}} {
		s.hall.Fail(placeOf("club").Chat, &chat.SendError{Fault: chat.Unreachable})
		for range c.missed {
			s.wait(24 * time.Hour)
		}
		s.hall.Fail(placeOf("club").Chat, nil)
		s.wait(24 * time.Hour)
		if s.say("aylin", "club", "/settings"); !strings.Contains(lastText(s, "club"), "Daily puzzle: "+c.want) {
			t.Fatalf("after %d days, want %q in:\n%s", c.missed, c.want, lastText(s, "club"))
		}
	}
}

func TestADailyPuzzlesCountStopsAtItsLimit(t *testing.T) {
	s := newCoreStage(t)
	s.say("aylin", "club", "/settings daily 9 UTC")
	s.wait(24 * time.Hour)
	must(t, s.store.Update(func(tx *store.Tx) error {
		d, _ := puzzle.DailyIn(tx, placeOf("club").Chat)
		for i := range 498 {
			d.Post.Solvers = append(d.Post.Solvers, match.PlayerID(userIn("club", fmt.Sprint("solver", i)).ID))
		}
		puzzle.SaveDaily(tx, d)
		return nil
	}))
	solve := func(who, want string) {
		t.Helper()
		post := s.screen("club")[1]
		answer, _ := post.find("D")
		if s.press(who, "club", post, answer); !strings.Contains(s.screen("club")[1].text, want) {
			t.Fatalf("after %s, want %q in:\n%s", who, want, s.screen("club")[1].text)
		}
	}
	solve("aylin", "by 499 people")
	solve("bora", "by 500 or more")
	solve("cem", "by 500 or more")
	// Cem was not kept, so two who leave and one who comes make 499.
	s.say("solver0", "club", "/forget confirm")
	s.say("solver1", "club", "/forget confirm")
	solve("deniz", "by 499 people")
}

// In New York 19:30 is just after midnight UTC in winter, and just before it in summer.
func TestDailyPuzzlesFollowEachOtherWhenTheClocksChange(t *testing.T) {
	number := regexp.MustCompile(`daily puzzle (\d+)`)
	for _, days := range []time.Duration{0, 238} {
		s := newCoreStage(t)
		s.wait((days*24 + 14) * time.Hour)
		s.say("aylin", "club", "/settings daily 19:30 America/New_York")
		var got []int
		for range 10 {
			s.wait(24 * time.Hour)
			n, err := strconv.Atoi(number.FindStringSubmatch(lastText(s, "club"))[1])
			must(t, err)
			if len(got) > 0 && n != got[len(got)-1]+1 {
				t.Errorf("on %v, puzzle %d came after %v", s.clock.Now(), n, got)
			}
			got = append(got, n)
		}
	}
}
