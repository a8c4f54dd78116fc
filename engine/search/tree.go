package search

import (
	"math"

	"mancalabot/engine"
	"mancalabot/engine/search/net"
)

// score is what the mover gains on the opponent from here on. It leaves out what
// has been won already, so that one table entry serves any winnings.
type score int32

const (
	unit           = net.Unit
	infinity score = 200 * unit
	noLimit        = math.MaxUint64
	// solverDepth is the depth of a search that is meant to follow every line to its end.
	solverDepth = 250
)

// proof says how far a score can be trusted. Lower is better, and a score that rests on several takes the highest.
//
// Any value below pathDependent means that the score holds wherever the position occurs. The value is then
// the longest run of moves without a capture in the proof, which must fit within [engine.QuietLimit].
type proof uint8

const (
	// pathDependent is proven, but through a stalemate, which depends on the moves before.
	pathDependent proof = engine.QuietLimit + iota
	unproven
)

// quietRun describes the positions that count towards a stalemate, which are the last
// length entries of tree.path.
type quietRun struct {
	length int
	// nearLimit is set if an earlier one need occur only once more for a stalemate.
	nearLimit bool
}

// tree is the state of one search.
type tree struct {
	rules     engine.Ruleset
	root      engine.Position
	start     quietRun
	evaluator net.Evaluator
	ending    ending

	repetitionLimit int

	// path holds the hashes of the game's quiet positions, and then the line being
	// searched. onPath counts them by their low bits.
	path   []uint64
	onPath [1024]uint8

	// While solving, the search uses no evaluation: a line that is cut off counts against the prover.
	solving    bool
	prover     engine.Side
	stalemates int

	done               <-chan struct{}
	nodes, maxNodes    uint64
	nextCheck          uint64
	stoppable, stopped bool
}

func wonLead(p engine.Position, side engine.Side) score { return score(p.WonLead(side)) * unit }

// onBoard is the counters on the board, which bound any score.
func onBoard(p engine.Position) score { return score(p.OnBoard()) * unit }

// evaluate returns the cached evaluation of c. It is rounded on purpose: moves that
// tie are cheaper to refute.
func (t *tree) evaluate(c *child) score {
	const grain = unit / 8
	if c.evaluated {
		return c.eval
	}
	if e, ok := t.lookUp(c.next); ok {
		c.eval, c.evaluated = score(e.Estimate)*unit, true
	} else {
		left := onBoard(c.next)
		c.eval, c.evaluated = max(-left, min(score(t.evaluator.Evaluate(c.next)+grain/2)&^(grain-1), left)), true
	}
	return c.eval
}

func (t *tree) play(p engine.Position, m engine.Move) engine.Position {
	t.nodes++
	return t.rules.Play(p, m, nil)
}

func (t *tree) enter(key uint64) {
	t.path = append(t.path, key)
	t.onPath[key%uint64(len(t.onPath))]++
}

func (t *tree) leave(key uint64) {
	t.path = t.path[:len(t.path)-1]
	t.onPath[key%uint64(len(t.onPath))]--
}

// occurrences returns how many times a position has occurred in line, this time included.
func (t *tree) occurrences(key uint64, line quietRun) int {
	times := 1
	if t.onPath[key%uint64(len(t.onPath))] > 0 {
		for _, earlier := range t.path[len(t.path)-line.length:] {
			if earlier == key {
				times++
			}
		}
	}
	return times
}

func (s *Searcher) checkpoint() {
	const interval = 1024
	s.nextCheck = min(s.nodes+interval, s.maxNodes)
	if s.Yield != nil {
		s.Yield()
	}
	select {
	case <-s.done:
		s.stopped = s.stoppable
	default:
		s.stopped = s.nodes >= s.maxNodes || s.solving && s.stalemates > maxStalemates
	}
}

// descend scores a child of p for p's mover. It handles the end of a round,
// stalemates, passes and extra turns.
func (s *Searcher) descend(p engine.Position, c *child, depth int, alpha, beta score, line quietRun) (score, proof) {
	mover, next := p.Turn(), c.next
	if next.Phase() != engine.Playing {
		// A refill moves counters only between a player's winnings and their own row.
		return score(next.Lead(mover))*unit - wonLead(p, mover), 0
	}
	key, quiet := s.rules.Hash(next), onBoard(next) == onBoard(p)
	if quiet {
		times := s.occurrences(key, line)
		if times >= s.repetitionLimit || line.length >= engine.QuietLimit {
			s.stalemates++
			return score(next.Lead(mover))*unit - wonLead(p, mover), pathDependent
		}
		line = quietRun{line.length + 1, line.nearLimit || times+1 >= s.repetitionLimit}
	} else {
		line = quietRun{length: 1}
	}

	var value score
	var certainty proof
	if gain := wonLead(next, mover) - wonLead(p, mover); next.Turn() == mover {
		value, certainty = s.node(c, key, depth, alpha-gain, beta-gain, line)
		value += gain
	} else {
		value, certainty = s.node(c, key, depth, gain-beta, gain-alpha, line)
		value = gain - value
	}
	switch {
	case certainty != unproven && !quiet:
		certainty = 0 // the stalemate counts start afresh, whatever came before
	case certainty < pathDependent:
		certainty++
	}
	return value, certainty
}

// node is a principal-variation search. A score outside the window is a bound.
func (s *Searcher) node(c *child, key uint64, depth int, alpha, beta score, line quietRun) (score, proof) {
	p := c.next
	if onBoard(p) <= s.ending.reach {
		if value, certainty, ok := s.probe(p, depth, alpha, beta, line); ok {
			return value, certainty
		}
	}
	switch left := onBoard(p); {
	case left <= alpha:
		return left, 0
	case -left >= beta:
		return -left, 0
	case depth <= 0 && s.solving && p.Turn() == s.prover:
		return -left, unproven
	case depth <= 0 && s.solving:
		return left, unproven
	case depth <= 0:
		return s.evaluate(c), unproven
	}
	if s.nodes >= s.nextCheck {
		s.checkpoint()
	}
	if s.stopped {
		return 0, unproven
	}

	moves, known := s.rules.Moves(p), s.transpositions.find(key)
	if known != nil {
		if value, certainty, ok := known.cutoff(depth, alpha, beta, line); ok {
			return value, certainty
		}
	}
	if !s.solving && beta-alpha == 1 && depth <= maxFutilityDepth {
		if guess := s.evaluate(c); guess-futilityMargin(depth) >= beta {
			return guess, unproven
		}
	}

	var list children
	if known != nil && moves.Has(known.move) {
		// The table's move goes first: if it causes a cutoff, the others are never generated.
		list.add(known.move, s.play(p, known.move))
		moves &^= 1 << known.move
	}
	s.enter(key)
	best, bestMove, all, floor := -infinity, engine.Move(0), proof(0), alpha
	for i := 0; i < list.count || moves != 0; i++ {
		if i == list.count {
			s.addChildren(&list, p, moves, depth)
			moves = 0
		}
		next := list.at(i)
		value, certainty := s.searchChild(p, next, i, depth, alpha, beta, line)
		all = max(all, certainty)
		if value > best {
			best, bestMove, alpha = value, next.move, max(alpha, value)
		}
		if value >= beta {
			all = certainty
			break
		}
	}
	s.leave(key)
	if !s.stopped {
		s.transpositions.store(newEntry(key, bestMove, best, floor, beta, depth, all))
	}
	return best, all
}

// searchChild searches the nth child. All but the first are expected to fail low, so
// they get a null window, at reduced depth for the later ones, and a full search only
// if they beat alpha.
func (s *Searcher) searchChild(p engine.Position, c *child, n, depth int, alpha, beta score, line quietRun) (score, proof) {
	if n > 0 {
		less := 0
		if !s.solving {
			less = int(reductions[n][depth])
		}
		value, certainty := s.descend(p, c, depth-1-less, alpha, alpha+1, line)
		if value > alpha && less > 0 && certainty == unproven {
			value, certainty = s.descend(p, c, depth-1, alpha, alpha+1, line)
		}
		if value <= alpha || value >= beta {
			return value, certainty
		}
	}
	return s.descend(p, c, depth-1, alpha, beta, line)
}

const maxFutilityDepth = 3

// futilityMargin is the most that depth more moves are expected to change an evaluation by.
func futilityMargin(depth int) score { return score(depth) * unit * 3 / 4 }

// reductions holds how much less deep the nth child is first searched, by n and depth.
var reductions = func() (less [engine.MaxHoles / 2][MaxDepth + 1]uint8) {
	for n := range less {
		for depth := 3; depth <= MaxDepth; depth++ {
			less[n][depth] = uint8(math.Log(float64(n+1)) * math.Log(float64(depth)) / 2)
		}
	}
	return less
}()
