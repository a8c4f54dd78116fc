package store

import (
	"testing"

	bolt "go.etcd.io/bbolt"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

func TestAMuteOfFormat1IsFoundByHandleAfterTheUpgrade(t *testing.T) {
	path, bora := releasedFile(t), match.Player{ID: "telegram:bora", Handle: "Bora2"}
	withBolt(t, path, true, func(tx *bolt.Tx) {
		succeed(t, tx.Bucket([]byte(preferences.Bucket)).Put(kv.Named(bora.ID), []byte(`{"mute":true}`)))
	})
	s := must(open(path))
	defer s.Close()
	succeed(t, s.Update(func(tx *Tx) error {
		if !tx.HandleMuted(chat.Telegram, "BORA") || tx.HandleMuted(chat.Discord, "bora") || tx.HandleMuted(chat.Telegram, "aylin") {
			t.Error("only Bora's handle on Telegram should be muted")
		}
		tx.TrackMutedHandle(bora)
		if tx.HandleMuted(chat.Telegram, "bora") || !tx.HandleMuted(chat.Telegram, "bora2") {
			t.Error("the mute should follow a change of handle")
		}
		return nil
	}))
}
