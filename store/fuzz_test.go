package store

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// FuzzStoredGame holds that any bytes are either refused as damage, or read as a
// game that survives being saved again.
func FuzzStoredGame(f *testing.F) {
	g := newGame(club)
	g.ID = 1
	f.Add(must(json.Marshal(g)))
	f.Add([]byte(`{"id":1,"stage":"ended","ending":"declined","boards":[{"chat":"a","spent":["1"]}]}`))
	f.Add([]byte(`{"id":1,"stage":"playing","record":"lamlameta k k a","by":1,"untold":2}`))
	s := openTemp(f)
	undo := errors.New("undo")
	f.Fuzz(func(t *testing.T, value []byte) {
		_ = s.Update(func(tx *Tx) error {
			defer func() {
				if v := recover(); v != nil {
					t.Errorf("%q: panic: %v", value, v)
				}
			}()
			tx.kv.Put(games.Bucket, kv.Numbered(match.ID(1)), value)
			if first, ok := tx.Game(1); ok {
				first.Awaits(aylin)
				tx.SaveGame(first)
				second, ok := tx.Game(1)
				if ok && (second.Game != first.Game || !slices.Equal(rowsOf(second), rowsOf(first))) {
					t.Errorf("%q reads as %+v, then as %+v", value, first, second)
				}
			}
			return undo
		})
	})
}

func rowsOf(g Game) []kv.Row {
	return must(games.Table().Read(kv.Numbered(g.ID), must(json.Marshal(g)))).Rows
}
