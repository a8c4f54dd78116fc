package tournament_test

import (
	"fmt"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// person is somebody, and what has become of them.
type person struct {
	chat.User
	// away is the chat that they joined from, unless that was the host.
	away chat.ID
	// absent people never move. Those who are out may get no new game.
	absent, out, removed, forgotten bool
	missed                          int
	standing                        *store.Standing
}

func (c *club) newPerson(on chat.Platform) *person {
	// No name or id is part of another, so that the file can be searched for each.
	n := len(c.people)
	p := &person{User: chat.User{ID: on.User(fmt.Sprintf("user%03dx", n)), Name: fmt.Sprintf("Çağrı%03dx", n)}}
	c.people = append(c.people, p)
	return p
}

func (c *club) home(p *person) chat.ID {
	if p.away != "" {
		return p.away
	}
	return c.host
}

// size is mostly that of a class, or smaller.
func (c *club) size() int {
	if c.chance(0.02) {
		return min(13+c.rand.IntN(52), c.format.MaxPlayers())
	}
	return 2 + c.rand.IntN(pick(c, []int{4, 7, 11}))
}

func (c *club) signUp() {
	rules := pick(c, engine.Games())
	terms := pick(c, []string{"", "", "1 set", "1 set", "3 sets", "shuffle"})
	if rules.HasRounds() {
		terms = ""
	}
	c.say(c.organiser, c.host, fmt.Sprint("/tournament new ", rules, " ", c.format, " ", terms))
	if c.chance(0.7) {
		c.say(c.organiser, c.host, "/tournament join")
	}
	for size := c.size(); len(c.stored.Entrants) < size && c.err == nil; {
		if c.join(); c.chance(0.05) {
			c.mishap()
		}
	}
	// Only starting drops those who were forgotten meanwhile, so there may be too few.
	for c.say(c.manager(), c.host, "/tournament start"); !c.contestOf(c.stored).Started && c.err == nil; c.say(c.manager(), c.host, "/tournament start") {
		c.join()
	}
}

func (c *club) manager() *person {
	if c.organiser.forgotten || c.chance(0.3) {
		return c.admin
	}
	return c.organiser
}

// join has a newcomer enter in the host chat or, by the code, from a group or private chat on either platform.
func (c *club) join() {
	open, before := c.contestOf(c.stored), len(c.stored.Entrants)
	var p *person
	if c.chance(0.8) {
		p = c.newPerson(c.host.Platform())
		c.say(p, c.host, "/tournament join")
	} else {
		p = c.newPerson(pick(c, []chat.Platform{chat.Telegram, chat.Discord}))
		p.away = pick(c, []chat.ID{p.ID.Direct(), p.ID.Platform().Chat("cafe")})
		c.say(p, p.away, "/join "+c.stored.Code)
	}
	p.absent = c.chance(0.08)
	if due := open.TakesPlayers() && before < c.format.MaxPlayers(); due != c.entered(p) && (due || open.Started) {
		c.fail(errCount, "%s should have joined: %v", p.Name, due)
	}
	if open.Started && c.entered(p) {
		c.tally["late joins"]++
	}
}

func (c *club) entered(p *person) bool {
	return slices.ContainsFunc(c.stored.Entrants, func(e Entrant) bool { return e.Player.ID == match.PlayerID(p.ID) })
}

// step has somebody act in a game or, if only absent people could, lets their deadlines pass.
func (c *club) step() {
	if c.chance(0.08) {
		c.mishap()
		return
	}
	live := slices.DeleteFunc(slices.Clone(c.games), func(g *game) bool { return g.Stage == match.Ended || g.players[g.Awaited()].absent })
	if len(live) == 0 {
		before := c.tally["forfeits"]
		if c.wait(25 * time.Hour); c.tally["forfeits"] == before && !c.stored.Over {
			c.fail(errStalled, "nothing happened in a day: %s", c.stored.State)
		}
		return
	}
	g := pick(c, live)
	mover, other := g.players[g.Awaited()], g.players[g.Awaited().Other()]
	switch n := c.rand.IntN(100); {
	case n < 1:
		for i := 0; i < 80 && g.Stage != match.Ended; i++ {
			c.move(g)
		}
	case n < 55:
		c.move(g)
	case n < 67 && !other.absent:
		c.play(mover, g, "/draw")
		c.play(other, g, "/draw")
	default:
		c.play(pick(c, g.players[:]), g, "/resign confirm")
	}
	c.now = c.now.Add(time.Duration(c.rand.IntN(20)) * time.Second)
}

func (c *club) move(g *game) {
	moves := slices.Collect(g.Game.Ruleset().Moves(g.Game.Position()).All())
	c.play(g.players[g.Awaited()], g, fmt.Sprint("/move ", pick(c, moves)))
}

// play has a player type about a game, in private if they can.
func (c *club) play(p *person, g *game, command string) {
	in := p.ID.Direct()
	if c.blocked[in] {
		in = c.home(p)
	}
	c.say(p, in, fmt.Sprintf("%s #%d", command, g.ID))
}

func (c *club) mishap() {
	p := pick(c, c.people)
	playing := c.entered(p) && !p.out
	switch n := c.rand.IntN(20); {
	case n < 4:
		c.join()
	case n < 6 && playing:
		p.out = true
		c.tally["withdrawals"]++
		c.say(p, c.home(p), "/tournament leave confirm")
	case n < 8 && playing:
		by := c.manager()
		p.out, p.removed = true, by != p
		c.tally["removals"]++
		c.say(by, c.host, "/tournament remove", p.User)
	case n < 10:
		c.forget(p)
	case n < 11:
		c.forget(c.organiser)
	case n < 13 && p.away != p.ID.Direct():
		c.tally["blocked private chats"]++
		c.blocked[p.ID.Direct()] = true
	case n < 14 && c.host == c.oldHost && c.host.Platform() == chat.Telegram:
		c.tally["upgrades"]++
		c.host += "-super"
		c.deliver(chat.Event{ID: "upgrade", Kind: chat.Moved, Place: chat.Place{Chat: c.oldHost}, From: c.admin.User, MovedTo: c.host})
	case n < 15:
		c.wait(25 * time.Hour)
	default:
		c.tally["repeated events"]++
		c.deliver(pick(c, c.past[max(0, len(c.past)-10):]))
	}
}

func (c *club) forget(p *person) {
	if p.forgotten {
		return
	}
	c.tally["forgotten"]++
	if p == c.organiser {
		c.tally["forgotten organisers"]++
	}
	p.out, p.forgotten = true, true
	c.say(p, c.home(p), "/forget confirm")
}
