package simulation

import (
	"context"
	"fmt"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// link is the bot's connection to a platform.
type link struct {
	// deaf keeps the platform's events waiting, and mute fails every call to it.
	deaf, mute bool
	// deafFor is the total since the bot last started.
	deafFor time.Duration
}

var platforms = []chat.Platform{chat.Telegram, chat.Discord}

// listener is the [chat.Listener] of one platform.
type listener struct {
	chat.Sender
	w  *world
	on chat.Platform
}

func (l listener) Outage() (time.Duration, bool) {
	return l.w.links[l.on].deafFor, l.w.links[l.on].deaf
}

func (l listener) CatchUp(context.Context) bool {
	w, waiting := l.w, func(in *intent) bool { return in.Chat.Platform() == l.on }
	w.observe()
	for !w.dead && !w.links[l.on].deaf && slices.ContainsFunc(w.pending, waiting) {
		w.tally["events handled before a deadline's timer"]++
		w.deliverNext(waiting)
	}
	w.cause = &cause{timers: true}
	return !w.dead && !w.links[l.on].deaf
}

// cutOff puts a room's platform out, in one direction or both, and often for long.
func (w *world) cutOff(r *room) bool {
	l, how := w.links[r.id().Platform()], w.rand.IntN(4)
	l.deaf, l.mute = how != 0, how != 1
	w.trace = append(w.trace, fmt.Sprintf("%s is %+v", r.id().Platform(), *l))
	// People play on, to no effect as yet.
	w.doOne(deeds, r)
	w.doOne(deeds, r)
	w.runBot()
	return w.chance(0.3) || w.passTime(r)
}

func (w *world) reconnect(odds float64) {
	for _, p := range platforms {
		if l := w.links[p]; (l.deaf || l.mute) && w.chance(odds) {
			l.deaf, l.mute = false, false
			w.trace = append(w.trace, string(p)+" is back")
		}
	}
}

// arrives reports whether an event's platform lets it through.
func (w *world) arrives(in *intent) bool { return !w.links[in.Chat.Platform()].deaf }

func (g *game) mover() chat.UserID { return userAt(g.Match, g.Awaited()) }

// pass moves the clock, and credits the time to each player who could move in it.
func (w *world) pass(d time.Duration) {
	if w.now = w.now.Add(d); w.dead {
		return
	}
	for _, l := range w.links {
		if l.deaf {
			l.deafFor += d
		}
	}
	for _, g := range w.games {
		if g.Deadline().IsZero() || w.links[g.mover().Platform()].deaf {
			continue
		}
		if g.given.rev != g.Rev {
			g.given = turnTime{rev: g.Rev}
		}
		// Whoever shuts the bot out has only themselves to blame.
		if g.shown == g.Rev || slices.ContainsFunc(w.roomsOf(g), func(r *room) bool { return r.wasBlocked && r.has(g.mover()) }) {
			g.given.length += d
		}
	}
}

// turnTime is how long the mover has been able to move at a revision.
type turnTime struct {
	rev    int
	length time.Duration
}

// noteShown records a message that has reached a room, if it lets a game's mover move.
func (w *world) noteShown(r *room, m chat.Message) {
	for _, b := range buttonsOf(m) {
		if (b.verb == "m" || b.verb == "own") && b.game < w.nextID() && r.has(w.game(b.game).mover()) {
			w.game(b.game).shown = max(w.game(b.game).shown, b.rev)
		}
	}
}

// checkDeadline requires, of somebody who is found to have missed a deadline, that they had all their time
// with the board in front of them, and that nothing which they might have sent in it is still waiting.
func (w *world) checkDeadline(g *game, after match.Match, byTimer bool) {
	flagged := after.Nudged == match.Flagged && g.Nudged < match.Flagged
	if !flagged && after.Ending != match.TimedOut {
		return
	}
	on := g.mover().Platform()
	waiting := func(in *intent) bool { return in.Chat.Platform() == on }
	switch {
	case g.given.rev != g.Rev || g.given.length < g.PerMove:
		w.fail(errClock, "the mover in game %d had %+v of %v, and it is %s", g.ID, g.given, g.PerMove, describe(after))
	case w.links[on].deaf || byTimer && slices.ContainsFunc(w.pending, waiting):
		w.fail(errClock, "events of %s are waiting, and game %d is %s", on, g.ID, describe(after))
	}
}

// checkStoppedClocks requires that a clock waits only for a board that is queued where the bot may write.
func (w *world) checkStoppedClocks(tx *store.Tx) {
	for _, g := range w.games {
		coming := false
		for r := range g.audience {
			for _, id := range r.ids {
				coming = coming || r.has(g.mover()) && tx.IsQueued(id, store.GameSubject(g.ID)) && !tx.Chat(id).Parked
			}
		}
		w.count("clocks that wait for a board", g.ClockStopped())
		// The bot looks once a minute for a board that has left the queue in some other way.
		if g.ClockStopped() && !coming && w.now.Sub(g.Stopped) > time.Minute {
			w.fail(errClock, "the clock of game %d has waited since %v for a board that is not coming", g.ID, g.Stopped)
		}
	}
}
