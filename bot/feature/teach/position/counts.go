package position

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/input/detail"
	"mancalabot/engine"
	"mancalabot/render"
)

const pair = 2

func (q question) holds(h engine.Hole) chat.Text {
	key, n := render.Key("here.holds"), q.p.Count(h)
	switch {
	case q.p.Closed(h):
		key = "here.is_closed"
	case n == 0:
		key = "here.is_empty"
	case n == pair && q.rules.HasPairs():
		key = "here.is_pair"
	}
	return q.Say(key, q.place(h), render.Count(n))
}

// meant returns the hole that is asked about: the named one, or the one that faces it.
func (q question) meant(h detail.Hole) engine.Hole {
	if q.Toward == detail.Across {
		return engine.Hole{Side: q.sideOf(h.Whose).Other(), Column: h.Column}
	}
	return engine.Hole{Side: q.sideOf(h.Whose, q.Row, q.Mover), Column: h.Column}
}

func (q question) hole() chat.Text {
	switch {
	case len(q.Holes) == 0 && q.Store:
		return q.score()
	case len(q.Holes) == 0:
		return q.rows()
	case q.Gone:
		return q.last()
	}
	return q.eachHole(func(h detail.Hole) chat.Text {
		hole := q.meant(h)
		text := q.holds(hole)
		if len(q.Holes) > 1 {
			return text
		}
		hole.Side = hole.Side.Other()
		return q.and(text, q.Say("here.hole_facing", render.With("Holds", q.holds(hole))))
	})
}

// tally returns what side's row has in all, and in its fullest hole.
func (q question) tally(side engine.Side) (total, most int) {
	for column := range q.p.Columns() {
		n := q.p.Count(engine.Hole{Side: side, Column: column})
		total, most = total+n, max(most, n)
	}
	return total, most
}

func (q question) rows() chat.Text {
	rows := q.both(func(side engine.Side) chat.Text {
		total, _ := q.tally(side)
		return q.Say("here.row_has", q.row(side), render.Count(total))
	})
	return q.AsSentence(q.Say("here.on_board", render.With("Clause", rows), render.Count(q.p.OnBoard())))
}

func (q question) fullest() chat.Text {
	_, mine := q.tally(q.me)
	if _, theirs := q.tally(q.me.Other()); q.Row == detail.Unsaid && q.Mover == detail.Unsaid && theirs > mine {
		q.Row = detail.Theirs
	}
	return q.AsSentence(q.both(func(side engine.Side) chat.Text {
		_, most := q.tally(side)
		if most == 0 {
			return q.Say("here.row_has", q.row(side), render.Count(0))
		}
		columns := q.columns(side, func(h engine.Hole) bool { return q.p.Count(h) == most })
		return q.Say("here.fullest", q.row(side), q.list(columns), render.Count(len(columns)), render.Number("Most", most))
	}))
}

// holding lists each side's open holes that hold n.
func (q question) holding(n int, some, none render.Key) chat.Text {
	return q.AsSentence(q.both(func(side engine.Side) chat.Text {
		columns := q.columns(side, func(h engine.Hole) bool { return q.p.Count(h) == n && !q.p.Closed(h) })
		if len(columns) == 0 {
			return q.Say(none, q.row(side))
		}
		return q.Say(some, q.row(side), render.Count(len(columns)), q.list(columns))
	}))
}

func (q question) empty() chat.Text {
	if len(q.Holes) > 0 {
		return q.hole()
	}
	return q.holding(0, "here.empties", "here.no_empties")
}

func (q question) pairs() chat.Text {
	if len(q.Holes) == 0 {
		return q.holding(pair, "here.pairs", "here.no_pairs")
	}
	return q.eachHole(func(h detail.Hole) chat.Text {
		key, hole := render.Key("here.not_a_pair"), q.meant(h)
		if q.p.Count(hole) == pair {
			key = "here.a_pair"
		}
		return q.Say(key, q.place(hole), render.With("Holds", q.holds(hole)))
	})
}

func (q question) score() chat.Text {
	lead := q.Say("here.level")
	for _, side := range []engine.Side{engine.South, engine.North} {
		if n := q.p.WonLead(side); n > 0 {
			lead = q.of("here.leads", side, render.Count(n))
		}
	}
	first := q.sideOf(q.Mover, q.Row)
	has := func(side engine.Side) chat.Text { return q.of("here.has", side, render.Count(q.p.Won(side))) }
	return q.AsSentence(q.Say("here.score", render.With("First", has(first)), render.With("Second", has(first.Other())), render.With("Lead", lead)))
}

func (q question) need() chat.Text {
	if !q.running() {
		return q.Ending(q.m)
	}
	total, side := q.rules.Counters(), q.sideOf(q.Mover, q.Row)
	target, goal := total/2+1, render.With("Win", q.SayOfGame("here", q.rules, "win"))
	tell := func(key render.Key, side engine.Side) chat.Text {
		return q.of(key, side, goal, render.Number("Target", target), render.Number("Won", q.p.Won(side)), render.Count(target-q.p.Won(side)))
	}
	for _, side := range []engine.Side{side, side.Other()} {
		if q.p.Won(side) >= target {
			return q.AsSentence(q.and(tell("here.has_enough", side), tell("here.too_late", side.Other())))
		}
	}
	first, key := tell("here.needs", side), render.Key("here.need")
	if q.p.Won(side) == 0 {
		first = tell("here.needs_all", side)
	}
	if 2*q.p.Won(side.Other()) == total {
		key = "here.need_draw"
	} else if q.p.OnBoard() == total {
		return q.AsSentence(first)
	}
	return q.AsSentence(q.Say(key, render.With("First", first), render.With("Second", tell("here.needs_too", side.Other())), render.Count(q.p.OnBoard())))
}

func (q question) whoseTurn() chat.Text { return q.of("here.turn", q.p.Turn()) }

func (q question) turn() chat.Text {
	if !q.running() {
		return q.AsSentence(q.Say("here.over"))
	}
	return q.AsSentence(q.whoseTurn())
}

func (q question) side() chat.Text {
	return q.AsSentence(q.both(func(side engine.Side) chat.Text {
		return q.of("here.sits", side, render.With("Seat", q.Say(render.Key("here.seat."+side.String()), render.Disc(side))))
	}))
}

func (q question) round() chat.Text {
	played := q.m.Game.Len()
	text := q.SayOfGame("here", q.rules, "move_number", render.Count(played+1), render.Number("Round", q.m.Game.Round()))
	if !q.running() {
		return q.AsSentence(q.Say("here.moves_played", render.Count(played)))
	}
	closed := func(side engine.Side) int { return len(q.columns(side, q.p.Closed)) }
	if closed(engine.South)+closed(engine.North) == 0 {
		return q.AsSentence(q.and(text, q.Say("here.all_open", render.Count(q.p.Columns()))))
	}
	return q.AsSentence(render.Join("; ", text, q.both(func(side engine.Side) chat.Text {
		if closed(side) == 0 {
			return q.Say("here.row_open", q.row(side), render.Count(q.p.Columns()))
		}
		return q.Say("here.open", q.row(side), render.Count(q.p.Columns()-closed(side)), render.Number("Closed", closed(side)))
	})))
}

func (q question) game() chat.Text {
	term := func(on bool, topic string) chat.Text {
		if !on {
			topic = "no_" + topic
		}
		return q.Say(render.Key("here.terms."+topic), render.With("Clock", q.Clock(q.m.Clock)))
	}
	terms := []chat.Text{term(q.m.Timed(), "clock"), term(q.m.AllowsHints(), "hints")}
	if len(q.rules.HouseRules()) == 0 { // the title names any that are on
		terms = append([]chat.Text{q.Say("here.terms.no_house_rules")}, terms...)
	}
	other := q.Name(q.m.Player(q.me.Other()))
	if level := q.m.Player(q.me.Other()).Computer; level != 0 {
		other = q.Say("here.computer_at", render.Word("Level", q.Level(level)))
	}
	return q.AsSentence(q.of("here.game", q.me, render.Word("Title", q.Title(q.rules)), render.With("Other", other),
		render.With("Terms", q.AllOf(terms...)), render.With("Rated", term(q.m.Rateable(), "rating"))))
}
