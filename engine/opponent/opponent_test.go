//go:build !race

package opponent

import (
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type player func(engine.Game, *rand.Rand) engine.Move

// share plays seeded games, with the sides swapped each time, and returns what first scores.
func share(rules engine.Ruleset, first, second player) float64 {
	const games = 400
	random, points := rand.New(rand.NewPCG(8, 9)), 0.0
	for n := range games {
		g, side := engine.NewGame(rules), engine.Side(n%2)
		for g.Position().Phase() != engine.Over {
			g = must(g.Play([]player{first, second}[g.Position().Turn()^side](g, random)))
		}
		if winner, decided := g.Position().Result().Winner(); !decided {
			points += 0.5
		} else if winner == side {
			points++
		}
	}
	return points / games
}

func chance(g engine.Game, random *rand.Rand) engine.Move {
	return g.LegalMoves()[random.IntN(len(g.LegalMoves()))]
}

func greedy(g engine.Game, random *rand.Rand) engine.Move {
	moves := g.LegalMoves()
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	won := func(m engine.Move) int { return g.Ruleset().Play(g.Position(), m, nil).Ahead(g.Position().Turn()) }
	return slices.MaxFunc(moves, func(a, b engine.Move) int { return won(a) - won(b) })
}

// The higher levels take too long for a test; `lab levels` plays them.
func TestTheLowerLevelsAreEvenSteps(t *testing.T) {
	s := search.New(1)
	at := func(level match.Level) player {
		return func(g engine.Game, random *rand.Rand) engine.Move {
			return must(Choose(t.Context(), s, g, level, search.FullBudget, random))
		}
	}
	for _, game := range engine.Games() {
		rules := game.Offered()[0]
		if got := share(rules, at(match.Easy), chance); got < 0.6 {
			t.Errorf("%v: level 1 scores %.3f against chance", rules, got)
		}
		for level := match.Easy + 1; level < match.Hard; level++ {
			if got := share(rules, at(level), at(level-1)); got < 0.65 || got > 0.85 {
				t.Errorf("%v: level %d scores %.3f against the one below", rules, level, got)
			}
		}
		scores := []float64{share(rules, greedy, at(1)), share(rules, greedy, at(2))}
		if t.Logf("%v: a greedy player scores %.3f against levels 1 and 2", rules, scores); !slices.ContainsFunc(scores, func(got float64) bool { return got > 0.4 && got < 0.6 }) {
			t.Fail()
		}
	}
}

func TestEveryLevelHasMoreSkillThanTheOneBelow(t *testing.T) {
	for _, game := range engine.Games() {
		for level := match.Easy + 1; level < match.Master; level++ {
			if low, high := SkillAt(game, level-1), SkillAt(game, level); low < -MaxSkill || high <= low || high > MaxSkill {
				t.Errorf("%v: levels %d and %d have skills %v and %v", game, level-1, level, low, high)
			}
		}
	}
}

func TestEveryLevelPlaysEveryRulesetByItsRules(t *testing.T) {
	s, random := search.New(1), rand.New(rand.NewPCG(1, 2))
	for _, rules := range engine.Rulesets() {
		for g := engine.NewGame(rules); g.Position().Phase() != engine.Over && g.Len() < 200; {
			move := engine.LotSouth
			if g.Position().Phase() != engine.LotDue {
				move = must(Choose(t.Context(), s, g, match.Levels()[random.IntN(int(match.Master))], 100, random))
			}
			g = must(g.Play(move))
		}
	}
}

// found returns how often a hasty player of skill 0 plays a record's last move.
func found(record string) float64 {
	const tries = 1000
	g, random, n := must(engine.ParseRecord(record)), rand.New(rand.NewPCG(3, 4)), 0.0
	for range tries {
		if hasty(g.Rewind(0), 0, miscounts, random) == g.Traces(0)[0].Move {
			n++
		}
	}
	return n / tries
}

func TestAHastyMoveMiscountsLongSowingsAndOverlooksTheReply(t *testing.T) {
	// In both, only G captures.
	short, long := found("mangala 1,1,1,1,1,1,1/4,4,4,4,4,4,2/17:20/s g"), found("mangala 1,1,1,1,1,1,7/2,4,4,4,4,4,4/11:20/s g")
	if short != 1 || long > 0.8 {
		t.Errorf("a capture by one stone is found %.2f of the time, and one by seven %.2f", short, long)
	}
	// A takes one stone, and lets North take six.
	if got := found("mangala 1,0,2,2,1,1,1/4,1,1,1,1,1,1/26:26/s a"); got != 1 {
		t.Errorf("the bait is taken %.2f of the time", got)
	}
}

func TestTablesAreOnlyForTheHigherLevels(t *testing.T) {
	for name, want := range map[string]bool{"mangala": true, "kalah": false} {
		rules, s := must(engine.ParseRuleset(name)), search.New(1)
		s.Tables = search.NewTables(search.PlainTablesBytes, nil)
		for skill, want := range map[Skill]bool{tableSkill - 1: false, MaxSkill: want} {
			var used bool
			s.Yield = func() { used = used || s.Tables != nil }
			for seed := range uint64(5) {
				must(skill.Choose(t.Context(), s, engine.NewGame(rules), 100, rand.New(rand.NewPCG(seed, 0))))
			}
			if used != want || s.Tables == nil {
				t.Errorf("%s at skill %v: tables used is %t, and kept is %t", name, skill, used, s.Tables != nil)
			}
		}
	}
}
