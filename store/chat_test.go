package store

import (
	"testing"

	"mancalabot/engine"
)

func TestAPrivateChatIsParkedOnlyIfTheFileHoldsItsPerson(t *testing.T) {
	direct := directChat(aylin)
	for name, c := range map[string]struct {
		prepare func(*Tx)
		parked  bool
	}{
		"a stranger": {func(*Tx) {}, false},
		"a seeker": {func(tx *Tx) {
			tx.SaveSeek(Seek{Player: aylin, Pool: Pool{Rules: engine.Games()[0]}, State: SeekWaiting})
		}, true},
		"somebody with a show waiting": {func(tx *Tx) { tx.QueueSubject(direct, Subject{SeekKind, 1}, Post) }, true},
	} {
		update(t, openTemp(t), func(tx *Tx) {
			c.prepare(tx)
			if tx.Park(direct, ""); tx.Chat(direct).Parked != c.parked {
				t.Errorf("%s: parked is %v, want %v", name, !c.parked, c.parked)
			}
		})
	}
}
