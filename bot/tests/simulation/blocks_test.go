package simulation

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// The model keeps the person whom each block first named, and holds the bot to that whatever they do afterwards.

var (
	unblock = aim{blocks: true}
	// Blocking somebody ends the challenges between the two.
	block = aim{
		blocks: true, anywhere: true, games: func(s scene) bool { return s.IsChallenge() },
		done: func(s scene) bool { return decline.done(s) || cancel.done(s) },
	}
)

// aboutSomebody has one member of a group mention another, often by their handle alone.
func aboutSomebody(command string, a aim) doing {
	return func(w *world, r *room) bool {
		if r.guest || r.private() {
			return false
		}
		order := w.rand.Perm(len(r.people))
		whom := r.people[order[1]]
		if whom.Handle != "" && w.chance(0.7) {
			whom = chat.User{Handle: whom.Handle}
		}
		w.say(r, r.people[order[0]], command, a).Mentions = []chat.User{whom}
		return true
	}
}

// blockChallenger has somebody block the person whose challenge awaits them.
func (w *world) blockChallenger(r *room) bool {
	s, ok := w.look(r, "decline")
	if !ok || r.guest || r.private() {
		return false
	}
	g := w.game(s.game)
	i := slices.IndexFunc(r.people, func(u chat.User) bool { return g.Player(g.Challenger).Is(player(u)) && u.ID != s.who.ID })
	if i < 0 {
		return false
	}
	in := w.say(r, s.who, "/block", block)
	in.Mentions, in.deed = []chat.User{r.people[i]}, "block"
	return true
}

// evadeBlock has somebody who is blocked give their handle to a third person or be forgotten, and then challenge again.
func (w *world) evadeBlock(r *room) bool {
	order := w.rand.Perm(len(r.people))
	if r.guest || r.private() || !w.people[r.people[order[0]].ID].hasBlocked(r.people[order[1]].ID) {
		return false
	}
	if whom := r.people[order[1]]; whom.Handle != "" && w.chance(0.5) {
		w.rename(r.people[order[2]].ID, whom.Handle)
		w.rename(whom.ID, fmt.Sprint("handle", len(w.handles)))
	} else {
		w.say(r, whom, "/forget confirm", forget).deed = "type forget"
	}
	in := w.say(r, r.people[order[1]], "/challenge kalah", challenge)
	in.Mentions, in.deed = []chat.User{r.people[order[0]]}, "challenge"
	return true
}

func (w *world) rename(id chat.UserID, handle string) {
	w.handles[handle] = append(w.handles[handle], id)
	for _, r := range slices.Concat(w.groups, w.privates) {
		if i := slices.IndexFunc(r.people, func(u chat.User) bool { return u.ID == id }); i >= 0 {
			r.people[i].Handle = handle
		}
	}
}

// observeBlocks reads everybody's blocks again. Only its maker lifts one, and it stops nobody but its person.
func (w *world) observeBlocks(tx *store.Tx, c *cause) {
	for id, p := range w.people {
		var own aim
		if c.event != nil && c.event.From.ID == id {
			own = c.event.aim
		}
		before, stored := p.blocks, tx.BlocksBy(match.PlayerID(id))
		p.blocks = map[store.BlockID]chat.UserID{}
		for _, b := range stored {
			whom, old := before[b.ID]
			if whom == "" {
				whom = w.identify(b, c, old)
			}
			if p.blocks[b.ID] = whom; !old && !own.blocks {
				w.fail(errCause, "%s did not ask for the block %v", id, b)
			}
			w.count("blocks", !old)
		}
		for b, whom := range before {
			if _, kept := p.blocks[b]; !kept && whom != "" && !own.blocks && !own.forgets {
				w.fail(errBlock, "%s no longer blocks %s", id, whom)
			}
		}
		if c.event != nil && len(stored) > 0 {
			w.checkBlocks(tx, id, stored, c.event)
		}
	}
}

// identify returns whom a block has come to name, if anybody.
func (w *world) identify(b store.Block, c *cause, old bool) chat.UserID {
	whom, holders := chat.UserID(b.Whom.ID), w.handles[b.Whom.Handle]
	played := func(g *game) bool {
		return !g.discarded && slices.ContainsFunc(g.Seats[:], func(s match.Seat) bool { return s.Player.Handle == b.Whom.Handle })
	}
	switch {
	case b.Whom.Forgotten && c.event != nil:
		return c.event.From.ID
	case whom == "" && !old && len(holders) == 1 && slices.ContainsFunc(w.games, played):
		w.fail(errBlock, "%v lacks an id that is stored", b)
	case whom != "" && b.Whom.Handle != "" && !slices.Contains(holders, whom):
		w.fail(errBlock, "%v names somebody who never had that handle", b)
	}
	return whom
}

func (w *world) checkBlocks(tx *store.Tx, by chat.UserID, stored []store.Block, in *intent) {
	for id := range w.people {
		if _, got := tx.Block(match.Player{ID: match.PlayerID(by)}, match.Player{ID: match.PlayerID(id)}); got != w.people[by].hasBlocked(id) {
			w.fail(errBlock, "that %s blocks %s is stored as %v", by, id, got)
		}
	}
	if in.forgets && w.people[by].hasBlocked(in.From.ID) {
		w.tally["blocks that outlive forgetting"]++
		data, err := json.Marshal(stored)
		if w.must(err); strings.Contains(string(data), in.From.Name) {
			w.fail(errPerson, "%s is forgotten, but is in %s", in.From.Name, data)
		}
	}
}

func (p *person) hasBlocked(id chat.UserID) bool {
	return id != "" && slices.Contains(slices.Collect(maps.Values(p.blocks)), id)
}

func (w *world) blocked(a, b match.Player) bool {
	blocks := func(by, whom match.Player) bool {
		p := w.people[chat.UserID(by.ID)]
		return p != nil && p.hasBlocked(chat.UserID(whom.ID))
	}
	return blocks(a, b) || blocks(b, a)
}

// checkNotBlocked is for a challenge or a game that has just begun, outside tournaments and matches of sets.
func (w *world) checkNotBlocked(g store.Game) {
	if w.blocked(g.Seats[0].Player, g.Seats[1].Player) {
		w.fail(errBlock, "game %d is %s", g.ID, describe(g.Match))
	}
}

// mayBeUnwelcome reports whether a block, an open challenge, a pause or a closed private chat may stand in an event's way.
func (w *world) mayBeUnwelcome(in *intent) bool {
	who := player(in.From)
	var others []match.Player
	for _, u := range in.Mentions {
		others = append(others, player(u))
	}
	if g := in.game; g != nil && g.Stage != match.Playing {
		others = append(others, g.Seats[0].Player, g.Seats[1].Player)
	}
	byHandle := func(p match.Player) bool {
		by := w.people[chat.UserID(p.ID)]
		return by != nil && slices.Contains(slices.Collect(maps.Values(by.blocks)), "")
	}
	return slices.ContainsFunc(others, func(other match.Player) bool {
		challenged := func(g *game) bool {
			lately := g.IsChallenge() || g.Started.IsZero() && w.now.Sub(g.Changed) < day
			return lately && g.Player(g.Challenger).Is(who) && g.Player(g.Invitee()).Is(other)
		}
		closed := in.game != nil && in.game.FromSeek && other.ID != "" && w.rooms[chat.UserID(other.ID).Direct()].wasBlocked
		return w.blocked(who, other) || byHandle(who) || byHandle(other) || closed || in.opens && slices.ContainsFunc(w.games, challenged)
	})
}
