package engine

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

// This file alone knows how a position is laid out in bits.

// Position is the board, the winnings and whose turn it is. It is a comparable
// value of four words with no pointers, so it travels in registers and serves as
// a map key. It does not know how it was reached, and is played only under the
// ruleset that it came from.
type Position struct {
	// One byte for each spot, eight to a word. No game has 128 counters, so the
	// top bit of a byte is free and a sum never carries into the next hole.
	low, middle, high uint64
	// The fields below.
	state uint64
}

// Where each field of Position.state begins.
const (
	wonField     = 0  // 8 bits a side; a game with stores keeps them here
	movesField   = 16 // 16 bits: the legal holes, kept because ending a move has to find them
	closedField  = 32 // 4 bits a side: how many holes are closed
	columnsField = 40 // 4 bits, like the two that follow
	turnField    = 48
	phaseField   = 56
)

// MaxHoles is the most holes on any game's board.
const MaxHoles = 24

const eachByte = 0x0101010101010101

func emptyBoard(columns int) Position { return Position{}.with(columnsField, columns) }

// with sets a field of 4 bits.
func (p Position) with(field uint, value int) Position {
	p.state = p.state&^(0xf<<field) | uint64(value)<<field
	return p
}

// Columns returns the number of holes in a row, open or closed.
func (p Position) Columns() int { return int(uint8(p.state >> columnsField)) }

// Won returns the counters that side holds off the board.
func (p Position) Won(side Side) int { return int(uint8(p.state >> (wonField + side&1*8))) }

// OnBoard returns the number of counters in the holes. The multiplication adds up the bytes in the top one.
func (p Position) OnBoard() int { return int((p.low + p.middle + p.high) * eachByte >> 56) }

// Turn returns the side to move. It means nothing at LotDue and Over.
func (p Position) Turn() Side { return Side(p.state >> turnField & 1) }

// Phase returns what the position waits for.
func (p Position) Phase() Phase { return Phase(p.state >> phaseField) }

func (p Position) closed(side Side) int { return int(p.state >> (closedField + side&1*4) & 0xf) }

func (p Position) withTurn(side Side) Position    { return p.with(turnField, int(side)) }
func (p Position) withPhase(phase Phase) Position { return p.with(phaseField, int(phase)) }

func (p Position) moves() MoveSet { return MoveSet(p.state >> movesField) }

func (p Position) withMoves(moves MoveSet) Position {
	p.state = p.state&^(0xffff<<movesField) | uint64(moves)<<movesField
	return p
}

// withClosed closes n holes from side's right and opens the others.
func (p Position) withClosed(side Side, n int) Position {
	return p.with(closedField+uint(side&1*4), n)
}

// award adds n, which may be negative, to side's winnings.
func (p Position) award(side Side, n int) Position {
	p.state += uint64(n) << (wonField + side&1*8)
	return p
}

func (p Position) count(s spot) int {
	word := p.low
	if s >= 8 {
		word = p.middle
	}
	if s >= 16 {
		word = p.high
	}
	return int(uint8(word >> (s * 8 & 63)))
}

// ones holds, for each spot, a board with one counter there. It has 32 entries so
// that a masked index needs no bounds check.
var ones = func() (boards [32]Position) {
	for s := range MaxHoles {
		var holes ring
		holes[s] = 1
		boards[s] = Position{}.withRing(holes)
	}
	return boards
}()

// add adds n counters, which may be negative, to the hole s.
func (p Position) add(s spot, n int) Position {
	one := &ones[s&31]
	return Position{p.low + one.low*uint64(n), p.middle + one.middle*uint64(n), p.high + one.high*uint64(n), p.state}
}

// plus adds change to p, hole by hole and store by store. A change may be negative in some holes: the
// borrows cancel out as long as no hole ends below 0.
func (p Position) plus(change Position) Position {
	return Position{p.low + change.low, p.middle + change.middle, p.high + change.high, p.state + change.state}
}

// A ring is the holes unpacked, for rules that go counter by counter.
type ring [MaxHoles]uint8

func (p Position) ring() (holes ring) {
	binary.LittleEndian.PutUint64(holes[0:], p.low)
	binary.LittleEndian.PutUint64(holes[8:], p.middle)
	binary.LittleEndian.PutUint64(holes[16:], p.high)
	return holes
}

func (p Position) withRing(holes ring) Position {
	p.low = binary.LittleEndian.Uint64(holes[0:])
	p.middle = binary.LittleEndian.Uint64(holes[8:])
	p.high = binary.LittleEndian.Uint64(holes[16:])
	return p
}

// Counts returns the holes in sowing order: south's from A, then north's back to A.
func (p Position) Counts() [MaxHoles]uint8 { return p.ring() }

// Arrange returns the position with these winnings and counts, in which south is to move and
// no hole is closed. counts has every hole of r's board, in the order of [Position.Counts].
// It is for tabulating positions and checks nothing, so south may have no move.
func (r Ruleset) Arrange(counts []uint8, south, north int) Position {
	var holes ring
	copy(holes[:], counts)
	return r.withLegalMoves(emptyBoard(len(counts)/2).withRing(holes).award(South, south).award(North, north))
}

// hash mixes the holes and those fields of the state that mask keeps.
func (p Position) hash(mask uint64) uint64 {
	fold := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a, b)
		return high ^ low
	}
	// Every constant has bytes over 127, which no count can cancel.
	return fold(fold(p.low^0x9e3779b97f4a7c15, p.middle^0xc2b2ae3d27d4eb4f)^p.high, p.state&mask^0xd6e8feb86659fd93)
}

const withoutWinnings = ^uint64(0xffff << wonField)

// A spotSet has bit i set for spot i.
type spotSet uint32

func (set spotSet) has(s spot) bool { return set>>(s&31)&1 != 0 }

func (set spotSet) all() iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for rest := set; rest != 0; rest &= rest - 1 {
			if !yield(spot(bits.TrailingZeros32(uint32(rest)))) {
				return
			}
		}
	}
}

// after returns the first spot of the set that sowing reaches from s.
func (set spotSet) after(s spot) spot {
	if s++; set.has(s) {
		return s
	}
	return (s + spot(bits.TrailingZeros32(bits.RotateLeft32(uint32(set), -int(s))))) & 31
}

// lastTwo returns the two spots that come last in sowing order.
func (set spotSet) lastTwo() spotSet {
	for bits.OnesCount32(uint32(set)) > 2 {
		set &= set - 1
	}
	return set
}

// leftmost returns the first n holes of side's row, from its owner's left.
func (p Position) leftmost(side Side, n int) spotSet {
	return (1<<(n&31) - 1) << (int(side) * p.Columns() & 31)
}

func (p Position) row(side Side) spotSet { return p.leftmost(side, p.Columns()) }

func (p Position) open(side Side) spotSet { return p.leftmost(side, p.Columns()-p.closed(side)) }

// occupied returns the holes that are not empty.
func (p Position) occupied() spotSet {
	return nonzero(p.low) | nonzero(p.middle)<<8 | nonzero(p.high)<<16
}

// holding returns the holes with exactly n counters, which must not be 0.
func (p Position) holding(n uint64) spotSet {
	n *= eachByte
	return Position{low: p.low ^ n, middle: p.middle ^ n, high: p.high ^ n}.occupied() ^ (1<<MaxHoles - 1)
}

// nonzero sets bit i if byte i of word is not 0. Adding 127 raises the top bit of
// such a byte, and the multiplication collects the eight top bits in one byte.
func nonzero(word uint64) spotSet {
	return spotSet((word + 0x7f*eachByte) & (0x80 * eachByte) * 0x0002040810204081 >> 56)
}

// movesFrom returns the columns of those holes in set that are the mover's.
func (p Position) movesFrom(set spotSet) MoveSet {
	columns := uint(p.Columns()) & 15
	if p.Turn() == South {
		return MoveSet(set) & (1<<columns - 1)
	}
	// North's spots run against the letters.
	return MoveSet(bits.Reverse16(uint16(set >> columns << (16 - columns))))
}

// A countSet has bit n set for a count of n counters.
type countSet uint64

func (set countSet) has(n int) bool { return set>>uint(n)&1 != 0 }
