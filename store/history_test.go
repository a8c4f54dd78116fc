package store

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"mancalabot/engine/match"
)

func TestAChatsFinishedGamesArePagedFromTheNewest(t *testing.T) {
	s := openTemp(t)
	var want, got []match.ID
	update(t, s, func(tx *Tx) {
		want = nil
		for n := range 300 {
			g := newGame(club)
			if n > 40 && n < 250 {
				g = newGame(club + "0")
			}
			if g.FromSeek = n%11 == 0; n%7 != 0 {
				g.Match = must(g.Resign(bora, g.Rev, noon))
			}
			if g = tx.AddGame(g); g.In(club) != nil && g.Stage == match.Ended && !g.FromSeek {
				want = slices.Insert(want, 0, g.ID)
			}
		}
	})
	succeed(t, s.View(func(tx *Tx) error {
		for page, next := tx.FinishedIn(club, 0, 8); ; page, next = tx.FinishedIn(club, next, 8) {
			for _, g := range page {
				got = append(got, g.ID)
			}
			if next == 0 {
				return nil
			}
		}
	}))
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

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
