package simulation

import (
	"strings"

	"mancalabot/engine/match"
	"mancalabot/store"
)

// Here a seek is one more cause of games. The conversations check who is paired with whom.

var (
	seek        = expectation{seeks: true}
	stopSeeking = expectation{stopsSeeking: true}
)

// seek keeps to three pools, so that people meet. Some have not let the bot write to them.
func (sim *simulator) seek(r *room) bool {
	if _, ok := sim.terms(r); !ok || r.guest {
		return false
	}
	who := pick(sim, r.people)
	if !r.private && sim.chance(0.15) {
		sim.block(who.room)
	}
	sim.say(r, who, "/seek kalah confirm"+pick(sim, []string{"", "", "", " 1m", " 2d+1h"}), seek)
	return true
}

// provesReach reports whether an event shows that the bot may write to its sender.
func (in *request) provesReach() bool { return in.Private && in.room.redelivers() }

// observeSeeks reads everybody's seek again, and requires a cause for each difference.
func (sim *simulator) observeSeeks(tx *store.Tx, c *cause) {
	for id, p := range sim.people {
		own, s := c.expectationOf(p), seekOf(tx, p)
		lapsed := c.timers && sim.now().Sub(p.seek.Since) >= min(p.seek.Pace(), day)
		shutOut := p.room.wasBlocked && !p.room.redelivers()
		switch {
		case s.ID == p.seek.ID:
		case s.ID != 0 && !own.seeks:
			sim.fail(errCause, "%s did not seek", id)
		case s.ID != 0:
			p.reached = false
		case !own.seeks && !own.stopsSeeking && !lapsed && !shutOut:
			sim.fail(errLost, "the seek of %s is gone", id)
		}
		p.seek, p.reached = s, p.reached || own.seeks && c.event.provesReach()
	}
}

// pairedSeeks lets a game start between two people who seek it, once, in their private chats.
func (sim *simulator) pairedSeeks(added store.Game, c *cause) (rooms []*room, applies bool) {
	asked := c.event != nil && c.event.seeks
	if added.Stage != match.Playing || added.HasComputer() || added.Tournament != 0 || !asked && !c.timers {
		return nil, false
	}
	for _, p := range sim.playersOf(added.Match) {
		if asked && c.event.who == p {
			p.reached = c.event.provesReach()
		} else if p.seek.Rules != added.Game.Ruleset() || p.seek.Clock != added.Clock {
			return nil, false
		}
		if !p.reached {
			sim.fail(errStranger, "%s is paired in game %d, and the bot has not reached them", p.ID, added.ID)
		}
		p.seek, rooms = storedSeek{}, append(rooms, p.room)
	}
	sim.checkNotBlocked(added)
	sim.counts["seeks paired"]++
	return rooms, true
}

// checkNoStranger requires that a group is shown only its members, and those who were invited to its games.
func (sim *simulator) checkNoStranger(r *room, text string) {
	for _, who := range sim.everybody {
		if !r.invited[who.ID] && !r.has(who.ID) && strings.Contains(text, who.Name) {
			sim.fail(errStranger, "%s is shown %s: %q", r.id(), who.ID, text)
		}
	}
}
