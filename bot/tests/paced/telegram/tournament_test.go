package telegram

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
)

// club is a Swiss whose players have all joined in one group.
type club struct {
	*world
	group   *fake.Chat
	players []*fake.User
	// before is how many messages the group had when the round began.
	before int
}

func (w *world) newClub(players int, started bool, terms string) *club {
	c := &club{world: w, group: w.tg.Supergroup("Club")}
	for i := range players {
		c.players = append(c.players, w.tg.User(fmt.Sprintf("Player%02d", i), ""))
	}
	c.players[0].Say(c.group, "/tournament new "+terms)
	table := w.await(c.group, "table", func(m fake.Message) bool { _, ok := m.Button("Join"); return ok })
	for _, p := range c.players {
		if started {
			p.Say(p.Private(), "/start")
		}
		p.Press(table, "Join")
		time.Sleep(time.Second)
	}
	time.Sleep(time.Minute)
	return c
}

func isBoard(m fake.Message) bool { return strings.Contains(m.Text, " to move") }

// start begins the first round, and returns how long the last player waited for a board in their room.
func (c *club) start(room func(*fake.User) *fake.Chat) time.Duration {
	began := time.Now()
	c.players[0].Say(c.group, "/tournament start")
	c.before = len(c.group.Messages())
	return slices.Max(together(len(c.players), func(i int) time.Duration {
		p := c.players[i]
		c.await(room(p), "board for "+p.Name, func(m fake.Message) bool { return isBoard(m) && strings.Contains(m.Text, p.Name) })
		return time.Since(began)
	}))
}

// wantPosted waits for the group to fall quiet, and checks what has been posted there since the last check.
func (c *club) wantPosted(tables, boards, notices int) {
	c.t.Helper()
	time.Sleep(patience)
	var got [3]int
	all := c.group.Messages()
	for _, m := range all[c.before:] {
		switch {
		case strings.HasPrefix(m.Text, "🏆"):
			got[0]++
		case isBoard(m):
			got[1]++
		default:
			got[2]++
		}
	}
	c.before = len(all)
	if want := [3]int{tables, boards, notices}; got != want {
		c.t.Errorf("the group got %v tables, boards and notices, want %v:\n%s", got, want, c.group.Transcript())
	}
}

func TestTargetTournament(t *testing.T) {
	simulate(t, fake.Options{}, func(w *world) {
		c := w.newClub(size(24, 64), true, "swiss 1h")
		w.within(10*time.Second, "the last first board", c.start((*fake.User).Private))
		c.wantPosted(1, 0, 0)
		time.Sleep(time.Hour) // every pairing is forfeited
		c.wantPosted(1, 0, 0)
		if last := c.group.Last(); !strings.Contains(last.Text, "Round 2 of") {
			t.Errorf("the group's last message is:\n%s", last.Text)
		}
	})
}

func TestTargetTournamentOfStrangers(t *testing.T) {
	simulate(t, fake.Options{}, func(w *world) {
		c := w.newClub(size(12, 64), false, "swiss 1h")
		w.within(2*time.Minute, "the last first board", c.start(func(*fake.User) *fake.Chat { return c.group }))
		c.wantPosted(1, len(c.players)/2, 1)
	})
}
