package simulation

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// Here a seek is one more cause of games, and a block a reason to refuse one. Package lobby's tests check who is nearest.

var (
	seek        = aim{seeks: true}
	stopSeeking = aim{stopsSeeking: true}
	unblock     = aim{blocks: true}
	// Blocking somebody ends the challenges between the two.
	block = aim{
		blocks: true, anywhere: true, games: func(s scene) bool { return s.IsChallenge() },
		done: func(s scene) bool { return decline.done(s) || cancel.done(s) },
	}
)

// seek keeps to two pools, so that people meet.
func (w *world) seek(r *room) bool {
	_, ok := w.terms(r)
	return ok && saying("/seek kalah confirm"+pick(w, []string{"", "", "", " 1m"}), seek)(w, r)
}

// aboutSomebody has one member of a group mention another.
func aboutSomebody(command string, a aim) doing {
	return func(w *world, r *room) bool {
		if r.guest || r.private() {
			return false
		}
		order := w.rand.Perm(len(r.people))
		w.say(r, r.people[order[0]], command, a).Mentions = []chat.User{r.people[order[1]]}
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
	i := slices.IndexFunc(r.people, func(u chat.User) bool { return g.Player(g.Challenger).Means(player(u)) && u.ID != s.who.ID })
	if i < 0 {
		return false
	}
	in := w.say(r, s.who, "/block", block)
	in.Mentions, in.deed = []chat.User{r.people[i]}, "block"
	return true
}

// observeSeeks reads everybody's seek and blocks again, and requires a cause for each difference.
func (w *world) observeSeeks(tx *store.Tx, c *cause) {
	for id, p := range w.people {
		var own aim
		if c.event != nil && c.event.From.ID == id {
			own = c.event.aim
		}
		s, _ := tx.SeekOf(match.PlayerID(id))
		card, _ := tx.SeekBoard(s)
		switch {
		case s.ID == p.seek.ID:
		case s.ID != 0 && (!own.seeks || w.rooms[card.Chat] != c.event.room):
			w.fail(errCause, "%s did not seek in %s", id, card.Chat)
		case s.ID == 0 && !own.seeks && !own.stopsSeeking && (!c.timers || w.now.Sub(p.seek.Since) < min(p.seek.PerMove, day)):
			w.fail(errLost, "the seek of %s is gone", id)
		}
		p.seek, p.seeksIn = s, w.rooms[card.Chat]

		blocks := tx.BlocksBy(match.PlayerID(id))
		if !slices.Equal(blocks, p.blocks) && !own.blocks && (c.event == nil || !c.event.forgets) {
			w.fail(errCause, "the blocks of %s went from %v to %v", id, p.blocks, blocks)
		}
		w.count("blocks", len(blocks) > len(p.blocks))
		p.blocks = blocks
	}
}

// pairedSeeks lets a game start between two people who seek it, once, unless one has blocked the other.
func (w *world) pairedSeeks(added store.Game, c *cause) (rooms []*room, applies bool) {
	asked := c.event != nil && c.event.seeks
	if added.Stage != match.Playing || added.HasComputer() || added.Tournament != 0 || !asked && !c.timers || w.blocked(added.Seats[0].Player, added.Seats[1].Player) {
		return nil, false
	}
	for _, seat := range added.Seats {
		switch p := w.people[chat.UserID(seat.Player.ID)]; {
		case asked && player(c.event.From).Means(seat.Player):
			rooms = append(rooms, c.event.room)
		case p.seek.Pool == store.Pool{Rules: added.Game.Ruleset(), PerMove: added.PerMove}:
			rooms = append(rooms, p.seeksIn)
		default:
			return nil, false
		}
	}
	for _, seat := range added.Seats {
		w.people[chat.UserID(seat.Player.ID)].seek = store.Seek{}
	}
	w.tally["seeks paired"]++
	return slices.Compact(rooms), true
}

func (w *world) blocked(a, b match.Player) bool {
	blocks := func(by, whom match.Player) bool {
		p := w.people[chat.UserID(by.ID)]
		return p != nil && slices.ContainsFunc(p.blocks, func(b store.Block) bool { return b.Whom.Means(whom) })
	}
	return blocks(a, b) || blocks(b, a)
}

// mayBeUnwelcome reports whether a block, an open challenge or a pause may stand in an event's way.
func (w *world) mayBeUnwelcome(in *intent) bool {
	who := player(in.From)
	var others []match.Player
	for _, u := range in.Mentions {
		others = append(others, player(u))
	}
	if g := in.game; g != nil && g.Stage != match.Playing {
		others = append(others, g.Seats[0].Player, g.Seats[1].Player)
	}
	return slices.ContainsFunc(others, func(other match.Player) bool {
		challenged := func(g *game) bool {
			lately := g.IsChallenge() || g.Started.IsZero() && w.now.Sub(g.Changed) < day
			return lately && g.Player(g.Challenger).Means(who) && g.Player(g.Invitee()).Means(other)
		}
		return w.blocked(who, other) || in.opens && slices.ContainsFunc(w.games, challenged)
	})
}
