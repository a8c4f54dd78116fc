package render

import (
	"cmp"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// status returns the lines under a running game's story: what has happened
// besides moves, whose turn it is, and what else awaits an answer.
// called is names, but with a mention of any player who is to be notified.
func (v Voice) status(m match.Match, view View, names, called Names) chat.Text {
	side := m.Awaited()
	turn := v.Say("match.to_move", With("Player", called[side]))
	if view.Style != Words {
		turn = Join(" ", plain(disc(side)), turn)
	}
	var aside, decided, grace, offer, intent, unreached chat.Text
	if m.Note != "" {
		aside = v.Say(Key("aside."+m.Note), With("Player", called[m.Notify]), With("Other", names[m.Notify.Other()]))
	}
	if leader, ok := m.Decided(); ok {
		decided = v.Say("match.decided", With("Leader", names[leader]))
	}
	if m.Grace != 0 && m.LastReminder == 0 && !m.Held {
		// The deadline is later than the clock alone would make it.
		grace = v.Say("away.grace", With("Player", names[side]))
	}
	if o := m.Offer; !o.IsZero() {
		offer = v.Say(Key("offer."+o.Kind), With("Player", names[o.By]), With("Other", called[o.By.Other()]))
	}
	if m.Intent.Resign {
		intent = v.Say("match.resigning", With("Player", names[m.Intent.By]))
	}
	if view.Unreached {
		unreached = v.Say("match.unreached", With("Player", names[side]))
		if view.StartLinks {
			unreached = v.Say("match.unreached_link", With("Player", names[side]), StartLink("alerts"))
		}
	}
	alternative, _ := v.Alternative(m)
	return Join("\n",
		aside, alternative.note, decided, v.dragging(m, names),
		turn, v.prompt(m.Game.Ruleset(), m.Game.Position()),
		v.absences(m, names), v.banks(m, view.Now, names), v.clock(m, names, called), grace,
		offer, intent, unreached)
}

// dragging suggests ending a round that drags, and gives the score that it would end with.
func (v Voice) dragging(m match.Match, names Names) chat.Text {
	moves, drags := m.Stalled()
	if !drags {
		return nil
	}
	key, p := Key("round.drags_game"), m.Game.Position()
	if m.Game.Ruleset().HasRounds() {
		key = "round.drags"
	}
	holds := func(side engine.Side) int {
		n := p.Won(side)
		for column := range p.Columns() {
			n += p.Count(engine.Hole{Side: side, Column: column})
		}
		return n
	}
	return v.Say(key, Number("Moves", moves),
		With("South", names[engine.South]), Number("SouthTotal", holds(engine.South)),
		With("North", names[engine.North]), Number("NorthTotal", holds(engine.North)))
}

// clock tells of the deadline. Both players read it, so it uses names and never "you".
func (v Voice) clock(m match.Match, names, called Names) chat.Text {
	var key Key
	// A reminder is not shown while the player is away.
	reminded := m.LastReminder == match.Reminded && m.Seats[m.Awaited()].Back.IsZero()
	switch timed := m.Timed(); {
	case m.Held:
		key = "clock.held"
	case m.LastReminder == match.Warned:
		key = "clock.warned"
	case m.LastReminder == match.Flagged:
		key = "clock.flagged"
	case reminded && timed:
		key = "clock.reminded"
	case reminded:
		key = "clock.silent"
	case timed:
		key = "clock.due"
	default:
		return nil
	}
	return v.Say(key, With("Mover", names[m.Awaited()]), With("Waiting", called[m.Awaited().Other()]),
		v.Moment("Deadline", m.Deadline()), v.Moment("Closes", m.Closes()))
}

// banks gives what each player has left.
func (v Voice) banks(m match.Match, now time.Time, names Names) chat.Text {
	if m.Bank == 0 || m.LastReminder >= match.Flagged {
		return nil
	}
	left := func(side engine.Side) chat.Text {
		return v.Duration(roughly(m.TimeLeftAt(side, cmp.Or(now, m.Changed))))
	}
	return v.Say("clock.banks", With("South", names[engine.South]), With("SouthTime", left(engine.South)),
		With("North", names[engine.North]), With("NorthTime", left(engine.North)))
}

// absences says who is away, and until when.
func (v Voice) absences(m match.Match, names Names) chat.Text {
	var lines []chat.Text
	for side, seat := range m.Seats {
		if !seat.Back.IsZero() {
			lines = append(lines, v.Say("away.board", With("Player", names[side]), v.Moment("Until", seat.Back)))
		}
	}
	return Join("\n", lines...)
}
