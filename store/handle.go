package store

import (
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// holder is the last person who was seen with a handle. Its key is the handle's [handleID].
type holder struct {
	ID match.PlayerID `json:"id"`
	// Seen is a time at which they had it.
	Seen time.Time `json:"seen,omitzero"`
	// Renamed is set once they have been seen with another.
	Renamed bool `json:"renamed,omitempty"`
}

var handleKind = kind[holder]{
	bucket: handles, key: []keyPart{namePart},
	indexes: []index[holder]{{handlesBy, 1, func(h holder, add func(key)) { add(named(h.ID)) }}},
	forget:  (*Tx).forgetHandles,
}

// handleOf returns the [handleID] of a player who has both an id and a handle.
func handleOf(who match.Player) match.PlayerID {
	return handleID(chat.UserID(who.ID).Platform(), who.Handle)
}

// LastWithHandle returns the last person who was seen with a handle, even if they now have another.
// It is empty if the file does not know.
func (tx *Tx) LastWithHandle(on chat.Platform, handle string) match.PlayerID {
	h, _ := load[holder](tx, handles, named(handleID(on, handle)))
	return h.ID
}

// identify gives an id to a player who has only a handle, if it is known who has that now.
func (tx *Tx) identify(who match.Player, on chat.Platform) match.Player {
	if who.ID == "" {
		if h, _ := load[holder](tx, handles, named(handleID(on, who.Handle))); !h.Renamed {
			who.ID = h.ID
		}
	}
	return who
}

// HandleIsNews reports whether [Tx.LearnHandle] would change anything.
func (tx *Tx) HandleIsNews(who match.Player) bool {
	if h, ok := load[holder](tx, handles, named(handleOf(who))); ok {
		return h.ID != who.ID || h.Renamed
	}
	return tx.has(blocksBy, blocksOn(handleOf(who))) || tx.mentions(who.ID)
}

// LearnHandle records that a player has their handle now, and gives their id to the blocks that had only
// the handle. Otherwise it stores nothing about somebody whom the file does not hold already.
func (tx *Tx) LearnHandle(who match.Player, now time.Time) {
	tx.resolveBlocks(who)
	remove(tx, handles, named(handleOf(who)))
	for _, k := range tx.handlesOf(who.ID) {
		if h, ok := load[holder](tx, handles, k); ok && !h.Renamed {
			h.Renamed = true
			save(tx, handles, k, h)
		}
	}
	if tx.mentions(who.ID) {
		save(tx, handles, named(handleOf(who)), holder{ID: who.ID, Seen: now})
	}
}

// mentions is [Tx.knows] with the other records that can hold a player's handle.
func (tx *Tx) mentions(id match.PlayerID) bool {
	return tx.knows(id) || tx.IsSeeker(id) || tx.has(handlesBy, named(id)) || tx.has(tournamentsBy, named(rowPlayer).name(string(id))) ||
		slices.ContainsFunc([]key{blocksMadeBy(id), blocksOn(id)}, func(k key) bool { return tx.has(blocksBy, k) })
}

// handlesOf returns the key of each handle that a player was the last to have.
func (tx *Tx) handlesOf(id match.PlayerID) (all []key) {
	for _, row := range tx.keys(handlesBy, named(id)) {
		all = append(all, row.afterNames(1))
	}
	return all
}

func (tx *Tx) forgetHandles(who match.Player) {
	// Their present handle may still be recorded as somebody else's.
	for _, k := range append(tx.handlesOf(who.ID), named(handleOf(who))) {
		remove(tx, handles, k)
	}
}
