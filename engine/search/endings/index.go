package endings

import "mancalabot/engine"

// ways[h][n] is the number of ways to lay n counters in h holes.
var ways = func() (ways [engine.MaxHoles + 2][maxCounters + 1]int) {
	ways[0][0] = 1
	for h := 1; h < len(ways); h++ {
		sum := 0
		for n := range ways[h] {
			sum += ways[h-1][n]
			ways[h][n] = sum
		}
	}
	return ways
}()

// fewer[h][n] is the number of ways to lay fewer than n counters in h+1 holes.
var fewer = func() (fewer [engine.MaxHoles][maxCounters + 1]int32) {
	for h := range fewer {
		for n := 1; n <= maxCounters; n++ {
			fewer[h][n] = int32(ways[h+2][n-1])
		}
	}
	return fewer
}()

func layouts(holes, counters int) int { return ways[holes][counters] }

// rank numbers the layouts of one number of counters from 0, as the mover sees them.
func rank(p engine.Position) int {
	counts, columns := p.Counts(), p.Columns()
	own, other := counts[:columns], counts[columns:2*columns]
	if p.Turn() == engine.North {
		own, other = other, own
	}
	var sum uint8
	var r int32
	for i, n := range own {
		sum += n
		r += fewer[i][sum&maxCounters]
	}
	for i, n := range other[:columns-1] {
		sum += n
		r += fewer[columns+i][sum&maxCounters]
	}
	return int(r)
}

// advance turns counts into the layout of the next rank. Rank 0 has every counter in the
// last hole. The last layout stays as it is.
func advance(counts []uint8) {
	for i := 1; i < len(counts); i++ {
		if counts[i] > 0 {
			first := counts[0]
			counts[0] = 0
			counts[i-1] = first + 1
			counts[i]--
			return
		}
	}
}

// divisions returns in how many ways the winnings of an undecided game can be divided.
func divisions(counters int) int { return counters + 1 }

// division numbers the mover's leads in winnings, which share their parity, so that
// a lead is next to its opposite.
func division(lead int) int {
	if lead > 0 {
		return lead - 1
	}
	return -lead
}

// A value is the bounds and the estimate of the mover's gain.
type value struct{ low, estimate, high int8 }

func (v value) negated() value { return value{-v.high, -v.estimate, -v.low} }

func (v value) plus(gain int8) value { return value{v.low + gain, v.estimate + gain, v.high + gain} }

// A cell packs a value and a move. From the lowest bit: the counters that the mover ends
// with at least (4 bits) and at most (4), the half counters expected (5), and the move's
// place among the legal ones in sowing order (3).
type cell uint16

const (
	cellBytes = 2
	noMove    = 7
)

func newCell(v value, move uint8, counters int) cell {
	v = v.plus(int8(counters))
	return cell(v.low/2) | cell(v.high/2)<<4 | cell(v.estimate)<<8 | cell(move)<<13
}

func (c cell) value(counters int) value {
	return value{low: int8(c&15) * 2, high: int8(c>>4&15) * 2, estimate: int8(c >> 8 & 31)}.plus(int8(-counters))
}

func (c cell) move() uint8 { return uint8(c >> 13) }
