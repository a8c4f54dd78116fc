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
func goAway(length time.Duration) expectation {
	return expectation{
		anywhere: true,
		games:    func(s situation) bool { return s.plays() && s.Tournament == 0 },
		mustHold: func(s situation) bool {
			other := s.side().Other()
			return s.after.Rev == s.Rev && s.after.Stage == s.Stage && s.after.Seats[other].Back.Equal(s.Seats[other].Back)
		},
		update: func(sim *simulator, in *request) bool { return sim.setAbsence(in, length) },
	}
}

// awayExpectation reads the argument of a button.
func awayExpectation(arg string) expectation {
	if arg == "off" {
		return goAway(0)
	}
	if hours, err := time.ParseDuration(arg + "h"); err == nil {
		return goAway(24 * hours)
	}
	return noChange
}

func (sim *simulator) setAbsence(in *request, length time.Duration) bool {
	a := &in.who.away
	if length == 0 {
		wasAway := sim.now().Before(a.until)
		if wasAway {
			a.until = time.Time{}
		}
		return wasAway
	}
	until := sim.now().Add(length)
	var stored match.Absence
	sim.View(func(tx *store.Tx) { stored = tx.Preferences(in.who.player().ID).Away })
	if a.booked+length > match.MaxAway && !stored.Until.Equal(until) {
		return false
	}
	a.until, a.booked = until, a.booked+length
	for _, g := range sim.games {
		if g.Awaits(in.who.player()) && (g.Overdue(sim.now()) || !sim.now().Before(g.Due())) {
			g.missed = g.Rev
		}
	}
	return true
}

// goAwayForDays has a player go away, mostly one whom a game awaits.
func (sim *simulator) goAwayForDays(r *room) bool {
	s, ok := sim.findButton(r, "m")
	days := pick(sim, []int{1, 1, 1, 3, 10, 25})
	return ok && sim.say(r, s.who, fmt.Sprintf("/settings away %dd", days), goAway(time.Duration(days)*day)) != nil
}

// pressAway has a player ask for the choices, and press one.
func (sim *simulator) pressAway(r *room) bool {
	s, ok := sim.findButton(r, "m")
	if !ok || sim.say(r, s.who, "/settings away", noChange) == nil {
		return false
	}
	sim.runBot()
	return pressing("away")(sim, r)
}

func (sim *simulator) comeBack(r *room) bool {
	for _, who := range r.people {
		if sim.now().Before(who.away.until) {
			return sim.say(r, who, "/settings away off", goAway(0)) != nil
		}
	}
	return false
}

// checkAbsence requires that nobody who is away is reminded or loses a game to the
// clock, unless it is a tournament's or that was already due when they left.
func (sim *simulator) checkAbsence(g *game, after match.Match) {
	p := sim.people[userAt(g.Match, g.Awaited())]
	if g.Stage != match.Playing || g.Tournament != 0 || g.missed == g.Rev || p == nil || !sim.now().Before(p.away.until) {
		return
	}
	if after.LastReminder > g.LastReminder || after.Ending == match.TimedOut || after.Ending == match.Abandoned {
		sim.fail(errClock, "game %d went from %s to %s while its mover was away", g.ID, describe(g.Match), describe(after))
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
