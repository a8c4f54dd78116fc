package paced

import (
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/fakediscord"
)

// club is a tournament whose players have all joined in one group.
type club struct {
	*crowd
	host    string
	players []string
	started time.Time
	// posts is how many messages of the host's have been counted.
	posts int
}

func (c *crowd) newClub(players int, terms string) *club {
	if tg, ok := c.platform.(telegram); ok {
		tg.NewGroup = tg.Server.Supergroup
	}
	k := &club{crowd: c, host: c.newGroup()}
	for range players {
		k.players = append(k.players, c.newPerson())
	}
	c.Say(k.players[0], k.host, "/tournament new "+terms)
	table := c.await(k.host, "table", hasButton("Join"))
	for _, p := range k.players {
		c.tap(p, table, "Join")
		time.Sleep(time.Second)
	}
	time.Sleep(time.Minute)
	return k
}

// playInPrivate has the games go to the players' private chats.
func (c *club) playInPrivate() {
	if d, ok := c.platform.(discord); ok {
		d.Room(c.host).Deny(fakediscord.CreatePublicThreads)
		return
	}
	for _, p := range c.players {
		c.Say(p, bottest.Private(p), "/start")
	}
	rest()
}

func (c *club) start() {
	c.started, c.posts = time.Now(), len(c.History(c.host))
	c.Say(c.players[0], c.host, "/tournament start")
}

// firstBoards starts the tournament, and returns each player's wait for a board in their room.
func (c *club) firstBoards(roomOf func(who string) string) waits {
	c.start()
	return together(len(c.players), func(i int) time.Duration {
		p := c.players[i]
		return c.shownAt(c.await(roomOf(p), "board for "+p, isBoardOf(p))).Sub(c.started)
	})
}

var isTable = says("🏆")

func isBoard(m bottest.Message) bool { return strings.Contains(m.Text, " to move") }

func anyMessage(bottest.Message) bool { return true }

func isBoardOf(who string) func(bottest.Message) bool {
	return func(m bottest.Message) bool { return isBoard(m) && says(who)(m) }
}

// matching leaves out the messages that only one person sees.
func matching(all []bottest.Message, fits func(bottest.Message) bool) []bottest.Message {
	return slices.DeleteFunc(all, func(m bottest.Message) bool { return m.OnlyFor != "" || !fits(m) })
}

// wantOneTableAnd waits for the group to fall quiet, and checks what has been posted there since the last check.
// On Discord it checks what is left showing, since Discord posts a notice of its own for each thread.
func (c *club) wantOneTableAnd(boards, notices int) {
	c.T.Helper()
	time.Sleep(5 * time.Minute)
	history := c.History(c.host)
	posted := matching(byPlatform(c.crowd, history[c.posts:], c.Screen(c.host)), anyMessage)
	c.posts = len(history)
	var got [3]int
	for _, m := range posted {
		switch {
		case isTable(m):
			got[0]++
		case isBoard(m):
			got[1]++
		default:
			got[2]++
		}
	}
	if want := [3]int{1, boards, notices}; got != want {
		c.T.Errorf("the group got %v tables, boards and notices, want %v:\n%v", got, want, posted)
	}
}

func TestTournamentInPrivateChats(t *testing.T) {
	onBoth(t, func(c *crowd) {
		k := c.newClub(size(24, 64), "swiss 1h")
		k.playInPrivate()
		c.within(byPlatform(c, 10*time.Second, 15*time.Second), 100, "first boards", k.firstBoards(bottest.Private)...)
		k.wantOneTableAnd(0, 0)
		time.Sleep(time.Hour) // every pairing is forfeited
		k.wantOneTableAnd(0, 0)
		if last := bottest.Newest(c.Screen(k.host), anyMessage); !says("Round 2 of")(last) {
			c.T.Errorf("the group's last message is:\n%s", last)
		}
		if d, ok := c.platform.(discord); ok && len(d.Server.Requests(fakediscord.CreateThread)) > 0 {
			c.T.Error("the bot asked for a thread without the permission")
		}
	})
}

func TestTournamentOfPeopleWhomTheBotCannotReach(t *testing.T) {
	onBoth(t, func(c *crowd) {
		k := c.newClub(size(12, 64), "swiss 1h")
		if d, ok := c.platform.(discord); ok {
			k.playInPrivate()
			for _, p := range k.players {
				d.Room(bottest.Private(p)).Deny(fakediscord.SendMessages)
			}
		}
		c.within(byPlatform(c, 2*time.Minute, time.Minute), 100, "first boards", k.firstBoards(func(string) string { return k.host })...)
		k.wantOneTableAnd(len(k.players)/2, 1)
	})
}
