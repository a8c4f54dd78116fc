package match

import (
	"testing"
	"time"

	"mancalabot/engine"
)

func TestWhatAHoldLeavesOfATurn(t *testing.T) {
	const hour = time.Hour
	perMove := Pair(aylin, bora, mangala, Terms{Clock: Clock{PerMove: 10 * hour}}, noon)
	for _, start := range []Match{perMove, banked(10*hour, 0)} {
		held := start.Hold(after(8 * hour))
		if next, news := held.RunTimers(after(200 * day)); news || next.Overdue(after(200*day)) || !held.Due().IsZero() {
			t.Errorf("%+v: time has changed a held game to %+v", start.Clock, next)
		}
		for name, c := range map[string]struct {
			match        Match
			lasted, left time.Duration
		}{
			"a long hold gives the whole turn back": {held, 20 * day, 10 * hour},
			"a short one gives as much as it took":  {held, hour, 3 * hour},
			"downtime is not given twice":           {held.AddDowntime(5 * hour), 6 * hour, 3 * hour},
			"a board's delivery does not end it":    {held.StopClock(after(9 * hour)).ResumeClock(after(9 * hour)), 2 * hour, 4 * hour},
			"a move does not end it":                {move(held, 'a', after(9*hour)), 20 * day, 10 * hour},
		} {
			now := after(8*hour + c.lasted)
			if m := c.match.Release(now); m.Deadline().Sub(now) != c.left || m.ClockStopped() || m.Notify != m.Awaited() || m.Rev != c.match.Rev {
				t.Errorf("%+v, %s: %v are left, want %v, in %+v", start.Clock, name, m.Deadline().Sub(now), c.left, m)
			}
		}
	}
}

// The quiet hours are from 12:00 to 20:00, and the turn begins with them.
func TestAHoldNeverCostsWhatQuietHoursGave(t *testing.T) {
	prefs := Preferences{Quiet: Hours{From: 12 * 60, To: 20 * 60}}
	for _, clock := range []Clock{{PerMove: time.Hour}, {PerMove: day}, {Bank: 10 * time.Hour}} {
		start := Pair(aylin, bora, mangala, Terms{Clock: clock}, noon).WithGrace(prefs, noon)
		for from := noon; from.Before(start.Deadline()); from = from.Add(20 * time.Minute) {
			for lasted := time.Duration(0); lasted < 2*day; lasted += 50 * time.Minute {
				now := from.Add(lasted)
				m := start.Hold(from).Release(now).WithGrace(prefs, now)
				if m.Deadline().Before(start.Deadline()) || m.TimeLeftAt(engine.South, now) < min(start.allowance(), start.Deadline().Sub(from)) {
					t.Fatalf("%+v, held at %v for %v: the deadline went from %v to %v", clock, from, lasted, start.Deadline(), m.Deadline())
				}
			}
		}
	}
}

func TestABankStandsStillWhileItIsHeld(t *testing.T) {
	m := move(banked(10*time.Hour, 0).Hold(after(time.Hour)), 'a', after(5*day))
	if got := m.TimeLeft(engine.South); got != 9*time.Hour {
		t.Errorf("south has %v", got)
	}
}

func TestTheNextSetIsHeldToo(t *testing.T) {
	m := Pair(aylin, bora, mangala, Terms{Clock: Clock{PerMove: time.Hour}, Sets: 2}, noon).Hold(noon)
	if next := ok(m.Resign(bora, m.Rev, noon)).NextSet(noon); !next.Held || next.Overdue(after(day)) {
		t.Errorf("got %+v", next)
	}
}
