package search

import (
	"math"

	"mancalabot/engine"
	"mancalabot/engine/search/internal/net"
)

// score is what the mover gains on the opponent from here on. It leaves out what
// has been won already, so that one table entry serves any winnings.
type score int32

const (
	unit           = net.Unit
	infinity score = 200 * unit
	noLimit        = math.MaxUint64
	// endless is the solver's depth.
	endless = 250
)

// proof says how far a score can be trusted. A score that rests on several takes
// the greatest. Below onThisPath it holds wherever the position is met, and is
// the most moves in a row that its lines go without winning a counter.
type proof uint8

const (
	// onThisPath is proven, but through a stalemate, which depends on the moves before.
	onThisPath proof = engine.QuietLimit + iota
	guessed
)

// stretch is the positions that bear on a stalemate: the last length of the path.
type stretch struct {
	length int
	// twice is set if one of them has stood twice.
	twice bool
}

// tree is the state of one search.
type tree struct {
	rules    engine.Ruleset
	root     engine.Position
	start    stretch
	counters int
	judge    net.Judge

	// path holds the hashes of the game's quiet positions, and then the line being
	// searched. onPath counts them by their low bits.
	path   []uint64
	onPath [1024]uint8

	// While solving nothing is guessed: a line that is cut off counts against the prover.
	solving    bool
	prover     engine.Side
	stalemates int

	done               <-chan struct{}
	nodes, maxNodes    uint64
	nextCheck          uint64
	stoppable, stopped bool
}

func ahead(p engine.Position, side engine.Side) score {
	return score(p.Won(side)-p.Won(side.Other())) * unit
}

// left is the counters on the board, which bound any score.
func (t *tree) left(p engine.Position) score {
	return score(t.counters-p.Won(engine.South)-p.Won(engine.North)) * unit
}

// guess is coarse on purpose: moves that tie are cheaper to refute.
func (t *tree) guess(o *option) score {
	const grain = unit / 8
	if !o.judged {
		left := t.left(o.next)
		o.guess, o.judged = max(-left, min(score(t.judge.Guess(o.next)+grain/2)&^(grain-1), left)), true
	}
	return o.guess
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

// stood returns how many times a position has stood in a stretch, now included.
func (t *tree) stood(key uint64, line stretch) int {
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

// descend scores an option of p for its mover. It is where the end of a
// round, a stalemate, a pass and an extra turn are seen to.
func (s *Searcher) descend(p engine.Position, o *option, depth int, alpha, beta score, line stretch) (score, proof) {
	mover, next := p.Turn(), o.next
	if next.Phase() != engine.Playing {
		// A refill moves counters only between a player's winnings and their own row.
		return score(next.Lead(mover))*unit - ahead(p, mover), 0
	}
	key, quiet := s.rules.Hash(next), s.left(next) == s.left(p)
	if quiet {
		stood := s.stood(key, line)
		if stood >= engine.RepetitionLimit || line.length >= engine.QuietLimit {
			s.stalemates++
			return score(next.Lead(mover))*unit - ahead(p, mover), onThisPath
		}
		line = stretch{line.length + 1, line.twice || stood > 1}
	} else {
		line = stretch{length: 1}
	}

	var value score
	var proven proof
	if gain := ahead(next, mover) - ahead(p, mover); next.Turn() == mover {
		value, proven = s.node(o, key, depth, alpha-gain, beta-gain, line)
		value += gain
	} else {
		value, proven = s.node(o, key, depth, gain-beta, gain-alpha, line)
		value = gain - value
	}
	switch {
	case proven != guessed && !quiet:
		proven = 0 // the stalemate counts start afresh, whatever came before
	case proven < onThisPath:
		proven++
	}
	return value, proven
}

// node is a principal-variation search. A score outside the window is a bound.
func (s *Searcher) node(o *option, key uint64, depth int, alpha, beta score, line stretch) (score, proof) {
	p := o.next
	switch left := s.left(p); {
	case left <= alpha:
		return left, 0
	case -left >= beta:
		return -left, 0
	case depth <= 0 && s.solving && p.Turn() == s.prover:
		return -left, guessed
	case depth <= 0 && s.solving:
		return left, guessed
	case depth <= 0:
		return s.guess(o), guessed
	}
	if s.nodes >= s.nextCheck {
		s.checkpoint()
	}
	if s.stopped {
		return 0, guessed
	}

	moves, known := s.rules.Moves(p), s.table.find(key)
	if known != nil {
		if value, proven, ok := known.settles(depth, alpha, beta, line); ok {
			return value, proven
		}
	}
	if !s.solving && beta-alpha == 1 && depth <= maxHopelessDepth {
		if guess := s.guess(o); guess-hope(depth) >= beta {
			return guess, guessed
		}
	}

	var options options
	if known != nil && moves.Has(known.move) {
		// It is likely to make the others needless.
		options.add(known.move, s.play(p, known.move))
		moves &^= 1 << known.move
	}
	s.enter(key)
	best, bestMove, all, floor := -infinity, engine.Move(0), proof(0), alpha
	for i := 0; i < options.count || moves != 0; i++ {
		if i == options.count {
			s.gather(&options, p, moves, depth)
			moves = 0
		}
		next := options.pick(i)
		value, proven := s.scout(p, next, i, depth, alpha, beta, line)
		all = max(all, proven)
		if value > best {
			best, bestMove, alpha = value, next.move, max(alpha, value)
		}
		if value >= beta {
			all = proven
			break
		}
	}
	s.leave(key)
	if !s.stopped {
		s.table.keep(newEntry(key, bestMove, best, floor, beta, depth, all))
	}
	return best, all
}

// scout searches the nth option. All but the first are expected to fail, so it
// first asks only whether they do, and asks that less deeply of the later ones.
func (s *Searcher) scout(p engine.Position, o *option, n, depth int, alpha, beta score, line stretch) (score, proof) {
	if n > 0 {
		less := 0
		if !s.solving {
			less = int(reductions[n][depth])
		}
		value, proven := s.descend(p, o, depth-1-less, alpha, alpha+1, line)
		if value > alpha && less > 0 && proven == guessed {
			value, proven = s.descend(p, o, depth-1, alpha, alpha+1, line)
		}
		if value <= alpha || value >= beta {
			return value, proven
		}
	}
	return s.descend(p, o, depth-1, alpha, beta, line)
}

const maxHopelessDepth = 3

// hope is the most that a few more moves are expected to change a guess by.
func hope(depth int) score { return score(depth) * unit * 3 / 4 }

// reductions holds how much less deep the nth option is first searched, by n and depth.
var reductions = func() (less [engine.MaxHoles / 2][MaxDepth + 1]uint8) {
	for n := range less {
		for depth := 3; depth <= MaxDepth; depth++ {
			less[n][depth] = uint8(math.Log(float64(n+1)) * math.Log(float64(depth)) / 2)
		}
	}
	return less
}()
