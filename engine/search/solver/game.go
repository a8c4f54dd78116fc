// Package solver proves the values of Kalah and modern Mangala.
//
// In both games a counter that passes a store is won, so no position comes twice and no
// stalemate can arise. A position's value is therefore the same however it was reached: it
// is the mover's share of the counters on the board, under best play.
//
// The package plays by a copy of the rules that is made for speed. Its tests hold that copy
// to the engine's.
package solver

import (
	"math/bits"
	"slices"

	"mancalabot/engine"
)

const (
	columns     = 6
	maxCounters = 72
	eachHole    = 0x010101010101
)

// A row has a byte for each hole, the first to be sown lowest.
type row uint64

func (r row) count(hole int) int { return int(uint8(r >> (hole * 8 & 63))) }

// sums holds in each byte the total of that hole and those before it.
func (r row) sums() row { return r * eachHole }

func (r row) total() int { return r.sums().count(columns - 1) }

func (r row) without(hole int) row { return r &^ (0xff << (hole * 8 & 63)) }

// occupied sets the top bit of each hole that is not empty.
func (r row) occupied() row { return (r + 0x7f*eachHole) & (0x80 * eachHole) }

func firstHole(occupied row) int { return bits.TrailingZeros64(uint64(occupied)) / 8 }

// board is the holes as the mover sees them.
type board struct{ own, other row }

func (b board) total() int { return (b.own + b.other).total() }

func boardOf(p engine.Position) board {
	var rows [2]row
	counts := p.Counts()
	for spot, n := range counts[:2*columns] {
		rows[spot/columns] |= row(n) << (spot % columns * 8)
	}
	return board{rows[p.Turn()], rows[p.Turn().Other()]}
}

// holeOf turns a column into a hole of the mover's row, and back.
func holeOf(column int, mover engine.Side) int {
	if mover == engine.North {
		return columns - 1 - column
	}
	return column
}

// Game is the rules that a value depends on. The number of seeds at the start is not among them.
type Game uint8

// The games that can be solved.
const (
	Kalah Game = iota
	KalahEmpty
	Modern
)

// GameOf returns the game that rules play, or false if it cannot be solved.
func GameOf(rules engine.Ruleset) (Game, bool) {
	switch {
	case rules.Name() == "mangala-modern":
		return Modern, true
	case slices.Contains(rules.HouseRules(), "empty"):
		return KalahEmpty, true
	}
	return Kalah, rules.Name() == "kalah"
}

// Ruleset returns the plainest ruleset that plays g.
func (g Game) Ruleset() engine.Ruleset {
	rules := engine.Rulesets()
	return rules[slices.IndexFunc(rules, func(r engine.Ruleset) bool {
		game, ok := GameOf(r)
		return ok && game == g
	})]
}

// A sowing is where a handful falls. Its last counter falls in the mover's hole last, in
// their store if last is columns, and beyond that in the opponent's row.
type sowing struct {
	own, other   row
	stored, last int
}

type sowingTable [maxCounters + 1][8]sowing

var plainSowings, leavingSowings = sowings(false), sowings(true)

func sowings(leavesOne bool) *sowingTable {
	var table sowingTable
	for hand := range table {
		for hole := range columns {
			s := &table[hand][hole]
			if s.last = hole; leavesOne && hand > 1 {
				s.last--
			}
			for range hand {
				switch s.last = (s.last + 1) % (2*columns + 1); {
				case s.last < columns:
					s.own += 1 << (s.last * 8)
				case s.last == columns:
					s.stored++
				default:
					s.other += 1 << ((s.last - columns - 1) * 8)
				}
			}
		}
	}
	return &table
}

func (g Game) sowing(own row, hole int) *sowing {
	if g == Modern {
		return &leavingSowings[own.count(hole)][hole&7]
	}
	return &plainSowings[own.count(hole)][hole&7]
}

// takeEven makes modern Mangala's capture, after a last counter has fallen in a hole of the opponent's row.
func (g Game) takeEven(other row, hole int) (left row, taken int) {
	if n := other.count(hole); g == Modern && n%2 == 0 {
		return other.without(hole), n
	}
	return other, 0
}

// play sows a hole that is not empty. It returns the board as the next mover sees it,
// which is empty if the game is over, and how many counters the player won.
func (g Game) play(b board, hole int) (next board, won int, again bool) {
	s := g.sowing(b.own, hole)
	own, other := b.own.without(hole)+s.own, b.other+s.other
	if s.last > columns {
		other, won = g.takeEven(other, s.last-columns-1)
	} else if facing := columns - 1 - s.last; facing >= 0 && own.count(s.last) == 1 && (other.count(facing) > 0 || g == KalahEmpty) {
		own, other, won = own.without(s.last), other.without(facing), 1+other.count(facing)
	}
	won += s.stored

	switch {
	case own != 0 && other != 0 && s.last == columns:
		return board{own, other}, won, true
	case own != 0 && other != 0:
		return board{other, own}, won, false
	case g == Modern:
		return board{}, won + other.total(), false
	}
	return board{}, won + own.total(), false
}
