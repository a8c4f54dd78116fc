package contest

import "slices"

// seedAt returns the player of a seed, counted from zero, or Nobody beyond the last.
func seedAt(seeds []Number, i int) Number {
	if i < len(seeds) {
		return seeds[i]
	}
	return Nobody
}

// pairRoundRobin follows the Berger tables, with players numbered by seed.
func (t Tournament) pairRoundRobin() []Pairing {
	seeds, round := t.seeds(), len(t.Rounds)
	n := len(seeds) + len(seeds)%2
	circle := n - 1
	// The last seat stays put, and the others turn by half the circle each round.
	top := round * n / 2 % circle
	pairings := []Pairing{{Players: [2]Number{seeds[top], seedAt(seeds, circle)}}}
	if round%2 == 1 {
		slices.Reverse(pairings[0].Players[:])
	}
	for k := 1; k < n/2; k++ {
		pairings = append(pairings, Pairing{Players: [2]Number{seeds[(top+k)%circle], seeds[(top-k+circle)%circle]}})
	}
	return pairings
}

// pairKnockout gives byes to the top seeds, and keeps the best apart for as long as it can.
// Those who lost the semi-finals meet beside the final.
func (t Tournament) pairKnockout() (pairings []Pairing) {
	var left []Number
	if len(t.Rounds) == 0 {
		order := []int{0}
		for range t.Planned {
			size, doubled := 2*len(order), []int(nil)
			for _, seed := range order {
				doubled = append(doubled, seed, size-1-seed)
			}
			order = doubled
		}
		seeds := t.seeds()
		for _, seed := range order {
			left = append(left, seedAt(seeds, seed))
		}
	}
	for _, p := range t.Current() {
		left = append(left, p.winner())
	}
	for pair := range slices.Chunk(left, 2) {
		pairings = append(pairings, Pairing{Players: [2]Number(pair)})
	}
	if semis := t.Current(); len(semis) == 2 {
		if third := (Pairing{Players: [2]Number{semis[0].loser(), semis[1].loser()}}); !third.IsBye() {
			pairings = append(pairings, third)
		}
	}
	return pairings
}

// ForThirdPlace reports whether a pairing, given by its round and its place there from zero, is
// the one beside a knockout's final.
func (t Tournament) ForThirdPlace(round, pairing int) bool {
	return t.Format == Knockout && round == t.Planned-1 && pairing == 1
}
