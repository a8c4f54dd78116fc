package store

import (
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// holder is the last person who was seen with a handle. Its key is the handle's [HandleID].
type holder struct {
	ID match.PlayerID `json:"id"`
	// Seen is a time at which they had it.
	Seen time.Time `json:"seen,omitzero"`
	// Renamed is set once they have been seen with another.
	Renamed bool `json:"renamed,omitempty"`
}

const handlesBy kv.Bucket = "handles_by"

var handles = &kv.Kind[holder]{Bucket: "handles", Indexes: []kv.Index[holder]{
	{Bucket: handlesBy, Version: 1, Rows: func(h holder, add func(kv.Key)) { add(kv.Named(h.ID)) }},
}}

// handleOf returns the [HandleID] of a player who has both an id and a handle.
func handleOf(who match.Player) match.PlayerID {
	return HandleID(chat.UserID(who.ID).Platform(), who.Handle)
}

// LastWithHandle returns the last person who was seen with a handle, even if they now have another.
// It is empty if the file does not know.
func (tx *Tx) LastWithHandle(on chat.Platform, handle string) match.PlayerID {
	h, _ := handles.Load(tx, kv.Named(HandleID(on, handle)))
	return h.ID
}

// Identify gives an id to a player who has only a handle, if it is known who has that now.
func (tx *Tx) Identify(who match.Player, on chat.Platform) match.Player {
	if who.ID == "" {
		if h, _ := handles.Load(tx, kv.Named(HandleID(on, who.Handle))); !h.Renamed {
			who.ID = h.ID
		}
	}
	return who
}

// LearnHandle records that a player has their handle now. It writes nothing if that
// is known already, and nothing about somebody whom the file does not hold.
func (tx *Tx) LearnHandle(who match.Player, now time.Time) {
	h, known := handles.Load(tx, kv.Named(handleOf(who)))
	if h.ID == who.ID && !h.Renamed || !known && !tx.Holds(who.ID) {
		return
	}
	handles.Remove(tx, kv.Named(handleOf(who)))
	for _, k := range tx.handlesOf(who.ID) {
		if h, ok := handles.Load(tx, k); ok && !h.Renamed {
			h.Renamed = true
			handles.Save(tx, k, h)
		}
	}
	if tx.Holds(who.ID) {
		handles.Save(tx, kv.Named(handleOf(who)), holder{ID: who.ID, Seen: now})
	}
}

func hasHandle(tx *Tx, id match.PlayerID) bool { return tx.kv.Has(handlesBy, kv.Named(id)) }

// handlesOf returns the key of each handle that a player was the last to have.
func (tx *Tx) handlesOf(id match.PlayerID) (all []kv.Key) {
	for _, row := range tx.kv.Keys(handlesBy, kv.Named(id)) {
		all = append(all, row.AfterNames(1))
	}
	return all
}

func forgetHandles(tx *Tx, who match.Player) {
	// Their present handle may still be recorded as somebody else's.
	for _, k := range append(tx.handlesOf(who.ID), kv.Named(handleOf(who))) {
		handles.Remove(tx, k)
	}
}
