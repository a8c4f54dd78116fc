package match

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"mancalabot/engine"
)

// MaxSets bounds [Terms.Sets].
const MaxSets = 15

// Series is a game's place in a match of sets. It is zero for a single game, and for the first set until that ends.
type Series struct {
	// Played is how many sets came before this one.
	Played int `json:"played,omitempty"`
	// Halves is the score from them in half points, by this game's sides.
	Halves [2]int `json:"halves,omitzero"`
	// Conceded means that this game's loser has given up the sets that were left.
	Conceded bool `json:"conceded,omitempty"`
}

// Pair starts a game at once between two people who have both asked for one.
func Pair(south, north Player, rules engine.Ruleset, terms Terms, now time.Time) Match {
	m := Match{Stage: Playing, Terms: terms, Challenger: engine.North, Game: engine.NewGame(rules), Started: now}
	m.Seats[engine.South].Player, m.Seats[engine.North].Player = south, north
	return m.nextRevision(now)
}

// HasSets reports whether the game is one of a match of sets.
func (m Match) HasSets() bool { return m.Sets > 1 }

// SetScore returns the score of the match of sets in half points, by side, with this game if it has a result.
func (m Match) SetScore() [2]int {
	score := m.Series.Halves
	if winner, decided := m.Result.Winner(); decided {
		score[winner] += 2
	} else if m.Result == engine.Draw {
		score[engine.South]++
		score[engine.North]++
	}
	return score
}

// Forfeited reports whether this game's loser has lost the whole match with it: on time, or by leaving.
func (m Match) Forfeited() bool { return m.Ending == TimedOut || m.Series.Conceded }

// HasNextSet reports whether the game has ended and left its match of sets undecided.
func (m Match) HasNextSet() bool {
	score, left := m.SetScore(), m.Sets-m.Series.Played-1
	return m.Result != engine.Unfinished && !m.Forfeited() && left > 0 && max(score[0]-score[1], score[1]-score[0]) <= 2*left
}

// NextSet returns the set after an ended one, in which the other player begins.
func (m Match) NextSet(now time.Time) Match {
	next := Pair(m.Player(engine.North), m.Player(engine.South), m.Game.Ruleset(), m.Terms, now)
	score := m.SetScore()
	next.Series = Series{Played: m.Series.Played + 1, Halves: [2]int{score[engine.North], score[engine.South]}}
	next.Challenger, next.Tournament = m.Challenger.Other(), m.Tournament
	next.Seats[engine.South].Acted, next.Seats[engine.North].Acted = m.Seats[engine.North].Acted, m.Seats[engine.South].Acted
	next = next.Following(m)
	if next.Series.Played%2 == 1 {
		// Both players begin once from each layout.
		next.Game = m.Game.Rewind(0)
	}
	if m.Held {
		return next.Hold(now)
	}
	return next
}

// CanShuffle reports whether a game can start from any layout. One that opens from pairs cannot.
func CanShuffle(rules engine.Ruleset) bool { return rules.Start().Phase() != engine.Opening }

// Shuffled gives a game that has just started with [Terms.Shuffle] its layout: no hole is empty, and
// each player sees the same from their own side. Any other match is returned as it is.
func (m Match) Shuffled(random func(n int) int) Match {
	rules := m.Game.Ruleset()
	if !m.Shuffle || m.Stage != Playing || m.Game != engine.NewGame(rules) || !CanShuffle(rules) {
		return m
	}
	counts := slices.Repeat([]int{1}, rules.Start().Columns())
	for range rules.Counters()/2 - len(counts) {
		counts[random(len(counts))]++
	}
	if slices.Min(counts) == slices.Max(counts) {
		// The usual layout would be taken for one that is yet to be shuffled.
		counts[0], counts[1] = counts[0]-1, counts[1]+1
	}
	row := make([]string, len(counts))
	for i, n := range counts {
		row[i] = strconv.Itoa(n)
	}
	south := strings.Join(row, ",")
	slices.Reverse(row)
	if game, err := engine.ParseRecord(rules.String() + " " + south + "/" + strings.Join(row, ",") + "/0:0/s"); err == nil {
		m.Game = game
	}
	return m
}

// Annul ends a running game without a result, whatever its players want.
func (m Match) Annul(now time.Time) Match {
	if m.Stage == Ended {
		return m
	}
	return m.notifying(m.Awaited()).ended(Aborted, engine.Unfinished, now)
}
