package render

import (
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

// These tests check the claims of the topic "advice" against the engine.

// habit rates the position after a move, for the side that made it.
type habit func(rs engine.Ruleset, after engine.Position, side engine.Side) int

func atRandom(engine.Ruleset, engine.Position, engine.Side) int { return 0 }

func greedy(_ engine.Ruleset, after engine.Position, side engine.Side) int { return after.Lead(side) }

func countsTheReply(rs engine.Ruleset, after engine.Position, side engine.Side) int {
	const lookAhead = 2 // moves, which allows for an extra turn
	return leadAfter(rs, after, side, lookAhead, false)
}

// leadAfter returns side's lead once the opponent has replied as well as they can.
func leadAfter(rs engine.Ruleset, p engine.Position, side engine.Side, moves int, replied bool) int {
	own := p.Turn() == side
	if p.Phase() != engine.Playing || moves == 0 || own && replied {
		return p.Lead(side)
	}
	var leads []int
	for m := range rs.Moves(p).All() {
		leads = append(leads, leadAfter(rs, rs.Play(p, m, nil), side, moves-1, !own))
	}
	if own {
		return slices.Max(leads)
	}
	return slices.Min(leads)
}

// avoiding keeps few holes with the given counts in its own row.
func avoiding(counts func(int) bool) habit {
	return func(_ engine.Ruleset, after engine.Position, side engine.Side) (rating int) {
		for column := range after.Columns() {
			if counts(after.Count(engine.Hole{Side: side, Column: column})) {
				rating--
			}
		}
		return rating
	}
}

// playOut plays a game between two habits.
func playOut(rs engine.Ruleset, habits [2]habit, random *rand.Rand) engine.Result {
	g := engine.NewGame(rs)
	for p := g.Position(); p.Phase() != engine.Over; p = g.Position() {
		moves := slices.Collect(rs.Moves(p).All())
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		rating := map[engine.Move]int{}
		for _, m := range moves {
			rating[m] = habits[p.Turn()](rs, rs.Play(p, m, nil), p.Turn())
		}
		best := slices.MaxFunc(moves, func(a, b engine.Move) int { return rating[a] - rating[b] })
		g = must(g.Play(best))
	}
	return g.Position().Result()
}

func TestAdvisedHabitsWin(t *testing.T) {
	type claim struct {
		game, advice   string
		advised, other habit
	}
	claims := []claim{
		{"lamlameta+round", "keep few pairs", avoiding(func(n int) bool { return n == 2 }), atRandom},
		{"oware", "keep few holes of 1 or 2", avoiding(func(n int) bool { return n == 1 || n == 2 }), atRandom},
	}
	for _, game := range []string{"mangala", "mangala+even", "lamlameta+round", "mangala-modern", "kalah", "oware"} {
		claims = append(claims, claim{game, "take what you can", countsTheReply, atRandom}, claim{game, "count the reply", countsTheReply, greedy})
	}
	const games = 100
	for _, c := range claims {
		rs, random := parseGame(c.game).Ruleset(), rand.New(rand.NewPCG(1, 1))
		var won, lost int
		for i := range games {
			side, habits := engine.Side(i%2), [2]habit{c.other, c.other}
			habits[side] = c.advised
			if winner, ok := playOut(rs, habits, random).Winner(); ok && winner == side {
				won++
			} else if ok {
				lost++
			}
		}
		t.Logf("%s, %s: won %d, lost %d", c.game, c.advice, won, lost)
		if won*5 < lost*6 {
			t.Errorf("%s: %q does not win six games for five lost", c.game, c.advice)
		}
	}
}

func TestAdvisedMovesDoWhatIsSaid(t *testing.T) {
	for record, won := range map[string]int{
		"mangala 1,0,5,5,5,5,5/5,5,5,5,5,5,5/0:9/s a":      1,  // into 0
		"mangala 5,5,5,5,5,4,1/5,5,5,5,5,5,2/0:8/s g":      3,  // into 2, in the other row
		"mangala+even 1,1,5,5,5,5,5/5,5,5,5,5,5,5/0:8/s a": 2,  // into 1
		"mangala+even 5,5,5,5,5,4,1/5,5,5,5,5,5,3/0:7/s g": 4,  // into 3
		"mangala-modern 4,4,4,4,4,3/4,4,4,4,4,5/0:0/s f":   7,  // into an odd hole, past the store
		"mangala-modern 0,0,0,0,0,1/4,4,4,0,0,0/0:35/s f":  13, // the first to empty their row
		"kalah 1,0,4,4,4,4/4,9,4,4,4,4/0:2/s a":            10, // facing a full hole
		"oware 4,4,4,4,4,1/4,4,4,4,4,1/0:6/s f":            2,
		"oware 4,4,4,4,4,1/4,4,4,4,4,2/0:5/s f":            3,
	} {
		if got := parseGame(record).Position().Won(engine.South); got != won {
			t.Errorf("%s wins %d, want %d", record, got, won)
		}
	}
	for record, again := range map[string]bool{
		"mangala-modern d": true,
		"kalah c":          true,
		"kalah 4,4,4,3,2,1/4,4,4,4,4,4/3:3/s f e d": true, // the nearest first
		"kalah 4,4,4,3,2,1/4,4,4,4,4,4/3:3/s d e":   false,
	} {
		if got := parseGame(record).Position().Turn() == engine.South; got != again {
			t.Errorf("%s: moves again is %t", record, got)
		}
	}
}

func TestKalahIsBestOpenedWithC(t *testing.T) {
	best, err := search.New(1).Best(t.Context(), parseGame("kalah"), search.Limits{Depth: 10})
	if err != nil || best.Move != engine.Move(2) {
		t.Errorf("got %v, %v", best, err)
	}
}
