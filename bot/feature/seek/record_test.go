package seek

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"mancalabot/bot/feature/lobby"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/kv"
)

var hourly = Pool{engine.Games()[0], match.Clock{PerMove: time.Hour}}

func openStore(t testing.TB) *store.Store {
	schema := store.NewSchema(slices.Concat(lobby.Feature().Records, records)...)
	st, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "games.db"), schema, kv.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { st.Close() })
	return st
}

func addSeek(tx *store.Tx, p Pool, rating int) {
	who := match.Player{ID: match.PlayerID(fmt.Sprint("telegram:", rating))}
	Save(tx, Seek{Player: who, Pool: p, Rating: rating, State: Waiting})
}

func TestOnlyTheNearestSeeksOfAPoolAreRead(t *testing.T) {
	err := openStore(t).Update(func(tx *store.Tx) error {
		for _, rating := range []int{300, -200, 100, 0, 200, -100, -300} {
			addSeek(tx, hourly, rating)
		}
		addSeek(tx, Pool{hourly.Rules, match.Clock{PerMove: time.Minute}}, 1)
		addSeek(tx, Pool{engine.Games()[1], match.Clock{PerMove: time.Hour}}, -1)
		var got []int
		for _, s := range nearestInPool(tx, hourly, 0, 2) {
			got = append(got, s.Rating)
		}
		if want := []int{0, 100, -100, -200}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
