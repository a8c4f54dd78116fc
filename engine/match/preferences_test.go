package match

import (
	"testing"
	"time"
)

// Whatever the hours, the clock and the time of day, the call leaves time to answer, and the deadline is bounded.
func TestQuietHoursNeitherLoseNorStallAGame(t *testing.T) {
	zone, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Skip(err)
	}
	for _, quiet := range []Hours{{From: 22 * 60, To: 8 * 60}, {From: 60, To: 150}, {From: 600, To: 599}, {From: 18 * 60, To: 10 * 60}} {
		for _, clock := range []time.Duration{time.Minute, time.Hour, 8 * time.Hour, day, 3 * day} {
			// The clocks change in the night after each of these days.
			for _, midnight := range []time.Time{time.Date(2026, 3, 28, 0, 0, 0, 0, zone), time.Date(2026, 10, 24, 0, 0, 0, 0, zone)} {
				for after := time.Duration(0); after < 2*day; after += 37 * time.Minute {
					now, h := midnight.Add(after), Preferences{Quiet: quiet}
					m := Pair(aylin, bora, mangala, Terms{Clock: Clock{PerMove: clock}}, now).WithGrace(h, now.In(zone))
					call, _ := m.NotifyTime(h, now)
					if m.Deadline().Sub(call) < min(clock, timeToAnswer) || m.Deadline().Sub(now) > clock+maxGrace {
						t.Fatalf("%v a move from %v, quiet %v: called at %v, due by %v", clock, now, quiet, call, m.Deadline())
					}
					if again, _ := m.NotifyTime(h, call.In(zone)); !again.Equal(call) {
						t.Fatalf("%v a move from %v, quiet %v: the call at %v is put off again", clock, now, quiet, call)
					}
					if h.Mute = true; m.WithGrace(h, now.In(zone)).Grace != 0 {
						t.Fatal("a muted player gains time")
					}
				}
			}
		}
	}
}

func TestTimeAwayIsChargedToTheYearInWhichItBegins(t *testing.T) {
	december := time.Date(2026, 12, 30, 0, 0, 0, 0, time.UTC)
	a, ok := Absence{}.Begin(MaxAway, december)
	if !ok || a.Left(december) != 0 {
		t.Fatalf("got %+v, %v", a, ok)
	}
	january := december.Add(5 * day)
	if left := a.End(january).Left(january); left != MaxAway {
		t.Errorf("%v is left after coming back in the new year, want %v", left, MaxAway)
	}
	if a, _ = a.Begin(2*day, january); a.Left(january) != 28*day {
		t.Errorf("%v is left, want 28 days", a.Left(january))
	}
}
