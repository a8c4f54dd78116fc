package store

import (
	"testing"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

func TestAMuteOfFormat1IsFoundByHandleAfterTheUpgrade(t *testing.T) {
	path, bora := releasedFile(t), match.Player{ID: "telegram:bora", Handle: "Bora2"}
	old := must(openFile(path, current))
	succeed(t, old.Update(func(tx *Tx) error { tx.SaveHabits(bora.ID, match.Habits{Mute: true}); return nil }))
	succeed(t, old.Close())

	s := must(Open(path))
	defer s.Close()
	succeed(t, s.Update(func(tx *Tx) error {
		if !tx.HandleMuted(chat.Telegram, "BORA") || tx.HandleMuted(chat.Discord, "bora") || tx.HandleMuted(chat.Telegram, "aylin") {
			t.Error("only Bora's handle on Telegram should be muted")
		}
		tx.NoteHandle(bora)
		if tx.HandleMuted(chat.Telegram, "bora") || !tx.HandleMuted(chat.Telegram, "bora2") {
			t.Error("the mute should follow a change of handle")
		}
		return nil
	}))
}
