package solver

import (
	"math/bits"
	"sync/atomic"

	"mancalabot/engine/search/net"
)

// checkInterval is how many nodes a prover searches between two calls of its check.
const checkInterval = 4096

// prover is one goroutine's depth-first search.
type prover struct {
	Knowledge
	game Game
	// ending is the most counters that endings knew when the search began.
	ending    int
	evaluator net.Evaluator
	// busy is shared with the other provers, and nil if there are none.
	busy *busySet
	// frames hold the children of each board on the line being searched.
	frames []*frame

	nodes, reported, nextCheck uint64
	// check returns whether to go on.
	check   func() bool
	stopped bool
}

type frame struct {
	children [columns]child
	// open are the children yet to be searched, in order. One may come a second time.
	open [2 * columns]uint8
}

// child is a move and the board that it leads to.
type child struct {
	board
	slot             slot
	index            uint64
	hole, won, total int
	again            bool
	// known bounds the share of the child's mover, and guess estimates it, in Units.
	known bounds
	guess int
	// A higher priority is searched first.
	priority int
}

const noGuess = 1 << 20

// worth returns the bounds on the share of the player who moved to c.
func (c *child) worth() bounds {
	if c.again {
		return bounds{c.won + c.known.low, c.won + c.known.high}
	}
	return bounds{c.won + c.total - c.known.high, c.won + c.total - c.known.low}
}

// boundsFor is the inverse of worth.
func (c *child) boundsFor(worth bounds) bounds {
	if c.again {
		return bounds{worth.low - c.won, worth.high - c.won}
	}
	return bounds{c.won + c.total - worth.high, c.won + c.total - worth.low}
}

// guessedWorth is to guess what worth is to known.
func (c *child) guessedWorth() int {
	if c.again {
		return c.won*net.Unit + c.guess
	}
	return (c.won+c.total)*net.Unit - c.guess
}

// need turns the question whether the player who moved to c gets need counters into one about c's mover.
func (c *child) need(need int) int {
	if c.again {
		return need - c.won
	}
	return c.won + c.total - need + 1
}

// recall narrows c's bounds by the table.
func (c *child) recall() {
	if e := c.slot.find(); e != 0 {
		c.known = c.known.and(e.bounds())
	}
}

// prove settles whether node's mover can get need counters, and narrows node.known to
// say so, unless the prover is stopped first.
func (p *prover) prove(node *child, need, ply int) {
	if p.nodes >= p.nextCheck {
		p.nextCheck, p.stopped = p.nodes+checkInterval, p.stopped || !p.check()
	}
	if ply == len(p.frames) {
		p.frames = append(p.frames, new(frame))
	}
	began, f := p.nodes, p.frames[ply]
	open, high := f.open[:0], 0
	for i := range p.expand(node.board, need, f) {
		switch worth := f.children[i].worth(); {
		case worth.low >= need:
			node.known.low = worth.low
			return
		case worth.high < need:
			high = max(high, worth.high)
		default:
			open = append(open, uint8(i))
		}
	}
	// Where every move is expected to fail, all will be searched, in whatever order.
	if len(open) > 1 && node.guess > (need-1)*net.Unit {
		p.order(f, open)
	}

	for i, fresh := 0, len(open); i < len(open) && node.known.low < need; i++ {
		c := &f.children[open[i]]
		if i > 0 && i < fresh && p.busy.has(c) {
			open = append(open, open[i])
			continue
		}
		if i > 0 {
			c.recall()
		}
		if theirs := c.need(need); c.known.leavesOpen(theirs) {
			p.descend(c, theirs, ply+1)
		}
		if p.stopped {
			return
		}
		worth := c.worth()
		node.known.low, high = max(node.known.low, worth.low), max(high, worth.high)
	}
	if node.known.low < need {
		node.known.high = high
	}
	node.slot.store(node.known, p.nodes-began)
}

func (p *prover) descend(c *child, need, ply int) {
	// A small search is not worth sharing.
	if p.busy == nil || c.total < p.ending+6 {
		p.prove(c, need, ply)
		return
	}
	p.busy.add(c)
	p.prove(c, need, ply)
	p.busy.remove(c)
}

// expand fills f with b's children and what is known of them, and returns how many there
// are. If one wins need counters at once, it is the only one.
func (p *prover) expand(b board, need int, f *frame) (count int) {
	for holes := b.own.occupied(); holes != 0; holes &= holes - 1 {
		p.nodes++
		c := &f.children[count]
		c.hole, c.guess = firstHole(holes), noGuess
		c.board, c.won, c.again = p.game.play(b, c.hole)
		c.index, c.total = c.board.index()
		c.known, c.slot = bounds{0, c.total}, p.table.slot(c.index)
		if c.won >= need {
			f.children[0] = *c
			return 1
		}
		count++
	}
	// Touching every child's memory before using any lets the processor fetch them all at once.
	for i := range count {
		if c := &f.children[i]; c.total <= p.ending {
			share := p.Endings.share(c.index, c.total)
			c.known = bounds{share, share}
		} else {
			atomic.LoadUint64(&c.slot.bucket[0])
		}
	}
	for i := range count {
		if c := &f.children[i]; c.total > p.ending {
			c.recall()
		}
	}
	return count
}

func (p *prover) guess(c *child) int {
	return (c.total*net.Unit + p.evaluator.EvaluateRows(uint64(c.own), uint64(c.other), c.total)) / 2
}

// A proof is shorter with fewer counters left, with the turn kept, and with fewer replies
// to answer. These weights, in Units, were fitted to the nodes that proofs took.
const counterCost, againBonus, replyCost = 56, 64, 32

// order puts first the children that are likeliest to succeed, and cheapest to prove.
func (p *prover) order(f *frame, open []uint8) {
	for i, at := range open {
		c := &f.children[at]
		c.guess = p.guess(c)
		c.priority = c.guessedWorth() - counterCost*c.total
		if c.again {
			c.priority += againBonus
		} else {
			c.priority -= replyCost * bits.OnesCount64(uint64(c.own.occupied()))
		}
		for ; i > 0 && f.children[open[i-1]].priority < c.priority; i-- {
			open[i], open[i-1] = open[i-1], at
		}
	}
}
