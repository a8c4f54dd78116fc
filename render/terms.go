package render

import (
	"fmt"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// Terms says what a challenge proposes besides the game, which is usually nothing.
func (v Voice) Terms(t match.Terms) chat.Text {
	var sets, start, order, clock, rating chat.Text
	if t.Sets > 1 {
		sets = v.Say("sets.terms", Number("Sets", t.Sets))
	}
	if t.SetPosition {
		start = v.Say("study.terms")
	} else if t.Shuffle {
		start = v.Say("sets.shuffled")
	}
	if t.Order != "" {
		order = v.Say(Key("terms.order." + t.Order))
	}
	if t.Timed() {
		clock = v.Say("clock.terms", With("Clock", v.capitalised(v.Clock(t.Clock))))
	}
	if t.Hints {
		rating = v.Say("coach.terms")
	} else if t.Unrated && !t.SetPosition {
		rating = v.Say("terms.is_unrated")
	}
	return Join("\n", sets, start, order, clock, rating)
}

// ChoosingPage explains the buttons of a challenge's picker, over the terms so far.
func (v Voice) ChoosingPage(draft engine.Ruleset, t match.Terms, pickingTerms bool) chat.Text {
	if pickingTerms {
		return Join("\n\n", v.Say("terms.usual"), v.Say("terms.clocks"), v.Terms(t))
	}
	return Join("\n\n", v.PickerPage(draft), v.Terms(t))
}

// Clock describes a clock in part of a sentence.
func (v Voice) Clock(c match.Clock) chat.Text {
	switch {
	case c.Bank == 0:
		return v.Say("clock.per_move", With("Time", v.Duration(c.PerMove)))
	case c.Increment == 0:
		return v.Say("clock.bank", With("Time", v.Duration(c.Bank)))
	}
	return v.Say("clock.bank_increment", With("Time", v.Duration(c.Bank)), With("Increment", v.Duration(c.Increment)))
}

// ClockLabel names a clock on a button. Each of its parts must be a whole number of one unit.
func (v Voice) ClockLabel(c match.Clock) string {
	short := func(d time.Duration) string {
		u := largestUnit(d)
		return fmt.Sprint(int(d/u.length), v.Label("duration.short."+u.name))
	}
	switch {
	case c.Bank > 0:
		return short(c.Bank) + "+" + short(c.Increment)
	case c.PerMove < time.Hour:
		return v.Label("duration.short.minutes_alone", Number("Number", int(c.PerMove.Minutes())))
	}
	return v.Duration(c.PerMove).String()
}
