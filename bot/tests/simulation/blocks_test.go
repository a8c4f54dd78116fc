package simulation

import (
	"fmt"
	"maps"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// The model keeps the person whom each block first named, and holds the bot to that whatever they do afterwards.

var (
	unblock = expectation{blocks: true}
	// Blocking somebody ends the challenges between the two.
	block = expectation{
		blocks: true, anywhere: true, games: func(s situation) bool { return s.IsChallenge() },
		mustHold: func(s situation) bool { return decline.mustHold(s) || cancel.mustHold(s) },
	}
)

// aboutSomebody has one member of a group mention another, often by their handle alone.
func aboutSomebody(command string, want expectation) attempt {
	return func(sim *simulator, r *room) bool {
		if !r.isGroup() {
			return false
		}
		order := sim.rand.Perm(len(r.people))
		whom := r.people[order[1]].User
		if whom.Handle != "" && sim.chance(0.7) {
			whom = chat.User{Handle: whom.Handle}
		}
		sim.say(r, r.people[order[0]], command, want).Mentions = []chat.User{whom}
		return true
	}
}

// blockChallenger has somebody block the person whose challenge awaits them.
func (sim *simulator) blockChallenger(r *room) bool {
	s, ok := sim.findButton(r, "decline")
	if !ok || !r.isGroup() {
		return false
	}
	g := sim.game(s.game)
	i := slices.IndexFunc(r.people, func(p *person) bool { return g.Player(g.Challenger).Is(p.player()) && p != s.who })
	if i < 0 {
		return false
	}
	in := sim.say(r, s.who, "/block", block)
	in.Mentions, in.action = []chat.User{r.people[i].User}, "block"
	return true
}

// evadeBlock has somebody who is blocked give their handle to a third person or be forgotten, and then challenge again.
func (sim *simulator) evadeBlock(r *room) bool {
	order := sim.rand.Perm(len(r.people))
	if !r.isGroup() || !r.people[order[0]].hasBlocked(r.people[order[1]].ID) {
		return false
	}
	if whom := r.people[order[1]]; whom.Handle != "" && sim.chance(0.5) {
		sim.rename(r.people[order[2]], whom.Handle)
		sim.rename(whom, fmt.Sprint("handle", len(sim.handles)))
	} else {
		sim.say(r, whom, "/forget confirm", forget).action = "type forget"
	}
	in := sim.say(r, r.people[order[1]], "/challenge kalah", challenge)
	in.Mentions, in.action = []chat.User{r.people[order[0]].User}, "challenge"
	return true
}

func (sim *simulator) rename(p *person, handle string) {
	p.Handle, sim.handles[handle] = handle, append(sim.handles[handle], p.ID)
}

// observeBlocks reads everybody's blocks again. Only its maker lifts one, and it stops nobody but its person.
func (sim *simulator) observeBlocks(tx *store.Tx, c *cause) {
	for id, p := range sim.people {
		own, before, stored := c.expectationOf(p), p.blocks, blocksBy(tx, p)
		p.blocks = map[blockID]chat.UserID{}
		for _, b := range stored {
			whom, old := before[b.ID]
			if whom == "" {
				whom = sim.identify(b, c, old)
			}
			if p.blocks[b.ID] = whom; !old && !own.blocks {
				sim.fail(errCause, "%s did not ask for the block %v", id, b)
			}
			sim.count("blocks", !old)
		}
		for b, whom := range before {
			if _, kept := p.blocks[b]; !kept && whom != "" && !own.blocks && !own.forgets {
				sim.fail(errBlock, "%s no longer blocks %s", id, whom)
			}
		}
		if c.event != nil && len(stored) > 0 {
			sim.checkBlocks(tx, p, stored, c.event)
		}
	}
}

// identify returns whom a block has come to name, if anybody.
func (sim *simulator) identify(b storedBlock, c *cause, old bool) chat.UserID {
	whom, holders := chat.UserID(b.Whom.ID), sim.handles[b.Whom.Handle]
	played := func(g *game) bool {
		return !g.discarded && slices.ContainsFunc(g.Seats[:], func(s match.Seat) bool { return s.Player.Handle == b.Whom.Handle })
	}
	switch {
	case b.Whom.Forgotten && c.event != nil:
		return c.event.From.ID
	case whom == "" && !old && len(holders) == 1 && slices.ContainsFunc(sim.games, played):
		sim.fail(errBlock, "%v lacks an id that is stored", b)
	case whom != "" && b.Whom.Handle != "" && !slices.Contains(holders, whom):
		sim.fail(errBlock, "%v names somebody who never had that handle", b)
	}
	return whom
}

func (sim *simulator) checkBlocks(tx *store.Tx, by *person, stored []storedBlock, in *request) {
	for _, whom := range sim.everybody {
		if got := isBlocked(tx, by, whom); got != by.hasBlocked(whom.ID) {
			sim.fail(errBlock, "that %s blocks %s is stored as %v", by.ID, whom.ID, got)
		}
	}
	if in.forgets && by.hasBlocked(in.who.ID) {
		sim.counts["blocks that outlive forgetting"]++
		sim.checkForgotten(in.who, stored)
	}
}

func (p *person) hasBlocked(id chat.UserID) bool {
	return id != "" && slices.Contains(slices.Collect(maps.Values(p.blocks)), id)
}

func (sim *simulator) blocked(a, b match.Player) bool {
	blocks := func(by, whom match.Player) bool {
		p := sim.people[chat.UserID(by.ID)]
		return p != nil && p.hasBlocked(chat.UserID(whom.ID))
	}
	return blocks(a, b) || blocks(b, a)
}

// checkNotBlocked is for a challenge or a game that has just begun, outside tournaments and matches of sets.
func (sim *simulator) checkNotBlocked(g store.Game) {
	if sim.blocked(g.Seats[0].Player, g.Seats[1].Player) {
		sim.fail(errBlock, "game %d is %s", g.ID, describe(g.Match))
	}
}

// mayBeUnwelcome reports whether a block, an open challenge, a pause or a closed private chat may stand in an event's way.
func (sim *simulator) mayBeUnwelcome(in *request) bool {
	who := in.who.player()
	var others []match.Player
	for _, u := range in.Mentions {
		others = append(others, match.Player{ID: match.PlayerID(u.ID), Name: u.Name})
	}
	if g := in.game; g != nil && g.Stage != match.Playing {
		others = append(others, g.Seats[0].Player, g.Seats[1].Player)
	}
	byHandle := func(p match.Player) bool {
		by := sim.people[chat.UserID(p.ID)]
		return by != nil && slices.Contains(slices.Collect(maps.Values(by.blocks)), "")
	}
	return slices.ContainsFunc(others, func(other match.Player) bool {
		challenged := func(g *game) bool {
			lately := g.IsChallenge() || g.Started.IsZero() && sim.now().Sub(g.Changed) < day
			return lately && g.Player(g.Challenger).Is(who) && g.Player(g.Invitee()).Is(other)
		}
		closed := in.game != nil && in.game.FromSeek && other.ID != "" && sim.rooms[chat.UserID(other.ID).Direct()].wasBlocked
		return sim.blocked(who, other) || byHandle(who) || byHandle(other) || closed || in.opens && slices.ContainsFunc(sim.games, challenged)
	})
}
