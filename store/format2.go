package store

import (
	"bytes"

	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

var format1Indexes = kv.Versions{byPlayer: 1, byChat: 1, byMessage: 1, byDue: 1, byCode: 1, byResult: 1}

// makeFormat2 changes no record of format 1.
func makeFormat2(tx *kv.Tx, _ []byte) []byte {
	contents := bytes.Clone(tx.Get(kv.Meta, heartbeatKey))
	tx.DeriveIdentity(append(contents, tx.Get(games.Bucket, tx.FirstFrom(games.Bucket, nil))...))
	for index, version := range format1Indexes {
		tx.SetIndexVersion(index, version)
	}
	noteMutedHandles(&Tx{kv: tx})
	return nil
}

// noteMutedHandles finds the handles of those who muted the bot in format 1, from a game of each.
func noteMutedHandles(tx *Tx) {
	tx.kv.CreateBucket(muted.Bucket)
	tx.kv.CreateBucket(mutedByHandle)
	for _, k := range tx.kv.Keys(preferences.Bucket, nil) {
		who := match.Player{ID: match.PlayerID(k.FirstName())}
		if !tx.Preferences(who.ID).Mute {
			continue
		}
		g, _ := tx.LatestOf(who.ID, "")
		for _, g := range append([]Game{g}, tx.RunningOf(who.ID)...) {
			if side, ok := g.SideOf(who); ok {
				tx.TrackMutedHandle(g.Player(side))
			}
		}
	}
}
