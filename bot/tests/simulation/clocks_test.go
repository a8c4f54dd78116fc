package simulation

import (
	"context"
	"fmt"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// connection is the bot's connection to a platform.
type connection struct {
	// eventsHeld keeps the platform's events waiting, and callsFail fails every call to it.
	eventsHeld, callsFail bool
	// heldFor is the total since the bot last started.
	heldFor time.Duration
}

var platforms = []chat.Platform{chat.Telegram, chat.Discord}

// listener is the [chat.Listener] of one platform.
type listener struct {
	chat.Sender
	sim *simulator
	on  chat.Platform
}

func (l listener) Outage() (time.Duration, bool) {
	return l.sim.connections[l.on].heldFor, l.sim.connections[l.on].eventsHeld
}

func (l listener) CatchUp(context.Context) bool {
	sim, waiting := l.sim, func(in *request) bool { return in.Chat.Platform() == l.on }
	sim.observe()
	for !sim.dead && !sim.connections[l.on].eventsHeld && slices.ContainsFunc(sim.pending, waiting) {
		sim.counts["events handled before a deadline's timer"]++
		sim.deliverNext(waiting)
	}
	sim.cause = &cause{timers: true}
	return !sim.dead && !sim.connections[l.on].eventsHeld
}

// startOutage puts a room's platform out, in one direction or both, and often for long.
func (sim *simulator) startOutage(r *room) bool {
	l, how := sim.connections[r.id().Platform()], sim.rand.IntN(4)
	l.eventsHeld, l.callsFail = how != 0, how != 1
	sim.trace = append(sim.trace, fmt.Sprintf("%s is %+v", r.id().Platform(), *l))
	// People play on, to no effect as yet.
	sim.doRandom(actions, r)
	sim.doRandom(actions, r)
	sim.runBot()
	return sim.chance(0.3) || sim.passTime(r)
}

func (sim *simulator) reconnect(odds float64) {
	for _, p := range platforms {
		if l := sim.connections[p]; (l.eventsHeld || l.callsFail) && sim.chance(odds) {
			l.eventsHeld, l.callsFail = false, false
			sim.trace = append(sim.trace, string(p)+" is back")
		}
	}
}

// arrives reports whether an event's platform lets it through.
func (sim *simulator) arrives(in *request) bool {
	return !sim.connections[in.Chat.Platform()].eventsHeld
}

func (g *game) mover() chat.UserID { return userAt(g.Match, g.Awaited()) }

// advance moves the clock, and credits the time to each player who could move in it.
func (sim *simulator) advance(d time.Duration) {
	if sim.Clock.Advance(d); sim.dead {
		return
	}
	for _, l := range sim.connections {
		if l.eventsHeld {
			l.heldFor += d
		}
	}
	for _, g := range sim.games {
		if g.Deadline().IsZero() || g.Held || sim.connections[g.mover().Platform()].eventsHeld {
			continue
		}
		if g.moverHad.rev != g.Rev {
			g.moverHad = turnTime{rev: g.Rev}
		}
		// The clock of somebody who has blocked the bot runs without a board.
		if g.shown == g.Rev || slices.ContainsFunc(sim.roomsOf(g), func(r *room) bool { return r.wasBlocked && r.has(g.mover()) }) {
			g.moverHad.length += d
			g.moverHad.away += min(d, max(0, g.Seats[g.Awaited()].Back.Sub(sim.now().Add(-d))))
		}
	}
}

// turnTime is how long the mover has been able to move at a revision, and how much of that they were away.
type turnTime struct {
	rev          int
	length, away time.Duration
}

func (g *game) thisTurn() turnTime {
	if g.moverHad.rev != g.Rev {
		return turnTime{}
	}
	return g.moverHad
}

// checkBank requires that a bank falls only on its player's turn, and by no more than they had with the board
// in front of them, less their time away and what quiet hours gave them. It grows only by the increments of moves.
func (sim *simulator) checkBank(g *game, after match.Match) {
	if g.Bank == 0 || g.Stage != match.Playing || after.Stage != match.Playing {
		return
	}
	for side := range engine.North + 1 {
		var most, earned time.Duration
		if had := g.thisTurn(); side == g.Awaited() {
			most = had.length - had.away
			most -= min(max(0, most-g.GraceFrom), g.Grace)
		}
		for n := g.Match.Game.Len(); n < after.Game.Len(); n++ {
			if _, sown := after.Game.Move(n).Column(); sown && after.Game.Rewind(n).Position().Turn() == side {
				earned += g.Increment
			}
		}
		charged := g.TimeLeft(side) + earned - after.TimeLeft(side)
		if charged < 0 && after.TimeLeft(side) > earned+time.Second || charged > most && after.TimeLeft(side) < match.MaxClock {
			sim.fail(errClock, "%v in game %d had %+v, and was charged %v", side, g.ID, g.thisTurn(), charged)
		}
		sim.count("banks charged", charged > 0)
	}
}

// noteShown records a message that has reached a room, if it lets a game's mover move.
func (sim *simulator) noteShown(r *room, m chat.Message) {
	for _, b := range buttonsOf(m) {
		// One message can take the place of several alerts.
		isDigest := b.verb == "board" && slices.ContainsFunc(m.Text, isMention)
		if (b.verb == "m" || b.verb == "own" || isDigest && r.private) && b.game != 0 && b.game < sim.nextID() && r.has(sim.game(b.game).mover()) {
			sim.game(b.game).shown = max(sim.game(b.game).shown, b.rev)
		}
	}
}

// checkDeadline requires, of somebody who is found to have missed a deadline, that they had all their time
// with the board in front of them, and that nothing which they might have sent in it is still waiting.
func (sim *simulator) checkDeadline(g *game, after match.Match, byTimer bool) {
	flagged := after.LastReminder == match.Flagged && g.LastReminder < match.Flagged
	if !flagged && after.Ending != match.TimedOut {
		return
	}
	on := g.mover().Platform()
	waiting := func(in *request) bool { return in.Chat.Platform() == on }
	switch {
	case g.thisTurn().length < g.TimeLeft(g.Awaited()):
		sim.fail(errClock, "the mover in game %d had %+v of %v, and it is %s", g.ID, g.moverHad, g.TimeLeft(g.Awaited()), describe(after))
	case sim.connections[on].eventsHeld || byTimer && slices.ContainsFunc(sim.pending, waiting):
		sim.fail(errClock, "events of %s are waiting, and game %d is %s", on, g.ID, describe(after))
	}
}

// checkStoppedClocks requires that a clock waits only for a board that is queued where the bot may write.
func (sim *simulator) checkStoppedClocks(tx *store.Tx) {
	for _, g := range sim.games {
		coming := false
		for r := range g.audience {
			for _, id := range r.ids {
				coming = coming || r.has(g.mover()) && tx.IsQueued(id, store.GameSubject(g.ID)) && !tx.Chat(id).Parked
			}
		}
		sim.count("clocks that wait for a board", g.AwaitsDelivery())
		// The bot looks once a minute for a board that has left the queue in some other way.
		if g.AwaitsDelivery() && !coming && sim.now().Sub(g.Stopped) > time.Minute {
			sim.fail(errClock, "the clock of game %d has waited since %v for a board that is not coming", g.ID, g.Stopped)
		}
	}
}
