package render

import (
	"errors"
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
)

// HoleLabel returns the label of the mover's button for a column: "C·5" if it can be played, and "C(2)"
// if a rule bars it after the opening. Any other hole keeps its place with a dot, since a label may not be blank.
func HoleLabel(rs engine.Ruleset, p engine.Position, column int) string {
	switch n := p.Count(engine.Hole{Side: p.Turn(), Column: column}); {
	case rs.Moves(p).Has(engine.Move(column)):
		return letter(column) + "·" + strconv.Itoa(n)
	case n > 0 && p.Phase() != engine.Opening:
		return letter(column) + "(" + strconv.Itoa(n) + ")"
	}
	return "·"
}

// prompt returns what the mover needs to know besides the board, which is usually nothing.
func (v Voice) prompt(rs engine.Ruleset, p engine.Position) chat.Text {
	key := Key("board.feed")
	if p.Phase() == engine.Opening {
		key = "board.opening"
	} else if !mustFeed(rs, p) {
		return nil
	}
	holes := v.playable(rs, p)
	return v.Say(key, Count(len(holes)), With("Holes", v.or(holes)))
}

// mustFeed reports whether a hole is barred because it would leave the other row empty.
func mustFeed(rs engine.Ruleset, p engine.Position) bool {
	// Every board asks, and a refusal allocates.
	for column := range p.Columns() {
		if p.Count(engine.Hole{Side: p.Turn().Other(), Column: column}) > 0 {
			return false
		}
	}
	return len(columnsWhere(p, p.Turn(), func(h engine.Hole) bool {
		illegal, ok := errors.AsType[*engine.IllegalMove](rs.Check(p, engine.Move(h.Column)))
		return ok && illegal.Reason == engine.MustFeed
	})) > 0
}

var illegalKeys = map[engine.Reason]Key{
	engine.NoSuchHole:     "illegal.no_such_hole",
	engine.EmptyHole:      "illegal.empty_hole",
	engine.ClosedHole:     "illegal.closed_hole",
	engine.PairHole:       "illegal.pair_hole",
	engine.NotOpeningHole: "illegal.not_opening_hole",
	engine.AwaitingLot:    "illegal.awaiting_lot",
	engine.NoLotDue:       "illegal.no_lot_due",
	engine.MustFeed:       "illegal.must_feed",
	engine.GameOver:       "illegal.game_over",
}

// Illegal says why a move was refused and what can be played, briefly enough for a dialog.
func (v Voice) Illegal(rs engine.Ruleset, p engine.Position, e *engine.IllegalMove) chat.Text {
	column, _ := e.Move.Column()
	cause := v.Say(illegalKeys[e.Reason],
		Word("Hole", letter(column)), Word("First", letter(0)), Word("Last", letter(p.Columns()-1)))
	holes := v.playable(rs, p)
	if len(holes) == 0 {
		return cause
	}
	return Join(" ", cause, v.Say("illegal.try", With("Holes", v.or(holes))))
}

func (v Voice) playable(rs engine.Ruleset, p engine.Position) []chat.Text {
	moves := rs.Moves(p)
	return v.letters(columnsWhere(p, p.Turn(), func(h engine.Hole) bool { return moves.Has(engine.Move(h.Column)) }))
}

// Motive fills the placeholder Motive with the reason for a recommended move.
func (v Voice) Motive(h search.Hint) Arg {
	return With("Motive", v.Say(Key("motive."+h.Motive), Count(h.Count)))
}

// Refusal words an error of an action on m, if it is one that a player can cause.
func (v Voice) Refusal(m match.Match, err error) (chat.Text, bool) {
	if illegal, ok := errors.AsType[*engine.IllegalMove](err); ok {
		return v.Illegal(m.Game.Ruleset(), m.Game.Position(), illegal), true
	}
	refusal, ok := errors.AsType[match.Refusal](err)
	if !ok {
		return nil, false
	}
	key := Key("refusal." + refusal)
	if refusal == match.ErrEnded && m.Started.IsZero() {
		// What became of a challenge matters to whoever came too late for it.
		key = Key("challenge." + m.Ending)
	}
	names := v.Names(m)
	return v.Say(key, gameID(m), With("Awaited", names[m.Awaited()]),
		With("Challenger", names[m.Challenger]), With("Invitee", names[m.Invitee()]), v.Moment("Deadline", m.Deadline())), true
}
