package store

import (
	"fmt"
	"testing"
	"time"

	"mancalabot/engine/match"
)

// BenchmarkFinishedOf reads a page from the middle of one player's games.
func BenchmarkFinishedOf(b *testing.B) {
	const page, perCommit = 10, 50
	for _, games := range []int{50, 50_000} {
		b.Run(fmt.Sprint(games), func(b *testing.B) {
			s := openTemp(b)
			for n := 0; n < games; n += perCommit {
				update(b, s, func(tx *Tx) {
					for i := range perCommit {
						g := newGame(club)
						g.Match = must(g.Resign(bora, g.Rev, noon.Add(time.Duration(n+i)*time.Minute)))
						tx.AddGame(g)
					}
				})
			}
			path := s.Path()
			succeed(b, s.Close()) // or only the larger archive would have to decode its games
			s = must(open(path))
			defer s.Close()
			for b.Loop() {
				succeed(b, s.View(func(tx *Tx) error {
					if got, _ := tx.FinishedOf(aylin.ID, match.ID(games/2), page); len(got) != page || got[0].ID != match.ID(games/2) {
						b.Fatalf("got games %v", ids(got))
					}
					return nil
				}))
			}
		})
	}
}
