package store

import (
	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// mutedKind keeps the handle of each player who has muted the bot, since a challenge may give nothing else.
var mutedKind = kind[string]{
	bucket: muted, key: []keyPart{namePart},
	indexes: []index[string]{{mutedByHandle, 1, func(handle string, add func(key)) { add(named(handle)) }}},
	forget:  forgetByID(muted),
}

// NoteHandle keeps a player's present handle while they have muted the bot, and no longer.
func (tx *Tx) NoteHandle(who match.Player) {
	var handle string
	if who.Handle != "" && tx.Habits(who.ID).Mute {
		handle = string(handleID(chat.UserID(who.ID).Platform(), who.Handle))
	}
	switch old, _ := load[string](tx, muted, named(who.ID)); handle {
	case old:
	case "":
		remove(tx, muted, named(who.ID))
	default:
		save(tx, muted, named(who.ID), handle)
	}
}

// HandleMuted reports whether somebody who was last seen with a handle has muted the bot.
func (tx *Tx) HandleMuted(on chat.Platform, handle string) bool {
	return tx.has(mutedByHandle, named(handleID(on, handle)))
}

// noteMutedHandles finds the handles of those who muted the bot in format 1, from a game of each.
func (tx *Tx) noteMutedHandles() {
	tx.createBucket(muted)
	tx.createBucket(mutedByHandle)
	for _, k := range tx.keys(habits, nil) {
		who := match.Player{ID: match.PlayerID(k.firstName())}
		if !tx.Habits(who.ID).Mute {
			continue
		}
		g, _ := tx.LatestOf(who.ID, "")
		for _, g := range append([]Game{g}, tx.RunningOf(who.ID)...) {
			if side, ok := g.SideOf(who); ok {
				tx.NoteHandle(g.Player(side))
			}
		}
	}
}
