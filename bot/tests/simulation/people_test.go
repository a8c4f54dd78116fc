package simulation

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/rating"
	"mancalabot/store"
)

// person is somebody, and what the store should know of them.
type person struct {
	chat.User
	// room is their private chat with the bot.
	room *room

	// habits go by the names that people type.
	habits  map[string]bool
	ratings map[string]store.Standing
	record  match.Record
	away    absence

	// seek is as it was last read from the store. reached is set once the bot has shown that it can write to its seeker.
	seek    storedSeek
	reached bool
	// blocks has the person whom each stops, or nobody while it has only a handle.
	blocks map[blockID]chat.UserID

	wasMuted bool
	joins    int
	// goneForGood is set once they are forgotten, if they will neither write again nor be mentioned.
	goneForGood bool
}

func (w *world) addPerson(on chat.Platform) *person {
	// No name or id is part of another, so that a text can be searched for each.
	n := len(w.everybody)
	p := &person{
		User:   chat.User{ID: on.User(fmt.Sprintf("user%03dx", n)), Name: fmt.Sprintf("Çağrı%03dx", n)},
		habits: map[string]bool{}, ratings: map[string]store.Standing{},
	}
	p.room = w.addRoom(p.ID.Direct(), p)
	p.room.private = true
	w.people[p.ID], w.everybody = p, append(w.everybody, p)
	return p
}

func (p *person) player() match.Player { return match.Player{ID: match.PlayerID(p.ID), Name: p.Name} }

// isNamedIn looks for their name and their id, which is also part of their private chat's.
func (p *person) isNamedIn(text string) bool {
	return strings.Contains(text, p.Name) || strings.Contains(text, p.ID.Local())
}

// checkForgotten requires that a record does not name somebody.
func (w *world) checkForgotten(p *person, record any) {
	stored, err := json.Marshal(record)
	if w.must(err); p.isNamedIn(string(stored)) {
		w.fail(errPerson, "%s is forgotten, but is in %s", p.Name, stored)
	}
}

// rate counts a result once for each player.
func (w *world) rate(m match.Match, result engine.Result) {
	w.tally["games rated"]++
	name := m.Game.Ruleset().Name()
	players := w.playersOf(m)
	before := [2]rating.Rating{rating.New(), rating.New()}
	for side, p := range players {
		if old, ok := p.ratings[name]; ok {
			before[side] = old.Idle(float64(w.now.Sub(old.At)) / float64(7*day))
		}
	}
	for side, p := range players {
		score, record := 0.0, match.Record{Lost: 1}
		switch result {
		case engine.Draw:
			score, record = 0.5, match.Record{Drawn: 1}
		case winFor(engine.Side(side)):
			score, record = 1, match.Record{Won: 1}
		}
		p.record = p.record.Plus(record)
		p.ratings[name] = store.Standing{Rating: before[side].After(rating.Game{Opponent: before[1-side], Score: score}), At: w.now}
	}
}

// forget empties the sender's record, and requires that no game names them.
func (w *world) forget(in *intent) bool {
	p := in.who
	clear(p.habits)
	clear(p.ratings)
	p.record, p.away = match.Record{}, absence{}
	for _, g := range w.games {
		g.rooms = slices.DeleteFunc(g.rooms, func(r *room) bool { return r == p.room })
		if !g.discarded {
			w.checkForgotten(p, g.Game)
		}
	}
	return true
}

func (w *world) checkPeople(tx *store.Tx) {
	for _, p := range w.everybody {
		w.checkPerson(tx, p)
	}
}

// checkPerson compares somebody's settings, ratings and record with the model's.
func (w *world) checkPerson(tx *store.Tx, want *person) {
	who, id := want.ID, match.PlayerID(want.ID)
	h := tx.Habits(id)
	got := map[string]bool{
		"confirm": h.Confirm, "auto": h.Auto, "words": h.Words, "mute": h.Mute, "alerts": h.Alerts, "quiet": !h.Quiet.IsZero(),
	}
	if slices.ContainsFunc(habits, func(name string) bool { return got[name] != want.habits[name] }) {
		w.fail(errPerson, "%s has the settings %v, want %v", who, got, want.habits)
	}
	if !h.Away.Until.Equal(want.away.until) {
		w.fail(errPerson, "%s is away until %v, want %v", who, h.Away.Until, want.away.until)
	}
	same := func(a, b store.Standing) bool { return a.Rating == b.Rating }
	if got := tx.Person(id); !maps.EqualFunc(got.Ratings, want.ratings, same) || len(want.ratings) == 0 && got.Name != "" {
		w.fail(errPerson, "%s is stored as %v, want the ratings %v", who, got, want.ratings)
	}
	var record match.Record
	for _, t := range tx.Tallies(who.Direct()) {
		record = record.Plus(t.Record)
	}
	if record != want.record {
		w.fail(errPerson, "%s has the record %+v, want %+v", who, record, want.record)
	}
}
