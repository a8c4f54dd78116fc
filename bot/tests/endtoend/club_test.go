//go:build unix

package endtoend

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/script"
	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// clubRules make for short games.
const clubRules = "kalah+seeds3"

// club holds one round robin after another in a Telegram group. Two entrants are
// members, two enter by the code from Discord, and all play in their private chats.
type club struct {
	world    *world
	rules    engine.Ruleset
	entrants []player
	// host is the organiser in the group, and member the other.
	host, member player

	held int
	// tables are those of the latest tournament: one for each set.
	tables []*table
}

func (w *world) newClub() *club {
	rules, err := engine.ParseRuleset(clubRules)
	check(w.t, err)
	tg, d := w.newPeople(chat.Telegram), w.newPeople(chat.Discord)
	c := &club{world: w, rules: rules, host: player{tg, "cem", "league"}, member: player{tg, "deniz", "league"}}
	for i, who := range []string{"cem", "deniz", "emre", "fatma"} {
		c.entrants = append(c.entrants, player{[]bottest.Driver{tg, d}[i/2], who, bottest.Private(who)})
	}
	for _, p := range c.entrants[:2] {
		p.say("/start")
	}
	return c
}

// hold starts a tournament.
func (c *club) hold() {
	c.world.t.Helper()
	c.held, c.tables = c.held+1, nil
	c.host.say("/tournament new roundrobin 2 sets " + clubRules)
	c.await("the code", func() bool { return script.Invitation.MatchString(c.standings()) })
	for _, p := range c.entrants[2:] {
		receipt := p.say("/join " + script.Invitation.FindStringSubmatch(c.standings())[1])
		c.await("an answer to /join", func() bool { _, acknowledged := receipt(); return acknowledged })
	}
	// The bot takes one chat's commands in order.
	c.host.say("/tournament join")
	c.member.say("/tournament join")
	c.host.say("/tournament start")
	c.await("the first round", func() bool { c.seatPairings(); return len(c.tables) == len(c.entrants)/2 })
}

// standings returns the group's newest table of the latest tournament.
func (c *club) standings() string {
	title := "Tournament " + strconv.Itoa(c.held) + " ·"
	return c.host.newest(func(m bottest.Message) bool { return strings.Contains(m.Text, title) }).Text
}

// seatPairings gives a table to each new game that both of its players have been shown.
func (c *club) seatPairings() {
	w := c.world
	isNew := func(m bottest.Message) bool { _, seen := w.games[gameOf(m)]; return !seen && gameOf(m) != 0 }
	for _, south := range c.entrants {
		id := gameOf(south.newest(isNew))
		if id == 0 {
			continue
		}
		for _, north := range c.entrants {
			t := w.newTable(room{south, north})
			if t.id, t.game = id, engine.NewGame(c.rules); t.settled() {
				w.tables, c.tables = append(w.tables, t), append(c.tables, t)
			}
		}
	}
}

// over reports whether the group sees the podium, and the players every last move.
func (c *club) over() bool {
	return strings.Contains(c.standings(), "🥇") && c.running() == nil
}

// conclude ends the tournament quickly: each game that is left is resigned.
func (c *club) conclude() {
	c.world.t.Helper()
	for {
		c.await("the next game", func() bool { c.seatPairings(); return c.running() != nil || c.over() })
		t := c.running()
		if t == nil {
			return
		}
		t.resign()
	}
}

// running returns a table whose game goes on, or nil.
func (c *club) running() *table {
	if i := slices.IndexFunc(c.tables, func(t *table) bool { return !t.over() }); i >= 0 {
		return c.tables[i]
	}
	return nil
}

// checkResults requires that each entrant began once against each other, and that
// the group is shown the points that follow from those games.
func (c *club) checkResults() {
	c.world.t.Helper()
	met, lead := map[[2]string]int{}, map[[2]string]int{}
	for _, t := range c.tables {
		south, north := t.room[engine.South].name(), t.room[engine.North].name()
		score := map[engine.Result]int{engine.SouthWins: 1, engine.NorthWins: -1}[t.result()]
		met[[2]string{south, north}]++
		lead[[2]string{south, north}] += score
		lead[[2]string{north, south}] -= score
	}
	for _, p := range c.entrants {
		halves := 0
		for _, opponent := range c.entrants {
			pair := [2]string{p.name(), opponent.name()}
			if p.name() == opponent.name() {
				continue
			}
			if met[pair] != 1 {
				c.world.t.Fatalf("%s began %d games against %s, want 1", p.name(), met[pair], opponent.name())
			}
			halves += 1 + min(max(lead[pair], -1), 1)
		}
		points := []string{"0", "½", "1", "1½", "2", "2½", "3"}[halves]
		if !regexp.MustCompile(p.name() + " " + points + `(\s|$)`).MatchString(c.standings()) {
			c.world.t.Fatalf("%s has won %s points, but the group sees:\n%s", p.name(), points, c.standings())
		}
	}
}

func (c *club) await(what string, done func() bool) {
	c.world.t.Helper()
	if !c.world.await(done) {
		c.world.t.Fatalf("gave up waiting for %s in:\n%s\n%s\nThe log:\n%s", what, transcript(c.host), transcript(c.entrants...), c.world.bot.log())
	}
}
