package simulation

import (
	"slices"
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// The model knows no rules. It is each game as it was last read from the store:
// [world.observe] reads them again, and every difference must have a cause.

// game is a game as last read, and what its chats have been shown of it.
type game struct {
	store.Game
	// players are by side, and set only if the game began with both. The record drops those who are forgotten.
	players [2]*person
	// rooms are owed its board. Those in audience may be shown it.
	rooms    []*room
	audience map[*room]bool
	// erased is the latest revision at which somebody deleted a room's true board.
	// The bot is not told, so it owes no other until asked.
	erased map[*room]int
	// outdated is set if somebody whom the board names was forgotten after the end, which redraws nothing.
	outdated bool
	// discarded is set once the store no longer has it.
	discarded bool
	// called is the latest revision at which the awaited player was called.
	called int
	// callsLeft is how many changes may still notify somebody.
	callsLeft int
	plans     []plan
	// missed is the latest revision whose deadline or reminder was due when its mover went away.
	missed int
	// shown is the latest revision whose board has reached its mover, and given the time that they have had since.
	shown int
	given turnTime
}

// facts is the part of a game that changes only for a cause.
type facts struct {
	rev    int
	stage  match.Stage
	seats  [2]match.PlayerID
	record engine.Game
	terms  match.Terms
	offer  match.Offer
	nudged match.Nudge
	// turnBegan is in milliseconds of the time that the bot was running, and could hear the mover.
	turnBegan int64
	// back is when each side's absence ends, in milliseconds.
	back   [2]int64
	ending match.Ending
	result engine.Result
}

func factsOf(m match.Match) facts {
	return facts{
		rev: m.Rev, stage: m.Stage, seats: [2]match.PlayerID{m.Seats[0].Player.ID, m.Seats[1].Player.ID},
		record: m.Game, terms: m.Terms, offer: m.Offer, nudged: m.Nudged,
		turnBegan: m.Changed.Add(-m.Excused).UnixMilli(), ending: m.Ending, result: m.Result,
		back: [2]int64{m.Seats[0].Back.UnixMilli(), m.Seats[1].Back.UnixMilli()},
	}
}

// intent is an event, and what its sender means by it.
type intent struct {
	chat.Event
	aim
	deed string
	who  *person
	room *room
	// game is the game that it names, if any. Unless rev is zero, it holds only at that revision.
	game *game
	rev  int
}

// cause is what the bot has been asked to do since the last observation. Whatever
// it is, the computer may have moved.
type cause struct {
	// event is nil for a repeat, which may change nothing.
	event *intent
	// timers is set if they have had the chance to fire.
	timers bool
	// all asks for the games that have ended to be read too. They are most of the store.
	all bool
}

// aimOf returns what p has asked for, which is nothing unless the event is theirs.
func (c *cause) aimOf(p *person) aim {
	if c.event == nil || c.event.who != p {
		return aim{}
	}
	return c.event.aim
}

// observe reads the games again, and checks what has changed against w.cause.
func (w *world) observe() {
	c := w.cause
	if w.dead || c == nil && !slices.ContainsFunc(w.games, (*game).AwaitsComputer) {
		return
	}
	if w.cause = nil; c == nil {
		c = &cause{}
	}
	w.view(func(tx *store.Tx) {
		in, changed := c.event, false
		sure := in != nil && w.isSure(in) && (in.game == nil || !tx.Dropped(in.game.ID))
		w.count("stale presses", in != nil && in.rev != 0 && in.rev != in.game.Rev)
		for _, g := range w.games {
			if g.Stage != match.Ended || c.all || in != nil && (in.game == g || in.anywhere) {
				changed = w.observeGame(tx, g, c) || changed
			}
		}
		competed := w.observeTournaments(tx, c, changed) && in != nil && in.competes
		for added, ok := tx.Game(w.nextID()); ok; added, ok = tx.Game(w.nextID()) {
			if w.admit(added, c) {
				continue
			}
			if in == nil || !in.opens || changed || !added.Has(in.who.player()) {
				w.fail(errCause, "nobody asked for game %d", added.ID)
				return
			}
			w.open(added, in)
			changed = true
		}
		w.observeSeeks(tx, c)
		w.observeBlocks(tx, c)
		if in != nil {
			w.conclude(tx, in, sure, changed || competed)
		}
	})
}

// observeGame reports whether the cause's event changed g.
func (w *world) observeGame(tx *store.Tx, g *game, c *cause) bool {
	stored, kept := tx.Game(g.ID)
	if !kept {
		w.checkDiscarded(g)
		return false
	}
	before, in := g.Game, c.event
	if !slices.Equal(away(before), away(stored)) {
		w.tally["boards moved"]++
		// Whoever moves their own board is looking at it, and any call that was queued stays behind.
		g.called = stored.Rev
	}
	if before.ClockStopped() && stored.Rev == before.Rev {
		// The time for which a clock has waited is no change.
		before.Changed, before.Excused = stored.Changed, stored.Excused
		g.Game = before
	}
	if factsOf(stored.Match) == factsOf(before.Match) {
		g.Game, g.outdated = stored, g.outdated || stored.Remover != before.Remover
		w.checkCalled(tx, g)
		return false
	}
	if in != nil && !w.mayChange(in, g) {
		in = nil
	}
	w.checkChange(tx, g, stored.Match, in, c.timers)
	if stored.Rated() && !before.Rated() {
		w.rate(before.Match, stored.Result)
	}
	if in != nil && before.IsChallenge() && stored.Has(in.who.player()) {
		w.seat(g, in)
	}
	if before.IsChallenge() && !stored.Started.IsZero() {
		w.checkNotBlocked(stored)
	}
	g.Game, g.outdated, g.callsLeft = stored, before.Stage == match.Ended, g.callsLeft+1
	return in != nil
}

// conclude checks an event's effect as a whole.
func (w *world) conclude(tx *store.Tx, in *intent, sure, changed bool) {
	if sure && !changed {
		w.fail(errLost, "%s (%s) was plainly legal, and changed nothing", in.ID, in.deed)
	}
	// Setting a habit, being forgotten, blocking and taking part in a tournament are answered privately, whatever they do to games.
	w.tookEffect[in.ID] = changed && in.update == nil && !in.competes && !in.blocks
	if in.update != nil {
		changed = in.update(w, in)
		w.checkPerson(tx, in.who)
	}
	if in.done != nil || in.opens || in.competes || in.update != nil {
		w.count(in.deed+" (took effect)", changed)
		w.count("refusals", !changed)
	}
}

func (w *world) nextID() match.ID { return match.ID(len(w.games) + 1) }

func (w *world) add(stored store.Game, rooms []*room) *game {
	g := &game{Game: stored, rooms: slices.Clone(rooms), audience: map[*room]bool{}, erased: map[*room]int{}, callsLeft: 1}
	g.players = w.playersOf(stored.Match)
	w.games = append(w.games, g)
	w.tally["games"]++
	return g
}

// open adds the game that an event asked for.
func (w *world) open(stored store.Game, in *intent) {
	var rooms []*room
	if old := in.game; old != nil && !strings.HasPrefix(in.Data, "use:") {
		// A rematch is followed wherever the old game was. A game from a study board is not.
		rooms = old.rooms
	}
	w.checkNotBlocked(stored)
	w.seat(w.add(stored, rooms), in)
}

// seat lets a game be shown where a player has come to it.
func (w *world) seat(g *game, in *intent) {
	if (len(g.rooms) == 0 || in.anywhere) && !slices.Contains(g.rooms, in.room) {
		g.rooms = append(g.rooms, in.room)
	}
	g.audience[in.who.room] = true
	for _, r := range g.rooms {
		r.invited[in.From.ID] = true
	}
	w.show(g)
}

// show lets a game be shown in its rooms, and in its players' private chats.
func (w *world) show(g *game) {
	w.count("games across chats", len(g.rooms) > 1)
	for _, r := range g.rooms {
		g.audience[r] = true
		r.invited[userAt(g.Match, engine.South)], r.invited[userAt(g.Match, engine.North)] = true, true
	}
	for _, who := range []chat.UserID{userAt(g.Match, engine.South), userAt(g.Match, engine.North)} {
		if who != "" {
			g.audience[w.rooms[who.Direct()]] = true
		}
	}
}

func (w *world) scene(in *intent, g *game) scene {
	s := scene{
		who: in.who.player(), chat: in.Chat, message: in.Message, now: w.now,
		admin: in.room.isAdmin(in.who), confirms: in.who.habits["confirm"],
	}
	if g != nil {
		s.Game, s.manages = g.Game, g.Tournament != 0 && w.manages(in, g.Tournament)
		s.moverIsHeard = g.mover() != "" && !w.links[g.mover().Platform()].deaf
	}
	if in.game != nil {
		s.named = in.game.Game
	}
	return s
}

// reaches reports whether an event comes from a chat that may act on g, and is not stale.
func (in *intent) reaches(g *game) bool {
	within := in.anywhere || g.In(in.Chat) != nil || in.Private && g.Has(in.who.player())
	return within && (g != in.game || in.rev == 0 || in.rev == g.Rev)
}

// mayChange is false for an event that is stale, a stranger's, or about another game.
func (w *world) mayChange(in *intent, g *game) bool {
	s := w.scene(in, g)
	meant := in.games == nil && g == in.game || in.games.holds(s)
	return in.done != nil && meant && in.reaches(g) && (g.Has(s.who) || in.outsider.holds(s))
}

// busy is a number of running games that is well within the bot's limits for one person.
const busy = 15

func (w *world) isSure(in *intent) bool {
	running := 0
	for _, g := range w.games {
		if g.Stage != match.Ended && g.Has(in.who.player()) {
			running++
		}
		// A challenge may answer its sender's picker, whose sets not every game allows.
		if in.opens && g.Sets > 1 && w.scene(in, g).choosing() {
			return false
		}
	}
	return running < busy && !w.mayBeUnwelcome(in) && (in.game == nil || in.reaches(in.game)) && in.sure.holds(w.scene(in, in.game))
}

// roomsOf returns a game's rooms, and those to which its players have moved their boards.
func (w *world) roomsOf(g *game) []*room {
	rooms := slices.Clone(g.rooms)
	for _, id := range away(g.Game) {
		rooms = append(rooms, w.rooms[id])
	}
	return rooms
}

// away returns the private chats to which a game's players have moved their boards.
func away(g store.Game) (chats []chat.ID) {
	for _, b := range g.Boards {
		for _, seat := range g.Seats {
			if slices.Contains(b.Away, seat.Player.ID) {
				chats = append(chats, chat.UserID(seat.Player.ID).Direct())
			}
		}
	}
	return chats
}

// playersOf has nil for the computer, an empty seat and somebody forgotten.
func (w *world) playersOf(m match.Match) [2]*person {
	return [2]*person{w.people[userAt(m, engine.South)], w.people[userAt(m, engine.North)]}
}

func userAt(m match.Match, side engine.Side) chat.UserID { return chat.UserID(m.Player(side).ID) }

func (w *world) view(read func(*store.Tx)) {
	w.must(w.store.View(func(tx *store.Tx) error {
		read(tx)
		return nil
	}))
}

func (w *world) update(change func(*store.Tx)) {
	w.must(w.store.Update(func(tx *store.Tx) error {
		change(tx)
		return nil
	}))
}

const day = 24 * time.Hour
