package store

import (
	"time"

	"mancalabot/engine/match"
	"mancalabot/engine/rating"
)

// Person is a player's standing. The zero value is somebody who has never finished a game.
type Person struct {
	// Name and Handle are as they were in their latest rated game.
	Name   string `json:"name,omitempty"`
	Handle string `json:"handle,omitempty"`
	// Ratings go by the name of the game, whatever its house rules.
	Ratings map[string]Standing `json:"ratings,omitempty"`
}

// Standing is a rating as it stood after a player's latest game.
type Standing struct {
	rating.Rating
	At time.Time `json:"at"`
}

// Person returns what is kept about a player.
func (tx *Tx) Person(id match.PlayerID) Person {
	p, _ := load[Person](tx, people, named(id))
	return p
}

// SavePerson stores a player's record.
func (tx *Tx) SavePerson(id match.PlayerID, p Person) { save(tx, people, named(id), p) }

// Habits returns a player's own settings. They stand apart from the [Person]
// because every move reads them.
func (tx *Tx) Habits(id match.PlayerID) match.Habits {
	h, _ := load[match.Habits](tx, habits, named(id))
	return h
}

// SaveHabits stores a player's own settings.
func (tx *Tx) SaveHabits(id match.PlayerID, h match.Habits) { save(tx, habits, named(id), h) }

// knows reports whether the file holds a player's settings, their seek, or any game of theirs.
func (tx *Tx) knows(id match.PlayerID) bool {
	erasing := tx.erasures()
	for k := range tx.scan(byPlayer, named(id)) {
		if !erasing.hide(id, k.game()) {
			return true
		}
	}
	_, seeking := tx.SeekOf(id)
	return seeking || tx.has(habits, named(id))
}
