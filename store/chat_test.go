package store

import (
	"testing"
)

func TestAPrivateChatIsParkedOnlyIfTheFileHoldsItsPerson(t *testing.T) {
	direct := PrivateChat(aylin)
	for name, c := range map[string]struct {
		prepare func(*Tx)
		parked  bool
	}{
		"a stranger":                   {func(*Tx) {}, false},
		"a player":                     {func(tx *Tx) { tx.AddGame(newGame(club)) }, true},
		"somebody with a show waiting": {func(tx *Tx) { tx.Queue(direct, league, Post) }, true},
	} {
		update(t, openTemp(t), func(tx *Tx) {
			c.prepare(tx)
			if tx.Park(direct, ""); tx.Chat(direct).Parked != c.parked {
				t.Errorf("%s: parked is %v, want %v", name, !c.parked, c.parked)
			}
		})
	}
}
