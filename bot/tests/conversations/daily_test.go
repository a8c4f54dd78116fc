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
	"mancalabot/engine"
	"mancalabot/engine/match"
	puzzles "mancalabot/engine/puzzle"
	"mancalabot/store"
)

func TestADailyPuzzleEndsAfterThirtyDaysOutOfReach(t *testing.T) {
	s := newCore(t)
	s.Say("aylin", "club", "/settings daily 9 UTC")
	for _, c := range []struct {
		missed int
		want   string
	}{{29, "09:00 UTC"}, {29, "09:00 UTC"}, {30, "off"}} {
		s.Hall.Fail(s.Place("club").Chat, &chat.SendError{Fault: chat.Unreachable})
		for range c.missed {
			s.Wait(24 * time.Hour)
		}
		s.Hall.Fail(s.Place("club").Chat, nil)
		s.Wait(24 * time.Hour)
		if s.Say("aylin", "club", "/settings"); !strings.Contains(s.last("club").Text, "Daily puzzle: "+c.want) {
			t.Fatalf("after %d days, want %q in:\n%s", c.missed, c.want, s.last("club").Text)
		}
	}
}

func TestEveryGamesDailyPostCountsItsSolver(t *testing.T) {
	for _, game := range engine.Games() {
		s := newCore(t)
		s.Say("aylin", "club", "/settings daily 9 UTC "+game.Name())
		s.Wait(24 * time.Hour)
		post := s.last("club")
		p, _ := puzzles.OfDay(game, int(s.Clock.Now().Unix()/(24*60*60)))
		s.Press("bora", post, post.Buttons()[p.Line.Move(0)].Data)
		s.Play("showing 1 Solved by 1 person")
	}
}

func TestADailyPuzzlesCountStopsAtItsLimit(t *testing.T) {
	s := newCore(t)
	s.Say("aylin", "club", "/settings daily 9 UTC")
	s.Wait(24 * time.Hour)
	s.Update(func(tx *store.Tx) {
		d, _ := puzzle.DailyIn(tx, s.Place("club").Chat)
		for i := range 498 {
			d.Post.Solvers = append(d.Post.Solvers, match.PlayerID(s.User(fmt.Sprint("solver", i), "club").ID))
		}
		puzzle.SaveDaily(tx, d)
	})
	s.Play(`
		mark post
		aylin presses A on post
		see by 499 people
		bora presses A on post
		see by 500 or more
		cem presses A on post
		showing 1 by 500 or more`)
	// Cem was not kept, so two who leave and one who comes make 499.
	s.Say("solver0", "club", "/forget confirm")
	s.Say("solver1", "club", "/forget confirm")
	s.Play("deniz presses A on post\nshowing 1 by 499 people")
}

// In New York 19:30 is just after midnight UTC in winter, and just before it in summer.
func TestDailyPuzzlesFollowEachOtherWhenTheClocksChange(t *testing.T) {
	number := regexp.MustCompile(`daily puzzle (\d+)`)
	after := func(number int) int {
		for day := 0; ; day++ {
			if p, _ := puzzles.OfDay(engine.Games()[0], day); p.Number == number {
				p, _ = puzzles.OfDay(engine.Games()[0], day+1)
				return p.Number
			}
		}
	}
	for _, days := range []time.Duration{0, 238} {
		s := newCore(t)
		s.Wait((days*24 + 14) * time.Hour)
		s.Say("aylin", "club", "/settings daily 19:30 America/New_York")
		var got []int
		for range 10 {
			s.Wait(24 * time.Hour)
			n, err := strconv.Atoi(number.FindStringSubmatch(s.last("club").Text)[1])
			must(t, err)
			if len(got) > 0 && n != after(got[len(got)-1]) {
				t.Errorf("on %v, puzzle %d came after %v", s.Clock.Now(), n, got)
			}
			got = append(got, n)
		}
	}
}
