package render

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// maxHolesListed is how many holes of one turn are named.
const maxHolesListed = 20

// Turn is the moves that one player made in a row, within one round. A lot or an
// agreed ending is a turn by itself.
type Turn []narrator

// Turns returns the moves of g from index from on, turn by turn.
func (v Voice) Turns(g engine.Game, from int, names Names) []Turn {
	moves := v.narrators(g, from, names)
	var turns []Turn
	for i, move := range moves {
		if i == 0 || !move.continues(moves[i-1]) {
			turns = append(turns, nil)
		}
		turns[len(turns)-1] = append(turns[len(turns)-1], move)
	}
	return turns
}

func (t narrator) continues(previous narrator) bool {
	return t.sown() && previous.sown() && t.round == previous.round && t.Before.Turn() == previous.Before.Turn()
}

func (t narrator) sown() bool {
	_, ok := t.Move.Column()
	return ok
}

func (t Turn) last() narrator { return t[len(t)-1] }

func (t Turn) mover() engine.Side { return t[0].Before.Turn() }

// line tells a single move in full. Of several it gives the summary, why the player
// kept the turn, and what the last move brought about.
func (t Turn) line() chat.Text {
	last := t.last()
	if len(t) == 1 {
		return Join(" ", last.sowing(), last.aftermath())
	}
	var reason chat.Text
	if passes := t[0].steps(engine.Pass); len(last.steps(engine.Again, engine.Pass)) == 0 {
		if reason = last.Say("turn.extra", Count(len(t)-1)); len(passes) > 0 {
			reason = last.say("pass", last.name(passes[0].Side))
		}
	}
	return Join(" ", t.summary(), reason, last.closingCapture(), last.aftermath())
}

// summary names the holes played, and what they won.
func (t Turn) summary() chat.Text {
	key := Key("turn.won")
	if t.Won() == 0 {
		key = "turn.played"
	}
	return t[0].Say(key, t.Name(), t.Holes(), Number("Won", t.Won()))
}

// Name fills the placeholder Name with the player's.
func (t Turn) Name() Arg { return t[0].name(t.mover()) }

// Holes fills the placeholder Holes with those played.
func (t Turn) Holes() Arg {
	var letters []chat.Text
	for _, move := range t {
		letters = append(letters, plain(letter(int(move.Move))))
	}
	if len(letters) > maxHolesListed {
		letters = slices.Replace(letters, maxHolesListed-2, len(letters)-1, plain("…"))
	}
	return With("Holes", Join(", ", letters...))
}

// Won counts what the player captured or stored, without the rows that an ending hands out.
func (t Turn) Won() (n int) {
	for _, move := range t {
		n += move.Captured() + move.Count(engine.Store)
	}
	return n
}

// closingCapture tells the capture of a move that its turn's summary has named already.
func (t narrator) closingCapture() chat.Text {
	captures, hole := t.steps(engine.Capture), Hole("Hole", t.Move)
	switch {
	case len(t.steps(engine.Facing)) > 0:
		return Join(" ", t.Say("turn.ended", hole, With("Last", t.place(t.lastDrop()))), t.facing())
	case len(captures) > 0:
		return t.Say("turn.took", hole, Count(len(captures)), Number("Won", total(captures)), With("Holes", t.holes(captures...)))
	}
	return nil
}
