package store

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/match"
)

var hourly = Pool{engine.Games()[0], time.Hour}

func addSeek(tx *Tx, p Pool, rating int) {
	who := match.Player{ID: match.PlayerID(fmt.Sprint("telegram:", rating))}
	tx.SaveSeek(Seek{Player: who, Pool: p, Rating: rating, State: SeekWaiting})
}

func TestOnlyTheNearestSeeksOfAPoolAreRead(t *testing.T) {
	closedFile(t, 0, func(tx *Tx) {
		for _, rating := range []int{300, -200, 100, 0, 200, -100, -300} {
			addSeek(tx, hourly, rating)
		}
		addSeek(tx, Pool{hourly.Rules, time.Minute}, 1)
		addSeek(tx, Pool{engine.Games()[1], time.Hour}, -1)
		var got []int
		for _, s := range tx.SeeksNear(hourly, 0, 2) {
			got = append(got, s.Rating)
		}
		if want := []int{0, 100, -100, -200}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func BenchmarkSeeksNear(b *testing.B) {
	for _, waiting := range []int{100, 10_000} {
		b.Run(fmt.Sprint(waiting), func(b *testing.B) {
			st, err := Open(filepath.Join(b.TempDir(), "games.db"))
			if err != nil {
				b.Fatal(err)
			}
			defer st.Close()
			err = st.Update(func(tx *Tx) error {
				for rating := range waiting {
					addSeek(tx, hourly, rating)
				}
				return nil
			})
			for err == nil && b.Loop() {
				err = st.View(func(tx *Tx) error { tx.SeeksNear(hourly, waiting/2, 32); return nil })
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
