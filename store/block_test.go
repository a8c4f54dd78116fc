package store

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
	"mancalabot/store/upkeep"
)

var (
	ece = match.Player{ID: "telegram:70011", Name: "Ece", Handle: "Ece"}
	can = match.Player{ID: "telegram:70012", Name: "Can Yaman", Handle: "can_y"}
)

func wantBlocked(t *testing.T, tx *Tx, by match.Player, want map[match.Player]bool) {
	t.Helper()
	for other, blocked := range want {
		if tx.Blocked(other, by) != blocked || tx.Blocked(by, other) != blocked {
			t.Errorf("%v: want blocked %v", other, blocked)
		}
	}
}

func TestABlockFollowsThePersonAndNotTheHandle(t *testing.T) {
	sound(t, closedFile(t, 0, func(tx *Tx) {
		tx.AddBlock(ece.ID, can, noon)
		tx.LearnHandle(can, noon)
		wantBlocked(t, tx, ece, map[match.Player]bool{
			{ID: can.ID, Handle: "renamed"}:      true,
			{Handle: "CAN_Y"}:                    true,
			{ID: "telegram:13", Handle: "can_y"}: false,
		})
		tx.LearnHandle(match.Player{ID: can.ID, Handle: "renamed"}, noon)
		wantBlocked(t, tx, ece, map[match.Player]bool{{Handle: "renamed"}: true, {Handle: "can_y"}: false})
	}))
}

func TestABlockByHandleTakesTheFirstIDSeenWithIt(t *testing.T) {
	sound(t, closedFile(t, 0, func(tx *Tx) {
		gul := match.Player{ID: "telegram:14", Handle: "gul"}
		tx.AddBlock(ece.ID, match.Player{Handle: "Gul"}, noon)
		wantBlocked(t, tx, ece, map[match.Player]bool{gul: true, {ID: "discord:14", Handle: "gul"}: false})
		tx.LearnHandle(gul, noon)
		wantBlocked(t, tx, ece, map[match.Player]bool{{ID: gul.ID}: true, {ID: "telegram:15", Handle: "gul"}: false})

		tx.AddBlock(ece.ID, match.Player{Handle: "gul2"}, noon)
		tx.LearnHandle(match.Player{ID: gul.ID, Handle: "gul2"}, noon)
		if all := tx.BlocksBy(ece.ID); len(all) != 1 {
			t.Errorf("one person has these blocks on them: %v", all)
		}
	}))
}

func TestAPasserByLeavesNoHandle(t *testing.T) {
	dump := sound(t, closedFile(t, 0, func(tx *Tx) {
		tx.SaveHabits(can.ID, match.Habits{})
		tx.LearnHandle(can, noon)
		passer := match.Player{ID: "telegram:70013", Handle: can.Handle}
		tx.LearnHandle(passer, noon)
		if id := tx.LastWithHandle(chat.Telegram, can.Handle); id != "" || tx.HandleIsNews(passer) {
			t.Errorf("the handle has passed on, and is taken for that of %q", id)
		}
	}))
	if strings.Contains(dump, "70013") {
		t.Errorf("they are stored:\n%s", dump)
	}
}

// forgetBlocked has Can blocked by id and by a later handle, and then forgotten.
func forgetBlocked(tx *Tx) {
	tx.AddBlock(ece.ID, can, noon)
	tx.LearnHandle(can, noon)
	tx.AddBlock("telegram:7", match.Player{Handle: "can_z"}, noon)
	tx.Forget(match.Player{ID: can.ID, Name: can.Name, Handle: "can_z"})
}

func TestABlockOutlivesForgettingAndAllUpkeep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := closedFile(t, 0, forgetBlocked)
		backup, salvaged := filepath.Join(t.TempDir(), "backup.db"), filepath.Join(t.TempDir(), "salvaged.db")
		s := must(open(path))
		succeed(t, s.Snapshot(t.Context(), backup))
		succeed(t, s.Close())
		must(upkeep.Salvage(t.Context(), path, salvaged, &schema.Schema, func(lost string) { t.Error(lost) }))
		_, _, err := upkeep.Compact(t.Context(), path, &schema.Schema)
		succeed(t, err)

		for _, path := range []string{path, backup, salvaged} {
			sound(t, path)
			s := must(open(path))
			succeed(t, s.View(func(tx *Tx) error {
				all := strings.ToLower(strings.Join(contents(tx), "\n"))
				for _, trace := range []string{"70012", "yaman", "can_"} {
					if strings.Contains(all, trace) {
						t.Errorf("%s holds %q:\n%s", filepath.Base(path), trace, all)
					}
				}
				for _, by := range []match.Player{ece, {ID: "telegram:7"}} {
					wantBlocked(t, tx, by, map[match.Player]bool{{ID: can.ID}: true, {ID: "telegram:13", Handle: "can_z"}: false})
				}
				return nil
			}))
			succeed(t, s.Close())
		}
	})
}

func TestEachFileHasItsOwnKey(t *testing.T) {
	var hashes [2]idHash
	for i := range hashes {
		closedFile(t, 0, func(tx *Tx) { forgetBlocked(tx); hashes[i] = tx.BlocksBy(ece.ID)[0].Hash })
	}
	if hashes[0].Sum == hashes[1].Sum {
		t.Errorf("two files have the hash %v", hashes[0])
	}
}

func TestADamagedKeyVoidsNoOtherBlock(t *testing.T) {
	closedFile(t, 0, func(tx *Tx) {
		forgetBlocked(tx)
		b := tx.BlocksBy("telegram:7")[0]
		b.Hash.Key = "!" + b.Hash.Key[1:]
		blocks.Save(tx, kv.Numbered(b.ID), b)
		wantBlocked(t, tx, ece, map[match.Player]bool{can: true})
	})
}
