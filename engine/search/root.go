package search

import "mancalabot/engine"

// finding is the outcome of a pass over the root's moves.
type finding struct {
	move  engine.Move
	value score
	proof proof
	// ok is set if move was shown to be worth more than the window's lower end.
	ok bool
}

// try scores one move of the root.
func (s *Searcher) try(move engine.Move, depth int, alpha, beta score) (score, proof) {
	return s.descend(s.root, &option{next: s.play(s.root, move)}, depth-1, alpha, beta, s.start)
}

// pass searches the root's moves, first among them first.
func (s *Searcher) pass(depth int, alpha, beta score, first engine.Move) finding {
	found := finding{move: first, value: -infinity}
	var options options
	options.add(first, s.play(s.root, first))
	s.gather(&options, s.root, s.rules.Moves(s.root)&^(1<<first), depth)
	for i := range options.count {
		o := options.pick(i)
		value, proof := s.scout(s.root, o, i, depth, alpha, beta, s.start)
		if s.stopped {
			break
		}
		found.value, found.proof = max(found.value, value), max(found.proof, proof)
		if value > alpha {
			alpha, found.move, found.ok = value, o.move, true
		}
		if value >= beta {
			found.proof = proof
			break
		}
	}
	return found
}

// aspire searches within a narrow window round the last score, and widens it as need be.
func (s *Searcher) aspire(depth int, last score, first engine.Move) finding {
	alpha, beta, width := -infinity, infinity, score(unit/2)
	if depth > 3 {
		alpha, beta = last-width, last+width
	}
	var best finding
	for ; ; width *= 2 {
		found := s.pass(depth, alpha, beta, first)
		if found.ok {
			best, first = found, found.move
		}
		switch {
		case s.stopped:
			return best
		case found.value <= alpha:
			alpha = found.value - width
		case found.value >= beta:
			beta = found.value + width
		default:
			return found
		}
	}
}

// maxStalemates is how many a solver meets before it takes the game to be going
// round in circles, with too many lines to follow to their ends.
const maxStalemates = 256

// solvingEffort returns how many nodes go on a proof for each that goes on depth.
func (s *Searcher) solvingEffort() uint64 {
	switch left := s.left(s.root) / unit; {
	case s.stopped || s.stalemates > maxStalemates:
		return 0
	case left <= 14:
		return 32
	case left <= 20:
		return 1
	}
	return 0
}

// solve follows every line to its end, closing in on the margin with windows of
// no width. Its proofs stay in the table, so another call goes on where it left off.
func (s *Searcher) solve(nodes uint64, guess score, first engine.Move) finding {
	maxNodes := s.maxNodes
	s.solving, s.maxNodes = true, min(maxNodes, s.nodes+nodes)
	defer func() {
		s.solving, s.stopped, s.maxNodes = false, false, maxNodes
		s.checkpoint()
	}()
	// Every counter goes to somebody, so margins come in steps of two.
	left := s.left(s.root)
	best, high := finding{move: first, value: -left}, left
	for aim := (guess+left+unit)/(2*unit)*(2*unit) - left; best.value < high; {
		aim = max(best.value+2*unit, min(aim, high))
		found := s.pass(endless, aim-1, aim, best.move)
		switch {
		case s.stopped || found.proof == guessed:
			return finding{}
		case found.ok:
			best = found
		default:
			high = found.value
		}
	}
	best.ok = true
	return best
}
