package contest

import (
	"cmp"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
)

// scheduleTries is how many random schedules are tried before none is taken to exist.
const scheduleTries = 40

// swiss is a Swiss about to be paired.
type swiss struct {
	// field holds those who are still in, by number, and then Nobody if they are odd.
	field []Number
	// met holds each pair, the lower number first. A bye is a meeting with Nobody.
	met   map[[2]Number]bool
	sides map[Number]sides
	// roundsLeft counts the round to be paired too.
	roundsLeft int
	// strict keeps two who must have the same side from meeting, before the last round.
	strict bool
}

// sides is how a player's pairings have begun. Each counts +1 if they began it, and otherwise -1.
type sides struct {
	// balance is the sum of all, and run that of the latest that were alike.
	balance, run int
}

func (s sides) with(side int) sides {
	if s.run*side < 0 {
		s.run = 0
	}
	return sides{s.balance + side, s.run + side}
}

// mustHave is the least claim of a player who has had one side twice running, or twice more often.
const mustHave = 100

// claim is above zero for a player who should begin their next pairing, and below for one who should not.
func (s sides) claim() int {
	switch {
	case s.run*s.run >= 4:
		return -s.run * 2 * mustHave
	case s.balance*s.balance >= 4:
		return -s.balance * mustHave / 2
	}
	return -2*s.balance - s.run
}

func pairOf(a, b Number) [2]Number { return [2]Number{min(a, b), max(a, b)} }

func (t Tournament) swiss() swiss {
	s := swiss{met: map[[2]Number]bool{}, sides: map[Number]sides{}}
	for who := range Number(len(t.Players)) {
		if t.present(who) {
			s.field = append(s.field, who)
		}
	}
	if len(s.field)%2 == 1 {
		s.field = append(s.field, Nobody)
	}
	s = s.after(slices.Concat(t.Rounds...))
	s.roundsLeft = t.Planned - len(t.Rounds)
	return s
}

// after returns the Swiss as it will be once a round has been played.
func (s swiss) after(round []Pairing) swiss {
	s.met, s.sides, s.roundsLeft = maps.Clone(s.met), maps.Clone(s.sides), s.roundsLeft-1
	for _, p := range round {
		a, b := p.Players[0], p.Players[1]
		if s.met[pairOf(a, b)] = true; a != Nobody && b != Nobody {
			s.sides[a], s.sides[b] = s.sides[a].with(1), s.sides[b].with(-1)
		}
	}
	return s
}

func (s swiss) mayMeet(a, b Number) bool {
	x, y := s.sides[a].claim(), s.sides[b].claim()
	clash := min(x, y) >= mustHave || max(x, y) <= -mustHave
	return !s.met[pairOf(a, b)] && (!clash || !s.strict || s.roundsLeft == 1)
}

// fewestOpponents returns the least number of opponents that anybody has yet to meet.
func (s swiss) fewestOpponents() int {
	fewest := len(s.field)
	for _, a := range s.field {
		unmet := slices.DeleteFunc(slices.Clone(s.field), func(b Number) bool { return a == b || s.met[pairOf(a, b)] })
		fewest = min(fewest, len(unmet))
	}
	return fewest
}

// pair returns the cheapest round for the players in order, or nil. cost is asked about their places in it.
func (s swiss) pair(order []Number, cost func(i, j int) (c int64, allowed bool)) (round []Pairing) {
	mates := cheapestPerfectMatching(len(order), func(i, j int) (int64, bool) {
		c, allowed := cost(i, j)
		return c, allowed && s.mayMeet(order[i], order[j])
	})
	for i, j := range mates {
		if i > j {
			continue
		}
		// Between equal claims, the higher player begins on every other board.
		p := Pairing{Players: [2]Number{order[i], order[j]}}
		if order[j] != Nobody && s.sides[order[i]].claim() < s.sides[order[j]].claim()+len(round)%2 {
			slices.Reverse(p.Players[:])
		}
		round = append(round, p)
	}
	return round
}

// schedule looks for n rounds that can be played one after another, whatever their results. It
// gives the same answer each time, so what was found when looking ahead is found again a round later.
func (s swiss) schedule(n int) (first []Pairing, found bool) {
	random := rand.New(rand.NewPCG(1, 1))
	anyCost := func(int, int) (int64, bool) { return random.Int64N(1000), true }
	for range scheduleTries {
		if first = s.pair(s.field, anyCost); first == nil {
			break
		}
		paired, next := 0, s
		for round := first; round != nil; round = next.pair(s.field, anyCost) {
			if paired, next = paired+1, next.after(round); paired == n {
				return first, true
			}
		}
	}
	return nil, false
}

// canPlay reports whether n more rounds can be played.
func (s swiss) canPlay(n, played int) bool {
	// By Dirac's theorem, there is a round for as long as everybody may still meet half of the field.
	if n == 0 || 2*(played+n) <= len(s.field) {
		return true
	}
	_, found := s.schedule(n)
	return found
}

// pairSwiss returns the best round that leaves as many of the later ones as it can, or nil if there is none.
// If sides matter, it balances them unless that would cost a round.
func (t Tournament) pairSwiss(sidesMatter bool) []Pairing {
	s := t.swiss()
	if len(s.field) == 0 || s.field[1] == Nobody {
		return nil
	}
	order, cost := t.swissCosts(s, sidesMatter)
	for rounds := min(s.roundsLeft, s.fewestOpponents()); rounds > 0; rounds-- {
		for _, strict := range slices.Compact([]bool{sidesMatter, false}) {
			s.strict = strict
			for round := range s.candidates(order, cost) {
				if s.after(round).canPlay(rounds-1, len(t.Rounds)+1) {
					return round
				}
			}
			if round, found := s.schedule(rounds); found {
				return round
			}
		}
	}
	return nil
}

// candidates yields the cheapest round and then, cheapest first, the best that lack one of its pairings.
func (s swiss) candidates(order []Number, cost func(i, j int) int64) iter.Seq[[]Pairing] {
	without := func(barred [2]Number) []Pairing {
		return s.pair(order, func(i, j int) (int64, bool) { return cost(i, j), pairOf(order[i], order[j]) != barred })
	}
	total := func(round []Pairing) (sum int64) {
		for _, p := range round {
			i, j := slices.Index(order, p.Players[0]), slices.Index(order, p.Players[1])
			sum += cost(min(i, j), max(i, j))
		}
		return sum
	}
	return func(yield func([]Pairing) bool) {
		best := without([2]Number{})
		if best == nil || !yield(best) {
			return
		}
		var others [][]Pairing
		for _, p := range best {
			if round := without(pairOf(p.Players[0], p.Players[1])); round != nil {
				others = append(others, round)
			}
		}
		slices.SortStableFunc(others, func(a, b []Pairing) int { return cmp.Compare(total(a), total(b)) })
		slices.Values(others)(yield)
	}
}

// swissCosts orders the field by score and seed, and prices a meeting of two places in that order. First comes the
// squared difference of score; then whether both should have the same side; then setting the top half of a score against the bottom half.
func (t Tournament) swissCosts(s swiss, sidesMatter bool) (order []Number, cost func(i, j int) int64) {
	scores := t.scores()
	order = slices.DeleteFunc(t.seeds(), func(who Number) bool { return !t.present(who) })
	slices.SortStableFunc(order, func(a, b Number) int { return scores[b] - scores[a] })
	// The bye is a player who is just below the last.
	byeScore, level := scores[order[len(order)-1]]-1, map[int]int{}
	for _, who := range order {
		level[scores[who]]++
	}
	if len(order) < len(s.field) {
		order = append(order, Nobody)
	}
	n := int64(len(order))
	return order, func(i, j int) int64 {
		a, b := order[i], order[j]
		gap, distance := scores[a]-byeScore, j-i
		if b != Nobody {
			gap = scores[a] - scores[b]
		}
		if gap == 0 {
			distance -= level[scores[a]] / 2
		}
		// The weights are such that no sum of one kind outweighs a step of the kind before.
		c := int64(gap*gap) * n
		if sidesMatter && s.sides[a].claim()*s.sides[b].claim() > 0 {
			c++
		}
		return c*n*n*n + int64(distance*distance)
	}
}
