package engine

import (
	"iter"
	"math/bits"
)

// Move is a column of the mover's row, counted from A as 0, or one of the
// constants below.
type Move uint8

// The moves that sow nothing. They lie far from the columns, so that a mistyped
// letter is never taken for one.
const (
	LotSouth Move = 253 + iota // south wins the lot
	LotNorth                   // north wins the lot
	Agree                      // both agree that each takes their own row
)

// Lot returns the move that gives the lot to winner.
func Lot(winner Side) Move {
	if winner == South {
		return LotSouth
	}
	return LotNorth
}

// Column returns the column that m names, if it is a letter from A to Z. A board
// need not have that column.
func (m Move) Column() (int, bool) {
	if m > 'z'-'a' {
		return 0, false
	}
	return int(m), true
}

// String returns the move as a record writes it.
func (m Move) String() string { return string(rune(m.symbol())) }

func (m Move) symbol() byte {
	switch m {
	case LotSouth:
		return 's'
	case LotNorth:
		return 'n'
	case Agree:
		return '='
	}
	if _, ok := m.Column(); ok {
		return 'a' + byte(m)
	}
	return '?'
}

// MoveSet is a set of columns: bit i stands for Move(i).
type MoveSet uint16

// Has reports whether m is in the set.
func (s MoveSet) Has(m Move) bool { return s>>m&1 != 0 }

// Len returns the number of moves in the set.
func (s MoveSet) Len() int { return bits.OnesCount16(uint16(s)) }

// All yields the moves from column A onward.
func (s MoveSet) All() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(Move(bits.TrailingZeros16(uint16(rest)))) {
				return
			}
		}
	}
}

// Letters returns the moves as a record writes them, from column A. It is never nil.
func (s MoveSet) Letters() []string {
	letters := []string{}
	for m := range s.All() {
		letters = append(letters, m.String())
	}
	return letters
}

// Reason says why a move is illegal.
type Reason uint8

// The reasons for refusing a move.
const (
	NoSuchHole     Reason = iota // the board has no such column
	EmptyHole                    // there is nothing to lift
	ClosedHole                   // the hole was lost in an earlier round
	PairHole                     // a turn may not start from a pair
	NotOpeningHole               // the opening starts from the two rightmost open holes
	AwaitingLot                  // only a lot can be played now
	NoLotDue                     // a lot was played out of turn
	GameOver                     // nothing can be played any more
	MustFeed                     // the opponent's row is empty, and this hole does not reach it
)

var reasonTexts = [...]string{
	NoSuchHole:     "the board has no such hole",
	EmptyHole:      "that hole is empty",
	ClosedHole:     "that hole is closed",
	PairHole:       "that hole holds a pair, and a turn may not start from a pair",
	NotOpeningHole: "the opening starts from one of the player's two rightmost open holes",
	AwaitingLot:    "a lot is due",
	NoLotDue:       "it names the winner of a lot, and no lot is due",
	GameOver:       "the game is over",
	MustFeed:       "the opponent's row is empty, and that hole does not reach it",
}

// String gives the reason as a clause in English.
func (r Reason) String() string { return reasonTexts[r] }

// IllegalMove is the error for a move that the rules refuse.
type IllegalMove struct {
	Move   Move
	Reason Reason
}

func (e *IllegalMove) Error() string {
	return "cannot play " + e.Move.String() + ": " + e.Reason.String()
}
