package contest

import (
	"cmp"
	"slices"
)

// Standing is a player's line in the table.
type Standing struct {
	Player Number
	// Place is shared by those whom nothing parts.
	Place int
	// Halves is their score in half points.
	Halves int
	// Buchholz is the sum of their opponents' scores, in half points. SonnebornBerger is
	// that of those whom they beat and half that of those with whom they drew, in quarter points.
	Buchholz, SonnebornBerger int
}

func (t Tournament) scores() []int {
	scores := make([]int, len(t.Players))
	for _, p := range slices.Concat(t.Rounds...) {
		for i, who := range p.Players {
			if who != Nobody {
				scores[who] += p.Halves[i]
			}
		}
	}
	return scores
}

// Standings ranks the players by score, then Buchholz, then Sonneborn-Berger. A knockout has no
// tie-breaks: those who went out in one round share a place.
func (t Tournament) Standings() []Standing {
	scores, byNumber := t.scores(), make([]Standing, len(t.Players))
	for _, p := range slices.Concat(t.Rounds...) {
		if !p.Done || slices.Contains(p.Players[:], Nobody) || t.Format == Knockout {
			continue
		}
		for i, who := range p.Players {
			opponent := scores[p.Players[1-i]]
			byNumber[who].Buchholz += opponent
			byNumber[who].SonnebornBerger += opponent * p.Halves[i]
		}
	}
	table := make([]Standing, len(t.Players))
	for i, who := range t.seeds() {
		table[i] = byNumber[who]
		table[i].Player, table[i].Halves = who, scores[who]
	}
	worse := func(a, b Standing) int {
		return cmp.Or(b.Halves-a.Halves, b.Buchholz-a.Buchholz, b.SonnebornBerger-a.SonnebornBerger)
	}
	slices.SortStableFunc(table, worse)
	for i := range table {
		if table[i].Place = i + 1; i > 0 && worse(table[i-1], table[i]) == 0 {
			table[i].Place = table[i-1].Place
		}
	}
	return table
}
