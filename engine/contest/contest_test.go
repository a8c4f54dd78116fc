package contest

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/match"
)

// started returns a tournament whose players are seeded in the order of their numbers.
func started(tb testing.TB, f Format, players, rounds int) Tournament {
	t := Tournament{Format: f, Planned: rounds}
	var err error
	for i := range players {
		if t, err = t.Join(2000 - i); err != nil {
			tb.Fatal(err)
		}
	}
	if t, err = t.Start(); err != nil {
		tb.Fatal(err)
	}
	return t
}

// playRound ends each pairing with one game, whose result comes from decide.
func playRound(t Tournament, decide func(Pairing) (engine.Result, Ending)) Tournament {
	for i, p := range t.Current() {
		result, ending := decide(p)
		g := Game{ID: match.ID(1000*len(t.Rounds) + i), South: p.Players[0], Result: result}
		var tied bool
		if t, tied = t.Record(i, g, ending); tied {
			g.ID += 500
			t, _ = t.Record(i, g, Decider)
		}
	}
	return t
}

func favouriteWins(p Pairing) (engine.Result, Ending) {
	if p.Players[0] < p.Players[1] {
		return engine.SouthWins, PlayedOut
	}
	return engine.NorthWins, PlayedOut
}

// playOut plays all the rounds that are left.
func playOut(t Tournament, decide func(Pairing) (engine.Result, Ending)) Tournament {
	for next, more := t.NextRound(true); more; next, more = t.NextRound(true) {
		t = playRound(next, decide)
	}
	return t
}

// Players are counted from one, as in the Berger tables, so 0 is a bye.
func TestKnownSchedules(t *testing.T) {
	for _, c := range []struct {
		format          Format
		players, rounds int
		want            []string
	}{
		{RoundRobin, 6, 0, []string{"1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"}},
		{RoundRobin, 3, 0, []string{"1-0 2-3", "0-3 1-2", "2-0 3-1"}},
		{Knockout, 6, 0, []string{"1-0 4-5 2-0 3-6", "1-4 2-3", "1-2 4-3"}},
		{Swiss, 8, 1, []string{"1-5 6-2 3-7 8-4"}},
		{Swiss, 5, 1, []string{"1-3 4-2 5-0"}},
	} {
		var got []string
		for _, round := range playOut(started(t, c.format, c.players, c.rounds), favouriteWins).Rounds {
			text := ""
			for _, p := range round {
				text += fmt.Sprintf(" %d-%d", p.Players[0]+1, p.Players[1]+1)
			}
			got = append(got, text[1:])
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s of %d: got %q, want %q", c.format, c.players, got, c.want)
		}
	}
}

func TestImpossibleTournamentsAreRefused(t *testing.T) {
	one, _ := Tournament{Format: Swiss, Planned: 2}.Join(0)
	two, _ := one.Join(0)
	_, few := one.Start()
	_, many := two.Start()
	_, closed := started(t, Knockout, 4, 0).Join(0)
	_, full := Tournament{Format: RoundRobin, Players: make([]Player, 16)}.Join(0)
	for got, want := range map[*error]error{&few: ErrTooFewPlayers, &many: ErrTooManyRounds, &closed: ErrClosed, &full: ErrFull} {
		if !errors.Is(*got, want) {
			t.Errorf("got %v, want %v", *got, want)
		}
	}
}

func TestAKnockoutTieGoesToCountersAndThenToADecidingSet(t *testing.T) {
	final, _ := started(t, Knockout, 2, 0).NextRound(true)
	final, _ = final.Record(0, Game{1, 0, engine.SouthWins, [2]int{30, 18}, false}, MoreToPlay)
	if byCounters, tied := final.Record(0, Game{2, 1, engine.SouthWins, [2]int{31, 17}, false}, PlayedOut); tied || byCounters.Current()[0].winner() != 1 {
		t.Errorf("more counters gave %+v", byCounters.Current())
	}
	final, tied := final.Record(0, Game{2, 1, engine.SouthWins, [2]int{30, 18}, false}, PlayedOut)
	if !tied || final.RoundOver() {
		t.Fatalf("equal counters gave %+v", final.Current())
	}
	for result, want := range map[engine.Result]Number{engine.SouthWins: 1, engine.NorthWins: 0, engine.Draw: 0} {
		if end, _ := final.Record(0, Game{ID: 3, South: 1, Result: result}, Decider); end.Current()[0].winner() != want {
			t.Errorf("%v in the deciding set gave %+v", result, end.Current())
		}
	}
}

// cheapest tries every way to pair off the vertices in left.
func cheapest(left []int, cost func(i, j int) (int64, bool)) (best int64) {
	if len(left) == 0 {
		return 0
	}
	best = math.MaxInt32
	for k := 1; k < len(left); k++ {
		if c, ok := cost(left[0], left[k]); ok {
			best = min(best, c+cheapest(slices.Concat(left[1:k], left[k+1:]), cost))
		}
	}
	return best
}

func upTo(n int) (all []int) {
	for i := range n {
		all = append(all, i)
	}
	return all
}

func TestMatchingAgreesWithTryingEveryWay(t *testing.T) {
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 0))
		n, spread, forbidden := 2+2*random.IntN(5), 1+random.Int64N(50), random.Float64()*0.6
		costs := make([]int64, n*n)
		for i := range costs {
			if costs[i] = random.Int64N(spread); random.Float64() < forbidden {
				costs[i] = -1
			}
		}
		cost := func(i, j int) (int64, bool) { return costs[i*n+j], costs[i*n+j] >= 0 }
		mates, got := cheapestPerfectMatching(n, cost), int64(0)
		for i, j := range mates {
			if c, ok := cost(min(i, j), max(i, j)); mates[j] != i || !ok {
				t.Fatalf("seed %d: %v is no matching", seed, mates)
			} else if i < j {
				got += c
			}
		}
		if mates == nil {
			got = math.MaxInt32
		}
		if want := cheapest(upTo(n), cost); got != want {
			t.Fatalf("seed %d: costs %d, want %d", seed, got, want)
		}
	}
}

func randomResults(random *rand.Rand) func(Pairing) (engine.Result, Ending) {
	return func(Pairing) (engine.Result, Ending) {
		result := []engine.Result{engine.SouthWins, engine.NorthWins, engine.Draw}[random.IntN(3)]
		if result != engine.Draw && random.IntN(6) == 0 {
			return result, Missed
		}
		return result, PlayedOut
	}
}

func TestEveryFormatKeepsItsRules(t *testing.T) {
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 1))
		state := started(t, Formats[seed%3], 2+random.IntN(15), 0)
		met := map[[2]Number]bool{}
		for next, more := state.NextRound(true); more; next, more = state.NextRound(true) {
			seated := map[Number]bool{}
			for _, p := range next.Current() {
				pair := pairOf(p.Players[0], p.Players[1])
				if met[pair] && state.Format != Knockout || !p.Done && (!state.present(pair[0]) || !state.present(pair[1])) {
					t.Fatalf("seed %d: %v meet again, or should not play", seed, pair)
				}
				met[pair] = true
				for _, who := range pair {
					if who != Nobody && seated[who] {
						t.Fatalf("seed %d: %d plays twice in a round", seed, who)
					}
					seated[who] = true
				}
			}
			if state.Format == Swiss {
				checkSwiss(t, seed, state, next.Current())
			}
			if state = playRound(next, randomResults(random)); !state.RoundOver() {
				t.Fatalf("seed %d: a round did not end", seed)
			}
			if random.IntN(4) == 0 {
				state = state.Withdraw(Number(random.IntN(len(state.Players))))
			}
			if random.IntN(3) == 0 {
				state, _ = state.Join(1500) // only a Swiss takes them
			}
		}
		for who, p := range state.Players {
			if p.Missed > maxMissed || p.Missed == maxMissed && !p.Withdrawn {
				t.Errorf("seed %d: %d played on: %+v", seed, who, p)
			}
		}
		if state.Format != Swiss && len(state.Rounds) != state.Planned {
			t.Errorf("seed %d: %d of %d rounds", seed, len(state.Rounds), state.Planned)
		}
	}
}

// checkSwiss requires that everyone is paired and, in a small even field with rounds to spare, that no pairing has closer scores.
func checkSwiss(t *testing.T, seed uint64, before Tournament, round []Pairing) {
	field := slices.DeleteFunc(upTo(len(before.Players)), func(who int) bool { return before.Players[who].Withdrawn })
	if len(round) != (len(field)+1)/2 {
		t.Fatalf("seed %d: %d pairings for %d players", seed, len(round), len(field))
	}
	if len(field)%2 == 1 || len(field) > 10 || 2*before.Planned > len(field) && len(before.Rounds)+1 < before.Planned {
		return
	}
	scores, s := before.scores(), before.swiss()
	s.strict = true
	cost := func(i, j int) (int64, bool) {
		return int64((scores[i] - scores[j]) * (scores[i] - scores[j])), s.mayMeet(Number(i), Number(j))
	}
	var got int64
	for _, p := range round {
		c, _ := cost(int(p.Players[0]), int(p.Players[1]))
		got += c
	}
	if want := cheapest(field, cost); got != want {
		t.Errorf("seed %d: scores differ by %d, and could by %d", seed, got, want)
	}
}
