package search

import "mancalabot/engine"

// rootResult is the outcome of a pass over the root's moves.
type rootResult struct {
	move  engine.Move
	value score
	proof proof
	// ok is set if move was shown to be worth more than the window's lower end.
	ok bool
}

// searchMove scores one move of the root.
func (s *Searcher) searchMove(move engine.Move, depth int, alpha, beta score) (score, proof) {
	return s.descend(s.root, &child{next: s.play(s.root, move)}, depth-1, alpha, beta, s.start)
}

// searchRoot searches the root's moves, starting with first.
func (s *Searcher) searchRoot(depth int, alpha, beta score, first engine.Move) rootResult {
	found := rootResult{move: first, value: -infinity}
	var list children
	list.add(first, s.play(s.root, first))
	s.addChildren(&list, s.root, s.rules.Moves(s.root)&^(1<<first), depth)
	for i := range list.count {
		c := list.at(i)
		value, proof := s.searchChild(s.root, c, i, depth, alpha, beta, s.start)
		if s.stopped {
			break
		}
		found.value, found.proof = max(found.value, value), max(found.proof, proof)
		if value > alpha {
			alpha, found.move, found.ok = value, c.move, true
		}
		if value >= beta {
			found.proof = proof
			break
		}
	}
	return found
}

// aspirationSearch searches within a narrow window round the last score, and widens it as need be.
func (s *Searcher) aspirationSearch(depth int, last score, first engine.Move) rootResult {
	alpha, beta, width := -infinity, infinity, score(unit/2)
	if depth > 3 {
		alpha, beta = last-width, last+width
	}
	var best rootResult
	for ; ; width *= 2 {
		found := s.searchRoot(depth, alpha, beta, first)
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

// maxStalemates is how many stalemates [Searcher.solveEnding] may meet before it gives up: a
// position with so many has too many lines to follow to their ends.
const maxStalemates = 256

// solvingEffort returns how many nodes [Searcher.solveEnding] gets for each node of the ordinary search.
func (s *Searcher) solvingEffort() uint64 {
	switch left := s.root.OnBoard(); {
	case s.stopped || s.stalemates > maxStalemates:
		return 0
	case left <= 14:
		return 32
	case left <= 20:
		return 1
	}
	return 0
}

// solveEnding follows every line to its end, and narrows down the margin by null-window
// searches. Its proofs stay in the table, so another call goes on where it left off.
func (s *Searcher) solveEnding(nodes uint64, guess score, first engine.Move) rootResult {
	maxNodes := s.maxNodes
	s.solving, s.maxNodes = true, min(maxNodes, s.nodes+nodes)
	defer func() {
		s.solving, s.stopped, s.maxNodes = false, false, maxNodes
		s.checkpoint()
	}()
	// Every counter goes to somebody, so margins come in steps of two.
	left := onBoard(s.root)
	best, high := rootResult{move: first, value: -left}, left
	for aim := (guess+left+unit)/(2*unit)*(2*unit) - left; best.value < high; {
		aim = max(best.value+2*unit, min(aim, high))
		found := s.searchRoot(solverDepth, aim-1, aim, best.move)
		switch {
		case s.stopped || found.proof == unproven:
			return rootResult{}
		case found.ok:
			best = found
		default:
			high = found.value
		}
	}
	best.ok = true
	return best
}
