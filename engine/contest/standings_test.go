package contest

import (
	"encoding/csv"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var oneGame = []Game{{}}

func beat(a, b Number) Pairing {
	return Pairing{Players: [2]Number{a, b}, Games: oneGame, Done: true, Halves: [2]int{2, 0}}
}

func drew(a, b Number) Pairing {
	return Pairing{Players: [2]Number{a, b}, Games: oneGame, Done: true, Halves: [2]int{1, 1}}
}

// walkover is a's win against somebody who never moved, or their bye.
func walkover(a, b Number) Pairing {
	p := Pairing{Players: [2]Number{a, b}, Done: true, Halves: [2]int{2, 0}}
	if b != Nobody {
		p.Games = []Game{{Unplayed: true}}
	}
	return p
}

func TestTieBreaks(t *testing.T) {
	byes := [][]Pairing{{beat(0, 1), beat(2, 3), walkover(4, Nobody)}, {beat(2, 4), beat(3, 0), walkover(1, Nobody)}}
	forfeits := [][]Pairing{{beat(0, 1), beat(2, 3)}, {drew(0, 2), walkover(3, 1)}, {beat(0, 3), walkover(2, 1)}}
	for name, c := range map[string]struct {
		Tournament
		want []Standing
	}{
		"a bye is a game against one's own score": {
			Tournament{Format: Swiss, FIDE: true, Rounds: byes},
			[]Standing{{2, 1, 4, 4, 8}, {3, 2, 2, 6, 4}, {4, 2, 2, 6, 4}, {0, 4, 2, 4, 4}, {1, 4, 2, 4, 4}},
		},
		"one that ended in format 2 keeps its places": {
			Tournament{Format: Swiss, Rounds: byes},
			[]Standing{{2, 1, 4, 4, 8}, {3, 2, 2, 6, 4}, {0, 3, 2, 4, 4}, {4, 4, 2, 4, 0}, {1, 5, 2, 2, 0}},
		},
		"forfeits at the end count as draws for opponents": {
			Tournament{Format: Swiss, FIDE: true, Rounds: forfeits},
			[]Standing{{2, 1, 5, 12, 19}, {0, 2, 5, 9, 13}, {3, 3, 2, 12, 4}, {1, 4, 0, 5, 0}},
		},
		"a round robin counts forfeits as games": {
			Tournament{Format: RoundRobin, FIDE: true, Rounds: forfeits},
			[]Standing{{0, 1, 5, 7, 9}, {2, 1, 5, 7, 9}, {3, 3, 2, 10, 0}, {1, 4, 0, 12, 0}},
		},
		"a pairing under way counts for nothing": {
			Tournament{Format: Swiss, FIDE: true, Rounds: [][]Pairing{{beat(0, 1), drew(2, 3)}, {{Players: [2]Number{0, 2}}, beat(1, 3)}}},
			[]Standing{{1, 1, 2, 3, 2}, {0, 2, 2, 2, 4}, {3, 3, 1, 3, 1}, {2, 4, 1, 1, 1}},
		},
	} {
		c.Players = make([]Player, len(c.want))
		if got := c.Standings(); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestFIDEsExercises(t *testing.T) {
	table := readCrosstable(t, "../../../shared/games/fide-tiebreaks.csv").Standings()
	for player, want := range map[Number][2]float64{1: {12.5, 8}, 2: {13, 9.5}, 3: {15.5, 10.5}, 4: {15, 9.75}, 5: {8.5, 4.25}, 11: {13.5, 5.75}} {
		s := table[slices.IndexFunc(table, func(s Standing) bool { return s.Player == player-1 })]
		if got := [2]float64{float64(s.Buchholz) / 2, float64(s.SonnebornBerger) / 4}; got != want {
			t.Errorf("player %d has Buchholz and Sonneborn-Berger %v, want %v", player, got, want)
		}
	}
}

// readCrosstable reads a row for each player. A cell is "--" or a result, followed by BYE or by a side or F and the opponent.
func readCrosstable(t *testing.T, path string) Tournament {
	file, err := os.Open(path)
	if err != nil {
		t.Skipf("FIDE's crosstable is not here: %v", err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	read := Tournament{Format: Swiss, FIDE: true, Players: make([]Player, len(rows)-1), Rounds: make([][]Pairing, len(rows[0])-1)}
	for who, row := range rows[1:] {
		for round, cell := range row[1:] {
			opponent, _ := strconv.Atoi(cell[2:]) // a bye has none
			halves := strings.Index("-=+", cell[:1])
			p := Pairing{Players: [2]Number{Number(who), Number(opponent - 1)}, Done: true, Halves: [2]int{halves, 2 - halves}}
			if opponent > 0 {
				p.Games = []Game{{Unplayed: cell[1] == 'F'}}
			}
			if cell != "--" && opponent <= who {
				read.Rounds[round] = append(read.Rounds[round], p)
			}
		}
	}
	return read
}
