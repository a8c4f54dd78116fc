package engine

import (
	"fmt"
	"iter"
	"slices"
)

// maxMoves bounds the work that one record can ask for.
const maxMoves = 100_000

// ErrTooLong is wrapped by the error for a record of too many moves.
var ErrTooLong = fmt.Errorf("a record holds at most %d moves", maxMoves)

// Game is a ruleset, a starting position and the moves played from it. It is an
// immutable, comparable value. The zero Game is written as empty text and refuses
// every move.
type Game struct {
	rules      Ruleset
	start, now Position
	moves      string // a Move in each byte; a string, so that copies can share it
	round      int

	// The positions that count towards a stalemate begin at quietFrom, quietMoves moves ago.
	quietFrom  Position
	quietMoves int
}

// NewGame returns a game at the usual starting position.
func NewGame(r Ruleset) Game {
	if r.IsZero() {
		return Game{}
	}
	return newReferee(r, r.Start()).game("")
}

// IsZero reports whether g is no game.
func (g Game) IsZero() bool { return g.rules.IsZero() }

// Ruleset returns the game and house rules being played.
func (g Game) Ruleset() Ruleset { return g.rules }

// Position returns the position after the last move.
func (g Game) Position() Position { return g.now }

// LegalMoves lists the holes that can be played next, from column A.
func (g Game) LegalMoves() []Move { return slices.Collect(g.now.moves().All()) }

// Len returns the number of moves played, lots and agreed endings included.
func (g Game) Len() int { return len(g.moves) }

// Move returns the move at an index, which must be below Len.
func (g Game) Move(i int) Move { return Move(g.moves[i]) }

// Round returns the number of the round, from 1. It goes up when the board is
// refilled, so a lot or the end of a match belongs to the round just played.
func (g Game) Round() int { return g.round }

// Play returns the game after m, ended if m brings about a stalemate. A move that
// the rules refuse gives g itself and an [*IllegalMove]. A game that has reached
// the limit of a record, 100,000 moves, gives a plain error.
func (g Game) Play(m Move) (Game, error) {
	if err := g.rules.Check(g.now, m); err != nil {
		return g, err
	}
	if g.Len() >= maxMoves {
		return g, ErrTooLong
	}
	// Only the moves since quietFrom count towards a stalemate.
	ref := newReferee(g.rules, g.quietFrom)
	ref.replay(g.moves[g.Len()-g.quietMoves:])
	ref.start, ref.round = g.start, g.round
	ref.play(m, nil)
	return ref.game(g.moves + string([]byte{byte(m)})), nil
}

// Rewind returns the game after its first n moves. n is clamped to 0 to Len.
func (g Game) Rewind(n int) Game {
	if n = g.clamp(n); n == g.Len() {
		return g
	}
	ref := newReferee(g.rules, g.start)
	ref.replay(g.moves[:n])
	return ref.game(g.moves[:n])
}

// Traces returns the trace of each move from index from on. from is clamped to 0 to Len.
func (g Game) Traces(from int) []Trace {
	from = g.clamp(from)
	ref := newReferee(g.rules, g.start)
	ref.replay(g.moves[:from])
	traces := make([]Trace, g.Len()-from)
	for i := range traces {
		ref.play(Move(g.moves[from+i]), &traces[i])
	}
	return traces
}

// EachTrace yields the trace of each move, for a caller that may stop early.
func (g Game) EachTrace() iter.Seq[Trace] {
	return func(yield func(Trace) bool) {
		ref := newReferee(g.rules, g.start)
		var trace Trace
		for _, m := range []byte(g.moves) {
			if ref.play(Move(m), &trace); !yield(trace) {
				return
			}
		}
	}
}

// All yields each move and the position after it.
func (g Game) All() iter.Seq2[Move, Position] {
	return func(yield func(Move, Position) bool) {
		ref := newReferee(g.rules, g.start)
		for _, m := range []byte(g.moves) {
			ref.play(Move(m), nil)
			if !yield(Move(m), ref.now) {
				return
			}
		}
	}
}

// Quiet returns the positions that count towards a stalemate, oldest first: those
// since a counter was won or the round began, the present one included.
func (g Game) Quiet() []Position {
	ref := newReferee(g.rules, g.quietFrom)
	ref.replay(g.moves[g.Len()-g.quietMoves:])
	return ref.quiet
}

// QuietMoves returns how many moves have been played since a counter was won or the round began.
func (g Game) QuietMoves() int { return g.quietMoves }

func (g Game) clamp(n int) int { return max(0, min(n, g.Len())) }

// FromHere returns a game with no moves that starts at g's position. A hole must be due to be sown there.
func (g Game) FromHere() Game { return newReferee(g.rules, g.now).game("") }

// SouthToMove is [Game.FromHere] with the board turned round if north is to move.
func (g Game) SouthToMove() Game {
	if g.now.Turn() == North {
		g.now = g.rules.withLegalMoves(g.now.turnedRound())
	}
	return g.FromHere()
}
