package match

import (
	"slices"
	"testing"
	"time"

	"mancalabot/engine"
)

func banked(bank, increment time.Duration) Match {
	return Pair(aylin, bora, mangala, Terms{Clock: Clock{Bank: bank, Increment: increment}}, noon)
}

func after(d time.Duration) time.Time { return noon.Add(d) }

func TestWhatAMoveLeavesInTheBank(t *testing.T) {
	const hour = time.Hour
	start := banked(10*hour, hour)
	away, _ := Absence{}.Begin(2*day, after(hour))
	quiet := func(from, to int) Match {
		return start.WithGrace(Preferences{Quiet: Hours{From: from * 60, To: to * 60}}, noon)
	}
	for name, c := range map[string]struct {
		match        Match
		movesAt, had time.Duration
	}{
		"a plain move":             {start, 3 * hour, 8 * hour},
		"a late move":              {start, 30 * hour, hour},
		"late, with no increment":  {banked(hour, 0), 2 * hour, time.Second},
		"a clock set back":         {start, -hour, 11 * hour},
		"downtime":                 {start.AddDowntime(2 * hour), 3 * hour, 10 * hour},
		"a board that came late":   {start.StopClock(noon).ResumeClock(after(2 * hour)), 3 * hour, 10 * hour},
		"a reminder on its way":    {start.StopClock(after(hour)), 3 * hour, 10 * hour},
		"a move while away":        {start.WithAbsence(engine.South, away, after(hour)), day, 10 * hour},
		"a move after time away":   {start.WithAbsence(engine.South, away, after(hour)), 2*day + 3*hour, 8 * hour},
		"a move in quiet hours":    {quiet(11, 14), hour, 11 * hour},
		"a move after quiet hours": {quiet(11, 14), 3 * hour, 10 * hour},
		"quiet hours without end":  {quiet(11, 10), 15 * hour, 8 * hour},
		"before quiet hours":       {quiet(19, 4), 6 * hour, 5 * hour},
		"a night within the turn":  {quiet(13, 23), 12 * hour, 9 * hour},
		"quiet hours that come on": {quiet(21, 23), 9*hour + 30*time.Minute, 2 * hour},
		"a full bank":              {banked(MaxClock, day), hour, MaxClock},
	} {
		m := move(c.match, 'a', after(c.movesAt))
		if got := m.TimeLeft(engine.South); got != c.had || m.TimeLeft(engine.North) != m.Bank {
			t.Errorf("%s: south has %v, want %v; north has %v", name, got, c.had, m.TimeLeft(engine.North))
		}
		if want := after(c.movesAt + m.Bank); !m.Deadline().Equal(want) {
			t.Errorf("%s: north's deadline is %v, want %v", name, m.Deadline(), want)
		}
	}
}

func TestAnUndoGivesNoTimeBack(t *testing.T) {
	m := move(banked(time.Hour, time.Minute), 'a', after(10*time.Minute))
	m = ok(m.Propose(aylin, m.Rev, Undo, engine.South, after(11*time.Minute)))
	m = ok(m.Agree(bora, m.Rev, Undo, engine.South, after(15*time.Minute)))
	if south, north := m.TimeLeft(engine.South), m.TimeLeft(engine.North); south != 51*time.Minute || north != 55*time.Minute {
		t.Errorf("south has %v and north %v", south, north)
	}
}

func TestABankRemindsByWhatIsLeftOfIt(t *testing.T) {
	for left, want := range map[time.Duration][]time.Duration{
		4 * time.Minute:  {3 * time.Minute, 4 * time.Minute},
		40 * time.Second: {40 * time.Second},
	} {
		m := banked(time.Hour, 0)
		m.Seats[engine.South].Spent = time.Hour - left
		if _, news := neglect(m); !slices.Equal(news[:len(news)-2], want) {
			t.Errorf("with %v left: news at %v, want %v first", left, news, want)
		}
	}
}

func TestABankDoesNotRunWhileItsCallIsHeldBack(t *testing.T) {
	quiet := Preferences{Quiet: Hours{From: 11 * 60, To: 10 * 60}}
	if at, _ := banked(3*day, 0).WithGrace(quiet, noon).NotifyTime(quiet, noon); !at.Equal(after(maxGrace)) {
		t.Errorf("in quiet hours of 23 hours, the call is at %v", at)
	}
	m := banked(8*time.Hour, 30*time.Second)
	if m.Seats[engine.South].Spent = 8*time.Hour - time.Minute; !m.CallLater(noon).CallAt.Equal(noon) {
		t.Error("with a minute left, the call is put off")
	}
}

func TestWhichClocksArePlayable(t *testing.T) {
	for clock, want := range map[Clock]bool{
		{PerMove: time.Minute}:                              true,
		{Bank: 5 * time.Minute}:                             true,
		{Bank: 3 * time.Minute, Increment: time.Second / 2}: false,
		{Bank: 3 * time.Minute}:                             false,
		{Bank: 2 * time.Minute, Increment: time.Second}:     false,
		{Bank: 2 * time.Minute, Increment: 2 * time.Second}: true,
		{Increment: time.Minute}:                            false,
		{Bank: day, Increment: -time.Second}:                false,
		{Bank: day, Increment: time.Hour + time.Second}:     false,
		{Bank: MaxClock + time.Minute}:                      false,
	} {
		if clock.Playable() != want {
			t.Errorf("%+v: want %v", clock, want)
		}
	}
}

func TestTheMostUrgentComesFirst(t *testing.T) {
	flagged, _ := move(timed(time.Hour), 'a', noon).RunTimers(after(time.Hour))
	waited := timed(0)
	waited.Changed = after(-day)
	want := []Match{
		timed(time.Hour), timed(day), waited, timed(0), ok(PlayComputer(aylin, engine.South, Easy, mangala, after(-2*day))),
		flagged, ok(Challenge(bora, aylin, mangala, Terms{}, noon)), move(timed(time.Minute), 'a', noon),
	}
	for i := range want {
		want[i].ID = ID(len(want) - i)
	}
	got := slices.Clone(want)
	slices.Reverse(got)
	slices.SortFunc(got, ByUrgency(aylin))
	for i := range got {
		if got[i].ID != want[i].ID {
			t.Errorf("place %d has game %d, want %d", i, got[i].ID, want[i].ID)
		}
	}
}

func TestTheChallengerGetsTheSideThatTheyAskFor(t *testing.T) {
	for order, want := range map[Order]Player{"": aylin, First: bora, Second: aylin} {
		picking := ok(Challenge(bora, aylin, engine.Ruleset{}, Terms{Order: order}, noon))
		for _, m := range []Match{ok(Challenge(bora, aylin, mangala, Terms{Order: order}, noon)), ok(picking.Choose(bora, mangala, noon))} {
			if !m.Awaits(aylin) || m.Player(m.Notify) != aylin || !ok(m.Accept(aylin, noon)).Awaits(want) {
				t.Errorf("%q: %s does not begin, or the invitee is not called", order, want.Name)
			}
		}
	}
	accepted := ok(ok(Challenge(bora, aylin, mangala, Terms{Order: ByLot}, noon)).Accept(aylin, noon))
	for side, want := range []Player{bora, aylin} {
		if m := accepted.AfterLot(engine.Side(side)); !m.Awaits(want) || m.Player(m.Notify) != want || m.Player(m.Challenger) != bora || m.Order != "" {
			t.Errorf("after the lot for %s: %+v", want.Name, m)
		}
	}
}
