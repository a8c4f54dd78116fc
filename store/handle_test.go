package store

import (
	"strings"
	"testing"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

func TestAPasserByLeavesNoHandle(t *testing.T) {
	can := match.Player{ID: "telegram:70012", Handle: "can_y"}
	dump := sound(t, closedFile(t, 0, func(tx *Tx) {
		tx.SavePreferences(can.ID, match.Preferences{})
		tx.LearnHandle(can, noon)
		passer := match.Player{ID: "telegram:70013", Handle: can.Handle}
		tx.LearnHandle(passer, noon)
		if id := tx.LastWithHandle(chat.Telegram, can.Handle); id != "" {
			t.Errorf("the handle has passed on, and is taken for that of %q", id)
		}
	}))
	if strings.Contains(dump, "70013") {
		t.Errorf("they are stored:\n%s", dump)
	}
}
