package simulation

import (
	"fmt"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
)

// club is the people of one tournament. They wait for each event to be stored, so the club knows who is still in.
type club struct {
	*simulator
	format contest.Format
	// host is the tournament's chat. Its admin never plays, and is never forgotten.
	host      *room
	organiser *person
	// members are the organiser and all who tried to join, and home has the chat that each tried from.
	members []*person
	home    map[*person]*room
	// Absent people never move. Those who are out may have no running game.
	absent, out map[*person]bool
	// missed counts the deadlines that count against each.
	missed map[*person]int
	// startsAt is zero unless it was to start by itself.
	startsAt time.Time
	weekly   bool
	// corrected has the points that pairings were given, and forgiven their games, whose deadlines no longer count.
	corrected map[correction][2]int
	forgiven  map[match.ID]bool
}

// wholeTournament is the scenario in which one tournament is played to its end.
func wholeTournament(sim *simulator) {
	on := pick(sim, []chat.Platform{chat.Telegram, chat.Telegram, chat.Discord})
	c := &club{
		simulator: sim, format: contest.Formats[sim.seed%3], host: sim.addGroup(on, sim.addPerson(on)),
		home: map[*person]*room{}, absent: map[*person]bool{}, out: map[*person]bool{},
		corrected: map[correction][2]int{}, forgiven: map[match.ID]bool{},
	}
	for _, elsewhere := range platforms {
		sim.addGroup(elsewhere, sim.addPerson(elsewhere))
	}
	c.action, c.organiser = "take part in a tournament", c.addMember(on, c.host)
	if c.announce(); len(c.tournaments) == 0 {
		c.fail(errLost, "no tournament was created")
		return
	}
	c.signUp()
	// By chance alone a short run could have no late join.
	if c.format == contest.Swiss && c.chance(0.5) {
		c.join()
	}
	const maxSteps = 3000 // far more than the longest tournament takes
	for i := 0; !c.stored().Over && c.err == nil; i++ {
		if c.step(); i == maxSteps {
			c.fail(errStalled, "it is %+v", c.stored().State)
		}
	}
	if c.err == nil {
		c.checkOutcome()
	}
}

func (c *club) stored() tournament { return c.tournaments[0] }

func (c *club) entered(p *person) bool {
	_, entered := c.stored().joinedFrom(p)
	return entered
}

// addMember adds somebody who writes from a group or, if that is nil, from their private chat.
func (c *club) addMember(on chat.Platform, group *room) *person {
	p := c.addPerson(on)
	c.members, c.home[p] = append(c.members, p), p.room
	if group != nil {
		c.home[p], group.people = group, append(group.people, p)
	}
	// The table names everybody, wherever it is shown.
	for _, r := range c.groups {
		r.invited[p.ID] = true
	}
	return p
}

// await lets the bot run until it has stored an event, which is sent again if a crash loses it.
func (c *club) await(in *request) {
	for stored := false; !stored && c.err == nil; _, stored = c.tookEffect[in.ID] {
		if !slices.Contains(c.pending, in) {
			c.post(in)
		}
		c.runBot()
	}
	c.checkNobodyOutPlays()
}

func (c *club) checkNobodyOutPlays() {
	missed := map[*person]int{}
	for _, g := range c.games {
		for _, p := range g.players {
			if (c.out[p] || missed[p] >= 2) && g.Stage != match.Ended {
				c.fail(errPairing, "%s is out, and has game %d", p.Name, g.ID)
			}
		}
		if winner, _ := g.Result.Winner(); g.Ending == match.TimedOut && !c.forgiven[g.ID] {
			missed[g.players[winner.Other()]]++
		}
	}
	c.missed = missed
}

func (c *club) announce() {
	rules, terms := pick(c.simulator, engine.Games()), pick(c.simulator, []string{"", "", "1 set", "1 set", "3 sets", "shuffle"})
	if rules.HasRounds() {
		terms = ""
	}
	terms += pick(c.simulator, []string{"", "", " 1d+1d"}) + pick(c.simulator, []string{"", "", "", " unrated"}) + c.pickStart()
	c.await(c.say(c.host, c.organiser, fmt.Sprint("/tournament new ", rules, " ", c.format, " ", terms), compete))
}

func (c *club) signUp() {
	if c.chance(0.7) {
		c.await(c.say(c.host, c.organiser, "/tournament join", compete))
	}
	// The size is mostly that of a small club.
	size := 2 + c.rand.IntN(pick(c.simulator, []int{4, 7, 11}))
	if c.chance(0.02) {
		size = min(13+c.rand.IntN(52), c.format.MaxPlayers())
	}
	for len(c.stored().Entrants) < size && !c.stored().Contest.Started && c.err == nil {
		if c.join(); c.chance(0.05) {
			c.interrupt()
		}
	}
	for c.awaitStart(); !c.stored().Contest.Started && c.err == nil; {
		if c.await(c.say(c.host, c.manager(), "/tournament start", compete)); c.stored().Contest.Started {
			return
		}
		// Only starting drops those who were forgotten meanwhile, so there may be too few.
		c.join()
	}
}

func (c *club) manager() *person {
	if c.organiser.goneForGood || c.chance(0.3) {
		return c.host.people[0]
	}
	return c.organiser
}

// join has a newcomer enter in the host chat or, by the code, from a group or private chat on either platform.
func (c *club) join() {
	if c.catchUp(); c.stored().Over {
		return
	}
	before, group, command := c.stored().Contest, c.host, "/tournament join"
	if c.chance(0.2) {
		group, command = pick(c.simulator, c.groups[1:]), "/join "+c.stored().Code
	}
	on := group.id().Platform()
	if group != c.host && c.chance(0.5) {
		group = nil
	}
	p := c.addMember(on, group)
	c.absent[p] = c.chance(0.08)
	c.await(c.say(c.home[p], p, command, compete))
	if due := before.TakesPlayers() && len(before.Players) < c.format.MaxPlayers(); due != c.entered(p) && (due || before.Started) {
		c.fail(errCount, "%s should have joined: %v", p.Name, due)
	}
	c.count("late joins", before.Started && c.entered(p))
}

// catchUp lets the bot do all that is due, through any crashes.
func (c *club) catchUp() {
	for crashes := -1; crashes != c.counts["crashes"] && c.err == nil; c.settle() {
		crashes = c.counts["crashes"]
	}
	c.checkNobodyOutPlays()
}

// step has somebody act in a game or, if only absent people could, lets their deadlines pass.
func (c *club) step() {
	if c.chance(0.16) {
		pick(c.simulator, []func(){c.interrupt, c.organise})()
		return
	}
	live := slices.DeleteFunc(slices.Clone(c.games), func(g *game) bool { return g.Stage == match.Ended || c.absent[g.players[g.Awaited()]] })
	if c.isPaused() && (len(live) == 0 || c.chance(0.1)) {
		c.organise()
		c.resume()
		return
	}
	if len(live) == 0 {
		c.awaitNews()
		return
	}
	g := pick(c.simulator, live)
	mover, other := g.players[g.Awaited()], g.players[g.Awaited().Other()]
	switch n := c.rand.IntN(100); {
	case n < 1:
		for i := 0; i < 80 && g.Stage != match.Ended; i++ {
			c.move(g)
		}
	case n < 55:
		c.move(g)
	case n < 67 && !c.absent[other]:
		c.play(mover, g, "/draw", offer(match.Draw))
		c.play(other, g, "/draw", offer(match.Draw))
	default:
		c.play(pick(c.simulator, g.players[:]), g, "/resign confirm", resign)
	}
}

// awaitNews requires that a game starts or ends, or the tournament does, within a day of every board's going out.
func (c *club) awaitNews() {
	games, forfeits := len(c.games), c.counts["forfeits"]
	c.withoutFaults(c.drain)
	quiet := func() bool { return len(c.games) == games && c.counts["forfeits"] == forfeits && !c.stored().Over }
	if quiet() {
		c.waitADay()
	}
	if quiet() {
		c.fail(errStalled, "nothing happened in a day: %+v", c.stored().State)
	}
}

func (c *club) waitADay() {
	c.advance(day + time.Hour)
	c.catchUp()
}

func (c *club) move(g *game) {
	move := pick(c.simulator, g.Match.Game.LegalMoves())
	c.play(g.players[g.Awaited()], g, fmt.Sprint("/move ", move), sow(move))
}

// play has a player type about a game, in private if they can.
func (c *club) play(p *person, g *game, command string, want expectation) {
	r := p.room
	if r.blocked {
		r = c.home[p]
	}
	c.await(c.sayAbout(g, r, p, command, want))
}

// interrupt has something happen that is no part of a game.
func (c *club) interrupt() {
	p := pick(c.simulator, c.members)
	playing := c.entered(p) && !c.out[p] && c.missed[p] < 2
	switch n := c.rand.IntN(20); {
	case n < 4:
		c.join()
	case n < 6 && playing:
		c.takeOut("withdraw", p, c.say(c.home[p], p, "/tournament leave confirm", withdraw))
	case n < 8 && playing:
		in := c.say(c.host, c.manager(), "/tournament remove", removePlayer)
		in.Mentions = []chat.User{p.User}
		c.takeOut("remove a player", p, in)
	case n < 10:
		c.forget(p)
	case n < 11:
		c.forget(c.organiser)
	case n < 13 && c.home[p] != p.room && !p.goneForGood:
		c.count("block", c.block(p.room))
	case n < 14:
		c.count("upgrade", c.upgrade(c.host))
	case n < 15:
		c.waitADay()
	default:
		c.count("repeat an event", c.repeat(pick(c.simulator, []*room{p.room, c.home[p]})))
	}
	for len(c.pending) > 0 && c.err == nil {
		c.runBot()
	}
}

func (c *club) takeOut(how string, p *person, in *request) {
	c.note(how)
	c.out[p] = true
	c.await(in)
}

func (c *club) forget(p *person) {
	if !p.goneForGood {
		p.goneForGood = true
		c.takeOut("be forgotten", p, c.say(c.home[p], p, "/forget confirm", forget))
	}
}
