package store

import (
	"slices"
	"strings"
	"time"

	"mancalabot/engine/match"
	"mancalabot/engine/rating"
	"mancalabot/store/kv"
)

// Person is a player's standing. The zero value is somebody who has never finished a game.
type Person struct {
	// Name and Handle are as they were in their latest rated game.
	Name   string `json:"name,omitempty"`
	Handle string `json:"handle,omitempty"`
	// Ratings go by the name of the game, whatever its house rules.
	Ratings map[string]Standing `json:"ratings,omitempty"`
	// Ladders go by the name of the game too.
	Ladders map[string]match.Ladder `json:"ladders,omitempty"`
}

// Standing is a rating as it stood after a player's latest game.
type Standing struct {
	rating.Rating
	At time.Time `json:"at"`
}

var (
	people      = &kv.Kind[Person]{Bucket: "people", Required: true}
	preferences = &kv.Kind[match.Preferences]{Bucket: "habits", Required: true}
)

// Person returns what is kept about a player.
func (tx *Tx) Person(id match.PlayerID) Person {
	p, _ := people.Load(tx, kv.Named(id))
	return p
}

// SavePerson stores a player's record.
func (tx *Tx) SavePerson(id match.PlayerID, p Person) { people.Save(tx, kv.Named(id), p) }

// AddToLadder records an ended game against the computer, if it counts, and returns the level to offer next, if any.
func (tx *Tx) AddToLadder(m match.Match) (offer match.Level) {
	who, game := m.Player(m.Challenger).ID, m.Game.Ruleset().Name()
	if who == "" || !m.CountsOnLadder() {
		return 0
	}
	p := tx.Person(who)
	if p.Ladders == nil {
		p.Ladders = map[string]match.Ladder{}
	}
	p.Ladders[game], offer = p.Ladders[game].After(m)
	tx.SavePerson(who, p)
	return offer
}

// Preferences returns a player's own settings. They stand apart from the [Person]
// because every move reads them.
func (tx *Tx) Preferences(id match.PlayerID) match.Preferences {
	h, _ := preferences.Load(tx, kv.Named(id))
	return h
}

// SavePreferences stores a player's own settings.
func (tx *Tx) SavePreferences(id match.PlayerID, h match.Preferences) {
	preferences.Save(tx, kv.Named(id), h)
}

// Holds reports whether the file holds a player's settings, a game of theirs, or what [Records.Holds] finds.
func (tx *Tx) Holds(id match.PlayerID) bool {
	hidden := tx.erasures()
	for k := range tx.kv.Scan(byPlayer, kv.Named(id)) {
		if !hidden.hide(id, gameOf(k)) {
			return true
		}
	}
	return tx.kv.Has(preferences.Bucket, kv.Named(id)) ||
		slices.ContainsFunc(tx.store.schema.Records, func(r Records) bool { return r.Holds != nil && r.Holds(tx, id) })
}

// Known returns a player as the store last saw them, and reports whether it holds their name.
func (tx *Tx) Known(id match.PlayerID) (match.Player, bool) {
	who := match.Player{ID: id, Name: tx.Person(id).Name}
	for row := range tx.kv.Scan(byPlayer, kv.Named(id)) {
		g, _ := tx.Game(gameOf(row))
		if side, plays := g.SideOf(who); plays {
			who.Name = g.Player(side).Name
			break
		}
	}
	for _, k := range tx.handlesOf(id) {
		if h, _ := handles.Load(tx, k); !h.Renamed {
			_, who.Handle, _ = strings.Cut(k.FirstName(), "@")
		}
	}
	return who, who.Name+who.Handle != ""
}
