// Package endings tabulates, by retrograde analysis, the positions with few counters of
// the games whose play can go in circles.
//
// Each layer is solved as a graph. An entry takes two bytes, and holds bounds on the mover's
// gain, an estimate between them, and a move that makes progress.
//
// Oware stops at 25, which changes the margin but not the winner, so beyond [Reach.ByWinnings]
// its table proves only the result. Lamlameta's has only even numbers of counters, since play
// leaves no others. docs/computer.md has the tables' sizes.
package endings

import (
	"context"
	"slices"
	"sync/atomic"

	"mancalabot/engine"
)

// Entry is what a table knows of the mover's gain on the opponent from a position on,
// in counters.
type Entry struct {
	// Low and High are proven bounds, provided that the earlier moves bring no stalemate
	// within Run moves that repeat no position.
	Low, High int8
	Run       uint8
	// Estimate lies from Low to High. It counts an endless circle as an even split.
	Estimate int8
	// Approximate means that Estimate tells who wins, but overlooks that the game stops
	// once that is settled.
	Approximate bool
}

// maxCounters is the most counters that a table can reach.
const maxCounters = 15

// Reach says how many counters a table goes up to.
type Reach struct {
	Counters int
	// ByWinnings is for a game that stops once a player has won over half the counters.
	// Up to so many, each division of the winnings has entries of its own.
	ByWinnings int
	// QuietMoves is at least the mean number of moves that capture nothing, in the last layer.
	// It sizes the memory for building.
	QuietMoves float64
}

// Table holds the positions of one ruleset in which no hole is closed. One goroutine
// may build it while others probe the layers that are ready.
type Table struct {
	rules          engine.Ruleset
	reach          Reach
	holes, stride  int
	plain, divided [maxCounters + 1]layer
	ready          atomic.Int32
}

// A layer holds the positions with one number of counters.
type layer struct {
	cells []cell
	// run is the most moves that a bound needs before a counter is won.
	run uint8
}

// New returns an empty table. The game must not sow into stores, and its positions within
// reach must have at most seven moves.
func New(rules engine.Ruleset, reach Reach) *Table {
	t := &Table{rules: rules, reach: reach, holes: 2 * rules.Start().Columns(), stride: 1}
	if rules.HasPairs() {
		t.stride = 2 // only pairs are captured, so play never leaves an odd number
	}
	return t
}

// Bytes returns the size of the finished table.
func (t *Table) Bytes() (total int) {
	for n := t.stride; n <= t.reach.Counters; n += t.stride {
		total += cellBytes * layouts(t.holes, n)
		if n <= t.reach.ByWinnings {
			total += cellBytes * layouts(t.holes, n) * divisions(n)
		}
	}
	return total
}

// ScratchBytes returns how much more memory Build takes until it returns.
func (t *Table) ScratchBytes() int { return graphBytes(t.largestGraph()) }

func (t *Table) largestGraph() (nodes, edges int) {
	// A graph by winnings holds a lead and its opposite.
	nodes = max(layouts(t.holes, t.reach.Counters), 2*layouts(t.holes, t.reach.ByWinnings))
	return nodes, int(t.reach.QuietMoves * float64(nodes))
}

// Ready returns the most counters of a position that can be probed.
func (t *Table) Ready() int { return int(t.ready.Load()) }

// Build fills the table, fewest counters first, and calls yield every fraction of a
// millisecond. Its only error is that of ctx.
func (t *Table) Build(ctx context.Context, yield func()) error {
	nodes, edges := t.largestGraph()
	b := builder{t, newGraph(nodes, edges, func() error {
		yield()
		return ctx.Err()
	})}
	for n := t.Ready() + t.stride; n <= t.reach.Counters; n += t.stride {
		if err := b.buildLayer(n); err != nil {
			return err
		}
		t.ready.Store(int32(n))
	}
	return nil
}

// Probe returns the entry for a position, if the table has it yet.
func (t *Table) Probe(p engine.Position) (Entry, bool) {
	n, c, run, ok := t.find(p)
	if !ok {
		return Entry{}, false
	}
	v := c.value(n)
	e := Entry{Low: v.low, High: v.high, Run: run, Estimate: v.estimate}
	if t.reach.ByWinnings > 0 && n > t.reach.ByWinnings {
		// Stopping early changes the margin but never the winner, so only that is proven.
		lead := int8(p.WonLead(p.Turn()))
		e.Low, e.High, e.Approximate = resultBound(e.Low, lead, n), -resultBound(-e.High, -lead, n), true
	}
	return e, true
}

// resultBound weakens a lower bound on the gain to what it says of the result: a win by
// the least margin, a draw, or nothing.
func resultBound(low, lead int8, counters int) int8 {
	if low+lead < 0 {
		return int8(-counters)
	}
	return min(low, 2-lead)
}

// Move returns a move that keeps the estimate and, unlike others that do, never puts off
// for ever a capture that the estimate depends on.
func (t *Table) Move(p engine.Position) (engine.Move, bool) {
	_, c, _, ok := t.find(p)
	if !ok {
		return 0, false
	}
	moves := slices.Collect(t.rules.Moves(p).All())
	if p.Turn() == engine.North {
		slices.Reverse(moves)
	}
	return moves[c.move()], true
}

func (t *Table) find(p engine.Position) (counters int, c cell, run uint8, ok bool) {
	n := p.OnBoard()
	if n > t.Ready() || n%t.stride != 0 || p.Phase() != engine.Playing || anyClosed(p) {
		return 0, 0, 0, false
	}
	if lead := p.WonLead(p.Turn()); t.reach.ByWinnings > 0 && max(lead, -lead) > n {
		return 0, 0, 0, false // only a written position goes on after it is decided
	}
	l, i := t.locate(p, n, n <= t.reach.ByWinnings)
	return n, l.cells[i], l.run, true
}

// locate returns the place of a position with n counters on the board.
func (t *Table) locate(p engine.Position, n int, byWinnings bool) (*layer, int) {
	if byWinnings {
		return &t.divided[n], division(p.WonLead(p.Turn()))*layouts(t.holes, n) + rank(p)
	}
	return &t.plain[n], rank(p)
}

// anyClosed looks only at each player's rightmost hole, which is the first to close.
func anyClosed(p engine.Position) bool {
	return p.Closed(engine.Hole{Side: engine.South, Column: p.Columns() - 1}) || p.Closed(engine.Hole{Side: engine.North})
}

// Census counts the positions of a layer that is ready, and those whose bounds meet.
func (t *Table) Census(counters int) (positions, exact int) {
	l := &t.plain[counters]
	if counters <= t.reach.ByWinnings {
		l = &t.divided[counters]
	}
	for _, c := range l.cells {
		if v := c.value(counters); c.move() != noMove {
			positions++
			if v.low == v.high {
				exact++
			}
		}
	}
	return positions, exact
}

// UsualReach returns how far a game's table goes, if the game is one for this package.
// The next layer would need too much memory while it is built.
func UsualReach(rules engine.Ruleset) (Reach, bool) {
	reach, ok := map[string]Reach{
		"mangala":   {Counters: 11, QuietMoves: 1.1},
		"lamlameta": {Counters: 6, QuietMoves: 2.1},
		"oware":     {Counters: 12, ByWinnings: 10, QuietMoves: 2.8},
	}[rules.Name()]
	if slices.Contains(rules.HouseRules(), "even") {
		reach.QuietMoves = 2.3
	}
	return reach, ok
}
