package contest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/engine"
)

var seeds = flag.Uint64("seeds", 10, "how many tournaments of each size to pair")

// withoutForfeits gives random results, and no forfeits.
func withoutForfeits(random *rand.Rand) func(Pairing) (engine.Result, Ending) {
	results := randomResults(random)
	return func(p Pairing) (engine.Result, Ending) { result, _ := results(p); return result, PlayedOut }
}

func TestASwissPlaysEveryRoundAndBalancesSides(t *testing.T) {
	type size struct{ players, rounds int }
	sizes := []size{{8, 5}, {6, 5}, {7, 6}, {10, 7}, {10, 9}, {16, 9}, {22, MaxRounds}}
	for players := 2; players <= 20; players++ {
		sizes = append(sizes, size{players, 0})
	}
	for _, s := range sizes {
		for seed := range *seeds {
			if s.rounds == MaxRounds && seed%10 != 0 {
				continue
			}
			end := playOut(started(t, Swiss, s.players, s.rounds), withoutForfeits(rand.New(rand.NewPCG(seed, 2))))
			if len(end.Rounds) != end.Planned {
				t.Errorf("%v, seed %d: %d of %d rounds", s, seed, len(end.Rounds), end.Planned)
			}
			began := map[Number]string{}
			for _, p := range slices.Concat(end.Rounds[:len(end.Rounds)-1]...) {
				if !slices.Contains(p.Players[:], Nobody) {
					began[p.Players[0]] += "s"
					began[p.Players[1]] += "n"
				}
			}
			for who, sides := range began {
				if lead := strings.Count(sides, "s") - strings.Count(sides, "n"); strings.Contains(sides, "sss") || strings.Contains(sides, "nnn") || lead*lead > 4 {
					t.Errorf("%v, seed %d: %d has the sides %s before the last round", s, seed, who, sides)
				}
			}
		}
	}
}

// mostRounds tries every way to play on, and returns the most rounds that any gives, up to limit.
func mostRounds(s swiss, unpaired []Number, limit int) (most int) {
	switch {
	case limit == 0:
		return 0
	case len(unpaired) == 0:
		return 1 + mostRounds(s, s.field, limit-1)
	}
	for k := 1; k < len(unpaired) && most < limit; k++ {
		if pair := pairOf(unpaired[0], unpaired[k]); !s.met[pair] {
			s.met[pair] = true
			most = max(most, mostRounds(s, slices.Concat(unpaired[1:k], unpaired[k+1:]), limit))
			s.met[pair] = false
		}
	}
	return most
}

func TestAfterWithdrawalsASwissPlaysAsManyRoundsAsExist(t *testing.T) {
	short := 0
	for seed := range 20 * *seeds {
		random := rand.New(rand.NewPCG(seed, 3))
		players := 5 + random.IntN(4)
		state := started(t, Swiss, players, players-1-random.IntN(3))
		for range 1 + random.IntN(2) {
			state, _ = state.NextRound(true)
			state = playRound(state, favouriteWins).Withdraw(Number(random.IntN(players)))
		}
		s := state.swiss()
		want := len(state.Rounds) + mostRounds(s, s.field, s.roundsLeft)
		if got := len(playOut(state, withoutForfeits(random)).Rounds); got != want {
			t.Errorf("seed %d: %d rounds, where %d can be played", seed, got, want)
		}
		if want < state.Planned {
			short++
		}
	}
	if short == 0 {
		t.Error("no tournament ran out of pairings")
	}
}

// BenchmarkSwiss reports the slowest round of a tournament of the most rounds, from which people withdraw.
// The largest field has the most pairs to weigh, and the smaller ones must look ahead.
func BenchmarkSwiss(b *testing.B) {
	for _, players := range []int{22, 38, 256} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			random, slowest := rand.New(rand.NewPCG(1, 1)), time.Duration(0)
			for b.Loop() {
				for state, more := started(b, Swiss, players, MaxRounds), true; more; {
					began := time.Now()
					state, more = state.NextRound(true)
					slowest = max(slowest, time.Since(began))
					if state = playRound(state, withoutForfeits(random)); random.IntN(4) == 0 {
						state = state.Withdraw(Number(random.IntN(players)))
					}
				}
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		})
	}
}
