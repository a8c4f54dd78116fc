package simulation

import (
	"fmt"
	"time"

	"mancalabot/engine/match"
	"mancalabot/store"
)

// absence is what the model knows of somebody's time away.
type absence struct {
	until time.Time
	// booked is all that they ever took. Within one year's allowance, a request is sure to work.
	booked time.Duration
}

// goAway takes a length of zero for coming back.
func goAway(length time.Duration) aim {
	return aim{
		anywhere: true,
		games:    func(s scene) bool { return s.plays() && s.Tournament == 0 },
		done: func(s scene) bool {
			other := s.side().Other()
			return s.after.Rev == s.Rev && s.after.Stage == s.Stage && s.after.Seats[other].Back.Equal(s.Seats[other].Back)
		},
		update: func(w *world, in *intent) bool { return w.setAbsence(in, length) },
	}
}

// awayAim reads the argument of a button.
func awayAim(arg string) aim {
	if arg == "off" {
		return goAway(0)
	}
	if hours, err := time.ParseDuration(arg + "h"); err == nil {
		return goAway(24 * hours)
	}
	return aim{}
}

func (w *world) setAbsence(in *intent, length time.Duration) bool {
	a := &in.who.away
	if length == 0 {
		wasAway := w.now.Before(a.until)
		if wasAway {
			a.until = time.Time{}
		}
		return wasAway
	}
	until := w.now.Add(length)
	var stored match.Absence
	w.view(func(tx *store.Tx) { stored = tx.Habits(in.who.player().ID).Away })
	if a.booked+length > match.MaxAway && !stored.Until.Equal(until) {
		return false
	}
	a.until, a.booked = until, a.booked+length
	for _, g := range w.games {
		if g.Awaits(in.who.player()) && (g.Overdue(w.now) || !w.now.Before(g.Due())) {
			g.missed = g.Rev
		}
	}
	return true
}

// leave has a player go away, mostly one whom a game awaits.
func (w *world) leave(r *room) bool {
	s, ok := w.look(r, "m")
	days := pick(w, []int{1, 1, 1, 3, 10, 25})
	return ok && w.say(r, s.who, fmt.Sprintf("/settings away %dd", days), goAway(time.Duration(days)*day)) != nil
}

// pressAway has a player ask for the choices, and press one.
func (w *world) pressAway(r *room) bool {
	s, ok := w.look(r, "m")
	if !ok || w.say(r, s.who, "/settings away", aim{}) == nil {
		return false
	}
	w.runBot()
	return pressing("away")(w, r)
}

func (w *world) comeBack(r *room) bool {
	for _, who := range r.people {
		if w.now.Before(who.away.until) {
			return w.say(r, who, "/settings away off", goAway(0)) != nil
		}
	}
	return false
}

// checkAbsence requires that nobody who is away is reminded or loses a game to the
// clock, unless it is a tournament's or that was already due when they left.
func (w *world) checkAbsence(g *game, after match.Match) {
	p := w.people[userAt(g.Match, g.Awaited())]
	if g.Stage != match.Playing || g.Tournament != 0 || g.missed == g.Rev || p == nil || !w.now.Before(p.away.until) {
		return
	}
	if after.Nudged > g.Nudged || after.Ending == match.TimedOut || after.Ending == match.Abandoned {
		w.fail(errClock, "game %d went from %s to %s while its mover was away", g.ID, describe(g.Match), describe(after))
	}
}

// hasReturned reports whether all that time did to a game was to end an absence that was over.
func hasReturned(before, after match.Match, now time.Time) (returned bool) {
	for side, seat := range before.Seats {
		if !seat.Back.IsZero() && !now.Before(seat.Back) {
			before.Seats[side].Back, returned = time.Time{}, true
		}
	}
	return returned && factsOf(before) == factsOf(after)
}
