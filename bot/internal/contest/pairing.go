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
	return pairings
}

// history is what earlier rounds forbid, and who is owed the first move.
type history struct {
	// met holds each pair in both orders. A bye is a meeting with Nobody.
	met map[[2]Number]bool
	// firsts is how much more often each has begun a pairing than not.
	firsts []int
}

func (t Tournament) history() history {
	h := history{map[[2]Number]bool{}, make([]int, len(t.Players))}
	for _, p := range slices.Concat(t.Rounds...) {
		a, b := p.Players[0], p.Players[1]
		h.met[[2]Number{a, b}], h.met[[2]Number{b, a}] = true, true
		if a != Nobody && b != Nobody {
			h.firsts[a]++
			h.firsts[b]--
		}
	}
	return h
}

// pairSwiss finds the pairing with no repeat and no second bye whose squared differences of
// score add up to least. Among those it sets the top half of each score against the bottom half.
// It returns nil if there is none.
func (t Tournament) pairSwiss() (pairings []Pairing) {
	scores, h := t.scores(), t.history()
	field := slices.DeleteFunc(t.seeds(), func(who Number) bool { return !t.present(who) })
	if len(field) < 2 {
		return nil
	}
	slices.SortStableFunc(field, func(a, b Number) int { return scores[b] - scores[a] })
	// The bye is a player who is just below the last.
	byeScore, level := scores[field[len(field)-1]]-1, map[int]int{}
	for _, who := range field {
		level[scores[who]]++
	}
	if len(field)%2 == 1 {
		field = append(field, Nobody)
	}
	n := len(field)
	mates := cheapestPerfectMatching(n, func(i, j int) (cost int64, allowed bool) {
		a, b := field[i], field[j]
		gap, distance := scores[a]-byeScore, j-i
		if b != Nobody {
			gap = scores[a] - scores[b]
		}
		if gap == 0 {
			distance -= level[scores[a]] / 2
		}
		// No sum of distances outweighs one step of score.
		return int64(gap*gap)*int64(n*n*n) + int64(distance*distance), !h.met[[2]Number{a, b}]
	})
	for i, j := range mates {
		if i > j {
			continue
		}
		p := Pairing{Players: [2]Number{field[i], field[j]}}
		if field[j] != Nobody && h.firsts[field[i]]+len(pairings)%2 > h.firsts[field[j]] {
			slices.Reverse(p.Players[:])
		}
		pairings = append(pairings, p)
	}
	return pairings
}
