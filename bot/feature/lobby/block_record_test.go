package lobby

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/kv"
	"mancalabot/store/upkeep"
)

var (
	ece = match.Player{ID: "telegram:70011", Name: "Ece", Handle: "Ece"}
	can = match.Player{ID: "telegram:70012", Name: "Can Yaman", Handle: "can_y"}
)

var (
	noon   = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	schema = store.NewSchema(blockRecords)
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// change makes a change to a new file, and returns its path.
func change(t *testing.T, fn func(*store.Tx)) string {
	path := filepath.Join(t.TempDir(), "games.db")
	changeFile(t, path, fn)
	return path
}

// changeFile requires the file to be sound afterwards.
func changeFile(t *testing.T, path string, fn func(*store.Tx)) {
	st, err := store.Open(t.Context(), path, schema, kv.Options{})
	must(t, err)
	must(t, errors.Join(st.Update(func(tx *store.Tx) error { fn(tx); return nil }), st.Close()))
	_, err = kv.Check(t.Context(), path, &schema.Schema, func(problem error) { t.Error(problem) })
	must(t, err)
}

func wantBlocked(t *testing.T, tx *store.Tx, by match.Player, want map[match.Player]bool) {
	t.Helper()
	for other, blocked := range want {
		if Blocked(tx, other, by) != blocked || Blocked(tx, by, other) != blocked {
			t.Errorf("%v: want blocked %v", other, blocked)
		}
	}
}

func TestABlockFollowsThePersonAndNotTheHandle(t *testing.T) {
	change(t, func(tx *store.Tx) {
		AddBlock(tx, ece.ID, can, noon)
		learnHandle(tx, can, noon)
		wantBlocked(t, tx, ece, map[match.Player]bool{
			{ID: can.ID, Handle: "renamed"}:      true,
			{Handle: "CAN_Y"}:                    true,
			{ID: "telegram:13", Handle: "can_y"}: false,
		})
		learnHandle(tx, match.Player{ID: can.ID, Handle: "renamed"}, noon)
		wantBlocked(t, tx, ece, map[match.Player]bool{{Handle: "renamed"}: true, {Handle: "can_y"}: false})
	})
}

func TestABlockByHandleTakesTheFirstIDSeenWithIt(t *testing.T) {
	change(t, func(tx *store.Tx) {
		gul := match.Player{ID: "telegram:14", Handle: "gul"}
		AddBlock(tx, ece.ID, match.Player{Handle: "Gul"}, noon)
		wantBlocked(t, tx, ece, map[match.Player]bool{gul: true, {ID: "discord:14", Handle: "gul"}: false})
		learnHandle(tx, gul, noon)
		wantBlocked(t, tx, ece, map[match.Player]bool{{ID: gul.ID}: true, {ID: "telegram:15", Handle: "gul"}: false})

		AddBlock(tx, ece.ID, match.Player{Handle: "gul2"}, noon)
		learnHandle(tx, match.Player{ID: gul.ID, Handle: "gul2"}, noon)
		if all := BlocksBy(tx, ece.ID); len(all) != 1 {
			t.Errorf("one person has these blocks on them: %v", all)
		}
	})
}

// forgetBlocked has Can blocked by id and by a later handle, and then forgotten.
func forgetBlocked(tx *store.Tx) {
	AddBlock(tx, ece.ID, can, noon)
	learnHandle(tx, can, noon)
	AddBlock(tx, "telegram:7", match.Player{Handle: "can_z"}, noon)
	tx.BeginForgetting(match.Player{ID: can.ID, Name: can.Name, Handle: "can_z"})
}

func TestABlockOutlivesForgettingAndAllUpkeep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := change(t, forgetBlocked)
		salvaged := path + kv.SalvagedSuffix
		_, err := upkeep.Salvage(t.Context(), path, salvaged, &schema.Schema, func(lost string) { t.Error(lost) })
		must(t, err)
		_, _, err = upkeep.Compact(t.Context(), path, &schema.Schema)
		must(t, err)

		for _, path := range []string{path, salvaged} {
			data, err := os.ReadFile(path)
			must(t, err)
			for _, trace := range []string{"70012", "Yaman", "can_"} {
				if bytes.Contains(data, []byte(trace)) {
					t.Errorf("%s holds %q", filepath.Base(path), trace)
				}
			}
			changeFile(t, path, func(tx *store.Tx) {
				for _, by := range []match.Player{ece, {ID: "telegram:7"}} {
					wantBlocked(t, tx, by, map[match.Player]bool{{ID: can.ID}: true, {ID: "telegram:13", Handle: "can_z"}: false})
				}
			})
		}
	})
}

func TestEachFileHasItsOwnKey(t *testing.T) {
	var hashes [2]store.IDHash
	for i := range hashes {
		change(t, func(tx *store.Tx) { forgetBlocked(tx); hashes[i] = BlocksBy(tx, ece.ID)[0].Hash })
	}
	if hashes[0].Sum == hashes[1].Sum {
		t.Errorf("two files have the hash %v", hashes[0])
	}
}

func TestADamagedKeyVoidsNoOtherBlock(t *testing.T) {
	change(t, func(tx *store.Tx) {
		forgetBlocked(tx)
		b := BlocksBy(tx, "telegram:7")[0]
		b.Hash.Key = "!" + b.Hash.Key[1:]
		blocks.Save(tx, kv.Numbered(b.ID), b)
		wantBlocked(t, tx, ece, map[match.Player]bool{can: true})
	})
}
