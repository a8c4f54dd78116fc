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

// played reports whether a pairing was decided on the board: it is no bye, and no forfeit without a game.
func (p Pairing) played() bool {
	return slices.ContainsFunc(p.Games, func(g Game) bool { return !g.Unplayed })
}

// roundResult is a player's part in one round. Against is Nobody if they did not play in it.
type roundResult struct {
	against Number
	halves  int
}

// roundResults returns each player's rounds, without any that they are still playing. One for which they
// were not paired is there as a loss. Only a Swiss tells forfeits from games, as in FIDE's rules.
func (t Tournament) roundResults() [][]roundResult {
	all := make([][]roundResult, len(t.Players))
	for _, round := range t.Rounds {
		for who := range all {
			all[who] = append(all[who], roundResult{against: Nobody})
		}
		for _, p := range round {
			for i, who := range p.Players {
				if who == Nobody {
					continue
				}
				last := len(all[who]) - 1
				if all[who][last].halves = p.Halves[i]; !p.Done {
					all[who] = all[who][:last]
				} else if p.played() || !t.allowsForUnplayed() {
					all[who][last].against = p.Players[1-i]
				}
			}
		}
	}
	return all
}

func (t Tournament) allowsForUnplayed() bool { return t.FIDE && t.Format == Swiss }

// tieBreaks follows FIDE's rules of 2023 for unplayed rounds. A player's own count as games against somebody
// with the same score. To their opponents, those after the last round that they turned up for count as draws.
func (t Tournament) tieBreaks(scores []int) []Standing {
	results, asOpponent := t.roundResults(), slices.Clone(scores)
	for who, own := range results {
		for _, o := range slices.Backward(own) {
			if !t.allowsForUnplayed() || o.against != Nobody || o.halves == 2 {
				break
			}
			asOpponent[who] += 1 - o.halves
		}
	}
	all := make([]Standing, len(t.Players))
	for who, own := range results {
		for _, o := range own {
			opponent := 0
			switch {
			case t.Format == Knockout:
			case o.against != Nobody:
				opponent = asOpponent[o.against]
			case t.allowsForUnplayed():
				opponent = scores[who]
			}
			all[who].Buchholz += opponent
			all[who].SonnebornBerger += opponent * o.halves
		}
	}
	return all
}

// Standings ranks the players by score, then Buchholz, then Sonneborn-Berger. A knockout has no
// tie-breaks: those who went out in one round share a place, unless they played for third.
func (t Tournament) Standings() []Standing {
	scores, wonThird := t.scores(), make([]int, len(t.Players))
	if last := t.Current(); len(last) > 1 && t.ForThirdPlace(len(t.Rounds)-1, 1) && last[1].winner() != Nobody {
		// That win must not bring them level with the loser of the final.
		scores[last[1].winner()] -= 2
		wonThird[last[1].winner()] = 1
	}
	byNumber := t.tieBreaks(scores)
	table := make([]Standing, len(t.Players))
	for i, who := range t.seeds() {
		table[i] = byNumber[who]
		table[i].Player, table[i].Halves = who, scores[who]
	}
	worse := func(a, b Standing) int {
		return cmp.Or(b.Halves-a.Halves, b.Buchholz-a.Buchholz, b.SonnebornBerger-a.SonnebornBerger, wonThird[b.Player]-wonThird[a.Player])
	}
	slices.SortStableFunc(table, worse)
	for i := range table {
		if table[i].Place = i + 1; i > 0 && worse(table[i-1], table[i]) == 0 {
			table[i].Place = table[i-1].Place
		}
	}
	return table
}

// SeasonPoints returns what each line of the final standings adds to a season's table: a point
// for each player who finished lower, and one for not having withdrawn.
func (t Tournament) SeasonPoints(table []Standing) []int {
	points, below := make([]int, len(table)), 0
	for i, s := range slices.Backward(table) {
		if i+1 < len(table) && table[i+1].Place != s.Place {
			below = len(table) - 1 - i
		}
		if points[i] = below; !t.Players[s.Player].Withdrawn {
			points[i]++
		}
	}
	return points
}
