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
// [simulator.observe] reads them again, and every difference must have a cause.

// game is a game as last read, and what its chats have been shown of it.
type game struct {
	store.Game
	// players are by side, and set only if the game began with both. The record drops those who are forgotten.
	players [2]*person
	// rooms are owed its board. Those in audience may be shown it.
	rooms    []*room
	audience map[*room]bool
	// deletedAt is the latest revision at which somebody deleted a room's true board.
	// The bot is not told, so it owes no other until asked.
	deletedAt map[*room]int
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
	// shown is the latest revision whose board has reached its mover, and moverHad the time that they have had since.
	shown    int
	moverHad turnTime
	// befriending are the strangers who have asked to be friends.
	befriending []*person
}

// facts is the part of a game that changes only for a cause.
type facts struct {
	rev    int
	stage  match.Stage
	seats  [2]match.PlayerID
	record engine.Game
	terms  match.Terms
	offer  match.Offer
	nudged match.Reminder
	// turnBegan is in milliseconds of the time that the bot was running, and could hear the mover.
	turnBegan int64
	held      bool
	// back is when each side's absence ends, in milliseconds.
	back   [2]int64
	ending match.Ending
	result engine.Result
}

func factsOf(m match.Match) facts {
	return facts{
		rev: m.Rev, stage: m.Stage, seats: [2]match.PlayerID{m.Seats[0].Player.ID, m.Seats[1].Player.ID},
		record: m.Game, terms: m.Terms, offer: m.Offer, nudged: m.LastReminder,
		turnBegan: m.Changed.Add(-m.Downtime).UnixMilli(), ending: m.Ending, result: m.Result, held: m.Held,
		back: [2]int64{m.Seats[0].Back.UnixMilli(), m.Seats[1].Back.UnixMilli()},
	}
}

// request is an event, and what its sender means by it.
type request struct {
	chat.Event
	expectation
	action string
	who    *person
	room   *room
	// game is the game that it names, if any. Unless rev is zero, it holds only at that revision.
	game *game
	rev  int
}

// cause is what the bot has been asked to do since the last observation. Whatever
// it is, the computer may have moved.
type cause struct {
	// event is nil for a repeat, which may change nothing.
	event *request
	// timers is set if they have had the chance to fire.
	timers bool
	// all asks for the games that have ended to be read too. They are most of the store.
	all bool
}

// expectationOf returns what p has asked for, which is nothing unless the event is theirs.
func (c *cause) expectationOf(p *person) expectation {
	if c.event == nil || c.event.who != p {
		return noChange
	}
	return c.event.expectation
}

// observe reads the games again, and checks what has changed against sim.cause.
func (sim *simulator) observe() {
	c := sim.cause
	if sim.dead || c == nil && !slices.ContainsFunc(sim.games, (*game).AwaitsComputer) {
		return
	}
	if sim.cause = nil; c == nil {
		c = &cause{}
	}
	sim.View(func(tx *store.Tx) {
		in, changed := c.event, false
		mustWork := in != nil && sim.mustWork(in) && (in.game == nil || !tx.Dropped(in.game.ID))
		sim.count("stale presses", in != nil && in.rev != 0 && in.rev != in.game.Rev)
		for _, g := range sim.games {
			if g.Stage != match.Ended || c.all || in != nil && (in.game == g || in.anywhere) {
				changed = sim.observeGame(tx, g, c) || changed
			}
		}
		competed := sim.observeTournaments(tx, c, changed) && in != nil && in.competes
		for added, ok := tx.Game(sim.nextID()); ok; added, ok = tx.Game(sim.nextID()) {
			if sim.explainNewGame(added, c) {
				continue
			}
			if in == nil || !in.opens || changed || !added.Has(in.who.player()) {
				sim.fail(errCause, "nobody asked for game %d", added.ID)
				return
			}
			sim.open(added, in)
			changed = true
		}
		sim.observeSeeks(tx, c)
		sim.observeBlocks(tx, c)
		if in != nil {
			sim.conclude(tx, in, mustWork, changed || competed)
		}
	})
}

// observeGame reports whether the cause's event changed g.
func (sim *simulator) observeGame(tx *store.Tx, g *game, c *cause) bool {
	stored, kept := tx.Game(g.ID)
	if !kept {
		sim.checkDiscarded(g)
		return false
	}
	before, in := g.Game, c.event
	sim.checkTalk(tx, g, stored.Match, in)
	if !slices.Equal(privateBoards(before), privateBoards(stored)) {
		sim.counts["boards moved"]++
		// Whoever moves their own board is looking at it, and any call that was queued stays behind.
		g.called = stored.Rev
	}
	if before.ClockStopped() && stored.Rev == before.Rev {
		// The time for which a clock has waited is no change.
		before.Changed, before.Downtime = stored.Changed, stored.Downtime
		g.Game = before
	}
	if factsOf(stored.Match) == factsOf(before.Match) {
		g.Game, g.outdated = stored, g.outdated || stored.Remover != before.Remover
		sim.checkCalled(tx, g)
		return false
	}
	if in != nil && !sim.mayChange(in, g) {
		in = nil
	}
	sim.checkChange(tx, g, stored.Match, in, c.timers)
	if stored.Rated() && !before.Rated() {
		sim.rate(before.Match, stored.Result)
	}
	if in != nil && before.IsChallenge() && stored.Has(in.who.player()) {
		sim.seat(g, in)
	}
	if before.IsChallenge() && !stored.Started.IsZero() {
		sim.checkNotBlocked(stored)
	}
	if before.IsChallenge() && !stored.Started.IsZero() && g.players[0] != nil && g.players[1] != nil {
		g.players = sim.playersOf(stored.Match) // a lot may have changed their sides
	}
	for _, r := range g.rooms {
		r.invited[chat.UserID(stored.Remover.ID)] = true // the result names them
	}
	g.Game, g.outdated, g.callsLeft = stored, before.Stage == match.Ended, g.callsLeft+1
	return in != nil
}

// conclude checks an event's effect as a whole.
func (sim *simulator) conclude(tx *store.Tx, in *request, mustWork, changed bool) {
	if mustWork && !changed {
		sim.fail(errLost, "%s (%s) was plainly legal, and changed nothing", in.ID, in.action)
	}
	// Setting a preference, being forgotten, blocking and taking part in a tournament are answered privately, whatever they do to games.
	sim.tookEffect[in.ID] = changed && in.update == nil && !in.competes && !in.blocks
	if in.update != nil {
		changed = in.update(sim, in)
		sim.checkPerson(tx, in.who)
	}
	if in.mustHold != nil || in.opens || in.competes || in.update != nil {
		sim.count(in.action+" (took effect)", changed)
		sim.count("refusals", !changed)
	}
}

func (sim *simulator) nextID() match.ID { return match.ID(len(sim.games) + 1) }

func (sim *simulator) add(stored store.Game, rooms []*room) *game {
	g := &game{Game: stored, rooms: slices.Clone(rooms), audience: map[*room]bool{}, deletedAt: map[*room]int{}, callsLeft: 1}
	g.players = sim.playersOf(stored.Match)
	sim.games = append(sim.games, g)
	sim.counts["games"]++
	return g
}

// open adds the game that an event asked for.
func (sim *simulator) open(stored store.Game, in *request) {
	var rooms []*room
	if in.toFriend {
		rooms = sim.checkFriendsRooms(stored, in)
	} else if old := in.game; old != nil && !strings.HasPrefix(in.Data, "use:") {
		// A rematch is followed wherever the old game was. A game from a study board is not.
		rooms = old.rooms
	}
	sim.checkNotBlocked(stored)
	g := sim.add(stored, rooms)
	if in.game != nil && in.game.FromSeek {
		g.befriending = slices.Clone(in.game.befriending)
	}
	sim.seat(g, in)
}

// seat lets a game be shown where a player has come to it.
func (sim *simulator) seat(g *game, in *request) {
	if (len(g.rooms) == 0 || in.anywhere && !in.blocks) && !slices.Contains(g.rooms, in.room) {
		g.rooms = append(g.rooms, in.room)
	}
	g.audience[in.who.room] = true
	for _, r := range g.rooms {
		r.invited[in.From.ID] = true
	}
	sim.allowShowing(g)
}

// allowShowing lets a game be shown in its rooms, and in its players' private chats.
func (sim *simulator) allowShowing(g *game) {
	sim.count("games across chats", len(g.rooms) > 1)
	for _, r := range g.rooms {
		g.audience[r] = true
		r.invited[userAt(g.Match, engine.South)], r.invited[userAt(g.Match, engine.North)] = true, true
	}
	for _, who := range []chat.UserID{userAt(g.Match, engine.South), userAt(g.Match, engine.North)} {
		if who != "" {
			g.audience[sim.rooms[who.Direct()]] = true
		}
	}
}

func (sim *simulator) situation(in *request, g *game) situation {
	s := situation{
		who: in.who.player(), chat: in.Chat, message: in.Message, now: sim.now(),
		admin: in.room.isAdmin(in.who), confirms: in.who.preferences["confirm"],
	}
	if g != nil {
		s.Game, s.manages = g.Game, g.Tournament != 0 && sim.manages(in, g.Tournament)
		s.moverIsHeard = g.mover() != "" && !sim.connections[g.mover().Platform()].eventsHeld
	}
	if in.game != nil {
		s.named = in.game.Game
	}
	return s
}

// reaches reports whether an event comes from a chat that may act on g, and is not stale.
func (in *request) reaches(g *game) bool {
	within := in.anywhere || g.In(in.Chat) != nil || in.Private && g.Has(in.who.player())
	return within && (g != in.game || in.rev == 0 || in.rev == g.Rev)
}

// mayChange is false for an event that is stale, a stranger's, or about another game.
func (sim *simulator) mayChange(in *request, g *game) bool {
	s := sim.situation(in, g)
	meant := in.games == nil && g == in.game || in.games.holds(s)
	return in.mustHold != nil && meant && in.reaches(g) && (g.Has(s.who) || in.outsider.holds(s))
}

// busy is a number of running games that is well within the bot's limits for one person.
const busy = 15

func (sim *simulator) mustWork(in *request) bool {
	running := 0
	for _, g := range sim.games {
		if g.Stage != match.Ended && g.Has(in.who.player()) {
			running++
		}
		// A challenge may answer its sender's picker, whose sets not every game allows.
		if in.opens && g.Sets > 1 && sim.situation(in, g).choosing() {
			return false
		}
	}
	return running < busy && !sim.mayBeUnwelcome(in) && (in.game == nil || in.reaches(in.game)) && in.mustWork.holds(sim.situation(in, in.game))
}

// roomsOf returns a game's rooms, and those to which its players have moved their boards.
func (sim *simulator) roomsOf(g *game) []*room {
	rooms := slices.Clone(g.rooms)
	for _, id := range privateBoards(g.Game) {
		rooms = append(rooms, sim.rooms[id])
	}
	return rooms
}

// privateBoards returns the private chats to which a game's players have moved their boards.
func privateBoards(g store.Game) (chats []chat.ID) {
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
func (sim *simulator) playersOf(m match.Match) [2]*person {
	return [2]*person{sim.people[userAt(m, engine.South)], sim.people[userAt(m, engine.North)]}
}

func userAt(m match.Match, side engine.Side) chat.UserID { return chat.UserID(m.Player(side).ID) }

const day = 24 * time.Hour
