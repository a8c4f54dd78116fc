package simulation

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
)

// pickStart returns the words that have a tournament start by itself, or none.
func (c *club) pickStart() string {
	if c.chance(0.5) {
		return ""
	}
	zone, err := time.LoadLocation(pick(c.simulator, []string{"Europe/Istanbul", "America/New_York"}))
	c.must(err)
	c.startsAt, c.weekly = c.now().Add(time.Duration(2+c.rand.IntN(40))*time.Hour).Truncate(time.Minute), c.chance(0.5)
	return fmt.Sprint(c.startsAt.In(zone).Format(" 2 January 15:04 "), zone, map[bool]string{true: " weekly"}[c.weekly])
}

// awaitStart requires that a tournament starts at its time and no sooner, and that its entrants are reminded.
func (c *club) awaitStart() {
	if c.startsAt.Sub(c.now()) < time.Hour || c.stored().Contest.Started {
		return
	}
	for _, ahead := range []time.Duration{time.Hour, 30 * time.Minute, 10 * time.Minute, time.Second} {
		c.advance(max(0, c.startsAt.Add(-ahead).Sub(c.now())))
		c.withoutFaults(c.catchUp)
	}
	if c.stored().Contest.Started {
		c.fail(errClock, "it was to start at %v, and has by %v", c.startsAt, c.now())
	}
	present := slices.DeleteFunc(slices.Clone(c.members), func(p *person) bool { return !c.entered(p) })
	for _, p := range present {
		reminded := slices.ContainsFunc(p.room.posts, func(m chat.Message) bool { return strings.Contains(m.Text.String(), "which starts on") })
		if c.count("entrants reminded", reminded); !reminded && !p.room.wasBlocked {
			c.fail(errCall, "%s was not reminded", p.Name)
		}
	}
	c.advance(time.Second)
	c.catchUp()
	if t := c.stored(); t.Contest.Started != (len(present) >= 2) {
		c.fail(errStalled, "its time has come with %d players, and it is %+v", len(present), t.State)
	}
	c.count("starts on time", c.stored().Contest.Started)
}

func (c *club) withoutFaults(do func()) {
	rate := c.faultRate
	c.faultRate = 0
	do()
	c.faultRate = rate
}

// organise has the organiser or the admin pause the tournament, change its clock or correct a result.
func (c *club) organise() {
	switch c.catchUp(); {
	case c.stored().Over:
	case c.isPaused() || c.chance(0.3):
		c.correct()
	case c.chance(0.3):
		c.count("change the clock", true)
		c.await(c.say(c.host, c.manager(), "/tournament set "+pick(c.simulator, []string{"12h", "20h"}), compete))
	default:
		c.await(c.say(c.host, c.manager(), "/tournament pause", pauseTournament))
		c.count("pause", c.isPaused())
		c.waitADay()
	}
}

func (c *club) isPaused() bool { return !c.stored().Paused.IsZero() }

func (c *club) resume() {
	if c.await(c.say(c.host, c.manager(), "/tournament resume", resumeTournament)); c.isPaused() {
		c.fail(errLost, "it was not resumed")
	}
}

// correction names a pairing by its round and its place there.
type correction [2]int

// correct requires that a finished pairing is corrected, unless it is the asker's own.
func (c *club) correct() {
	t, by := c.stored(), c.manager()
	finished := func(p contest.Pairing) bool { return p.Done && !p.IsBye() }
	i := slices.IndexFunc(t.Contest.Current(), finished)
	if i < 0 {
		return
	}
	was, at := t.Contest.Current()[i], correction{len(t.Contest.Rounds) - 1, i}
	halves := pick(c.simulator, slices.DeleteFunc(c.format.Results(), func(h int) bool { return h == was.Halves[0] }))
	own := slices.ContainsFunc(was.Players[:], func(n contest.Number) bool { return t.Entrants[n].Player.ID == by.player().ID })
	first := c.people[chat.UserID(t.Entrants[was.Players[0]].Player.ID)]
	if first == nil {
		return // they have been forgotten
	}
	in := c.say(c.host, by, "/tournament correct "+[]string{"lost", "drew", "won"}[halves], compete)
	in.Mentions = []chat.User{first.User}
	c.await(in)
	// The round's last game may have ended first, on time.
	is, late := c.stored().Contest.Rounds[at[0]][i], len(c.stored().Contest.Rounds) > at[0]+1
	mayBeOut := c.format == contest.Knockout && t.Contest.Players[was.Players[1-halves/2]].Withdrawn
	if changed := is.Halves != was.Halves; changed && own || !changed && !own && !late && !mayBeOut {
		c.fail(errCount, "%s corrected %+v to %+v", by.Name, was, is)
	} else if c.count("own corrections refused", own); changed {
		c.corrected[at] = [2]int{halves, 2 - halves}
		c.count("correct a result", true)
		for _, g := range was.Games {
			c.forgiven[g.ID] = true
		}
	}
}

var (
	pauseTournament = expectation{
		competes: true, anywhere: true, games: situation.inTournament, outsider: always,
		mustHold: func(s situation) bool { return s.manages && s.after.Held && s.after.Rev == s.Rev },
	}
	resumeTournament = expectation{
		competes: true, anywhere: true, games: situation.inTournament, outsider: always,
		mustHold: func(s situation) bool { return s.manages && !s.after.Held && s.after.Rev == s.Rev },
	}
)

// togglePause has a room's first member, who may be its admin, pause or resume its running tournament.
func (sim *simulator) togglePause(r *room) bool {
	i := slices.IndexFunc(sim.tournaments, func(t tournament) bool { return t.Contest.Started && !t.Over && t.Host == r.id() })
	switch {
	case i < 0:
		return false
	case sim.tournaments[i].Paused.IsZero():
		sim.say(r, r.people[0], "/tournament pause", pauseTournament)
	default:
		sim.say(r, r.people[0], "/tournament resume", resumeTournament)
	}
	return true
}

// checkHeld requires that a tournament's running games are held while it is paused, and only then.
func (sim *simulator) checkHeld(t tournament) {
	for _, g := range sim.games {
		if g.Tournament == t.ID && g.Stage == match.Playing && g.Held == t.Paused.IsZero() {
			sim.fail(errClock, "game %d is held: %v, and its tournament was paused at %v", g.ID, g.Held, t.Paused)
		}
	}
}
