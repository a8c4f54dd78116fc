package match

import (
	"slices"
	"testing"
	"time"

	"mancalabot/engine"
)

func timed(perMove time.Duration) Match {
	m := playing("mangala")
	m.PerMove = perMove
	return m
}

// neglect wakes a match whenever it is due, and returns when there was news.
func neglect(m Match) (last Match, news []time.Duration) {
	for !m.Due().IsZero() {
		at, told := m.Due(), false
		if m, told = m.RunTimers(at); told {
			news = append(news, at.Sub(noon))
		}
	}
	return m, news
}

func TestEachReminderComesOnce(t *testing.T) {
	for name, c := range map[string]struct {
		match  Match
		news   []time.Duration
		ending Ending
	}{
		"challenge": {ok(Challenge(bora, aylin, mangala, Terms{}, noon)), []time.Duration{7 * day}, Lapsed},
		"no clock":  {timed(0), []time.Duration{day, 83 * day, 90 * day}, Abandoned},
		"12 hours":  {timed(12 * time.Hour), []time.Duration{9 * time.Hour, 12 * time.Hour, 83 * day, 90 * day}, Abandoned},
		"3 days":    {timed(3 * day), []time.Duration{60 * time.Hour, 3 * day, 83 * day, 90 * day}, Abandoned},
		"2 days down": {
			timed(3 * day).AddDowntime(2 * day).AddDowntime(2 * day),
			[]time.Duration{108 * time.Hour, 5 * day, 85 * day, 92 * day}, Abandoned,
		},
	} {
		last, news := neglect(c.match)
		if !slices.Equal(news, c.news) || last.Ending != c.ending || last.Rated() {
			t.Errorf("%s: news at %v, then %q; want %v, then %q unrated", name, news, last.Ending, c.news, c.ending)
		}
	}
}

func TestALateWarningStillGivesAWeek(t *testing.T) {
	late := noon.Add(200 * day)
	m, _ := timed(0).RunTimers(late)
	if m.LastReminder != Warned || !m.Due().Equal(late.Add(7*day)) {
		t.Errorf("nudged %d, and due at %v", m.LastReminder, m.Due())
	}
}

func TestClaim(t *testing.T) {
	m, deadline := timed(day), noon.Add(day)
	late := move(m, 'a', deadline.Add(time.Hour))
	checkRefusals(t, refusals{
		"without a clock":   {refusal(timed(0).Claim(bora, m.Rev, deadline)), ErrNoClock},
		"early":             {refusal(m.Claim(bora, m.Rev, deadline.Add(-time.Second))), ErrInTime},
		"on my own turn":    {refusal(m.Claim(aylin, m.Rev, deadline)), ErrOwnTurn},
		"after a late move": {refusal(late.Claim(bora, m.Rev, deadline.Add(time.Hour))), ErrStale},
		"after downtime":    {refusal(m.AddDowntime(time.Hour).Claim(bora, m.Rev, deadline)), ErrInTime},
	})
	if won := ok(m.Claim(bora, m.Rev, deadline)); won.Result != engine.NorthWins || won.Ending != TimedOut {
		t.Errorf("the claim gave %v by %s", won.Result, won.Ending)
	}
}

func TestQuietHoursPutACallOff(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Skip(err)
	}
	at := func(date, hour int) time.Time { return time.Date(2026, 3, date, hour, 0, 0, 0, berlin) }
	night := Preferences{Quiet: Hours{From: 22 * 60, To: 8 * 60}}
	for _, c := range [][2]time.Time{
		{at(2, 21), at(2, 21)},
		{at(2, 22), at(3, 8)},
		{at(3, 7), at(3, 8)},
		{at(3, 8), at(3, 8)},
		{at(28, 23), at(29, 8)}, // the clocks go forward
	} {
		if got, call := night.NextNotifyTime(c[0]); !call || !got.Equal(c[1]) {
			t.Errorf("a call at %v comes at %v, want %v", c[0], got, c[1])
		}
	}
	if _, call := (Preferences{Mute: true}).NextNotifyTime(noon); call {
		t.Error("a muted player is called")
	}
}
