package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"mancalabot/engine"
	"mancalabot/engine/puzzle"
	"mancalabot/engine/search"
)

// An ending has so many counters on the board, and a middle game has more.
const leastOnBoard, mostOnBoard = 6, 22

// carelessMove is mostly the best that a glance finds.
func carelessMove(g engine.Game, s *search.Searcher, random *rand.Rand) engine.Move {
	move := randomMove(g, random)
	if _, sown := move.Column(); sown && g.Len() >= 4 && random.IntN(4) > 0 {
		move = must(s.Best(context.Background(), g, search.Limits{Depth: 1})).Move
	}
	return move
}

// middleGame is a kind to look for. Left to chance, nearly every move asked for would be [obvious].
type middleGame struct {
	turns int
	// mayBeObvious allows such a first move, and long asks for a later one that is not.
	mayBeObvious, long bool
}

// obvious reports whether a move is the biggest gain, or earns another.
func obvious(rules engine.Ruleset, t engine.Trace) bool {
	return mostOf(rules, t.Before, gain) == 1<<t.Move || t.Count(engine.Again) > 0
}

// findMiddle plays careless games until one passes through a position in which one move wins counters by force.
func (c puzzlesCmd) findMiddle(s *search.Searcher, random *rand.Rand) puzzle.Puzzle {
	const opening, looksAtOneIn = 6, 4
	turns := []int{1, 2, 2, 2, 2, puzzle.MostTurns, puzzle.MostTurns}
	// Extra moves make each turn long, and the day's puzzle is for everybody.
	if c.Rules.SowsStores() || c.List == puzzle.Daily {
		turns = []int{1, 2, 2}
	}
	want := middleGame{turns: turns[random.IntN(len(turns))], mayBeObvious: random.IntN(4) == 0}
	want.long = c.List == puzzle.Rated && want.turns > 1 && random.IntN(2) == 0
	for {
		for g := engine.NewGame(c.Rules); !over(g) && g.Position().OnBoard() > mostOnBoard; g = must(g.Play(carelessMove(g, s, random))) {
			if g.Len() < opening || len(g.LegalMoves()) < leastChoices || random.IntN(looksAtOneIn) > 0 {
				continue
			}
			if p, ok := middle(g.SouthToMove(), want, s); ok {
				return p
			}
		}
	}
}

// middle makes a puzzle of g if one move gains far more than any other in so many turns, and could not
// gain it in fewer. A deep search must also rank that move first, so that the gain is not given back later.
func middle(g engine.Game, want middleGame, s *search.Searcher) (p puzzle.Puzzle, ok bool) {
	const leastGain, clearLead, widestLead, mostLaps, longestLine = 3, 1.5, 14, 5, 10
	clearlyBest := func(nodes uint64) (engine.Move, bool) {
		ranked := must(s.Rank(context.Background(), g, search.Limits{Nodes: nodes}))
		return ranked[0].Move, ranked[0].Score-ranked[1].Score >= clearLead
	}
	if lead := g.Position().WonLead(engine.South); max(lead, -lead) > widestLead {
		return p, false
	}
	move, ok := clearlyBest(300)
	if !ok || !want.mayBeObvious && obvious(g.Ruleset(), must(g.Play(move)).Traces(0)[0]) {
		return p, false
	}
	goal, answers, farWorse, ok := puzzle.BestWithin(g, want.turns)
	if gained, _ := goal.Left(g); !ok || answers != 1<<move || answers|farWorse != g.Ruleset().Moves(g.Position()) || gained < leastGain {
		return p, false
	}
	if want.turns > 1 {
		if sooner, answers, _, _ := puzzle.BestWithin(g, want.turns-1); sooner.Lead >= goal.Lead && answers.Has(move) {
			return p, false
		}
	}
	p = finished(solve(goal, g, s), s)
	longRelay := func(t engine.Trace) bool { return t.Count(engine.Lift) > mostLaps }
	if p.Line.Len() > longestLine || over(p.Line) || slices.ContainsFunc(p.Line.Traces(0), longRelay) || !teaches(p) {
		return p, false
	}
	if want.long && !slices.ContainsFunc(choices(p)[1:], func(i int) bool { return !obvious(g.Ruleset(), p.Line.Traces(i)[0]) }) {
		return p, false
	}
	deep, ok := clearlyBest(30_000)
	return p, ok && deep == move
}

// findEnding plays careless games until one passes through an ending that one move wins. It starts
// to look at a random number of counters, so that small endings get their share.
func (c puzzlesCmd) findEnding(s *search.Searcher, random *rand.Rand) puzzle.Puzzle {
	for {
		most := leastOnBoard + 2 + random.IntN(mostOnBoard-leastOnBoard-1)
		for g := engine.NewGame(c.Rules); !over(g) && g.Position().OnBoard() >= leastOnBoard; g = must(g.Play(carelessMove(g, s, random))) {
			if g.Position().OnBoard() > most {
				continue
			}
			if start, ok := c.balance(g, s); ok {
				if p := solve(puzzle.Win, start, s); p.Asked > 0 {
					return p
				}
			}
		}
	}
}

// balance returns g's board with south to move, and the winnings adjusted so that only
// the best move is likely to win.
func (c puzzlesCmd) balance(g engine.Game, s *search.Searcher) (engine.Game, bool) {
	p := g.Position()
	if c.Rules.Moves(p).Len() < leastChoices {
		return g, false
	}
	ranked := must(s.Rank(context.Background(), g, search.Limits{Depth: proofLimits.Depth, Nodes: proofLimits.Nodes / 16}))
	if ranked[0].Score-ranked[1].Score < 1.5 {
		return g, false
	}
	southGains := int(math.Round((1 - (ranked[0].Score+ranked[1].Score)/2) / 2))
	if p.Turn() == engine.North {
		southGains = -southGains
	}
	parts := strings.Split(p.String(), "/")
	parts[2] = fmt.Sprintf("%d:%d", p.Won(engine.South)+southGains, p.Won(engine.North)-southGains)
	g, err := engine.ParseRecord(c.Rules.String() + " " + strings.Join(parts, "/"))
	return g.SouthToMove(), err == nil && !over(g)
}
