package store

import (
	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

const mutedByHandle kv.Bucket = "muted_by_handle"

// muted keeps the handle of each player who has muted the bot, since a challenge may give nothing else.
var muted = &kv.Kind[string]{Bucket: "muted", Indexes: []kv.Index[string]{
	{Bucket: mutedByHandle, Version: 1, Rows: func(handle string, add func(kv.Key)) { add(kv.Named(handle)) }},
}}

// TrackMutedHandle keeps a player's present handle while they have muted the bot, and no longer.
func (tx *Tx) TrackMutedHandle(who match.Player) {
	var handle string
	if who.Handle != "" && tx.Preferences(who.ID).Mute {
		handle = string(HandleID(chat.UserID(who.ID).Platform(), who.Handle))
	}
	switch old, _ := muted.Load(tx, kv.Named(who.ID)); handle {
	case old:
	case "":
		muted.Remove(tx, kv.Named(who.ID))
	default:
		muted.Save(tx, kv.Named(who.ID), handle)
	}
}

// HandleMuted reports whether somebody who was last seen with a handle has muted the bot.
func (tx *Tx) HandleMuted(on chat.Platform, handle string) bool {
	return tx.kv.Has(mutedByHandle, kv.Named(HandleID(on, handle)))
}
