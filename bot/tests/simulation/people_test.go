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

	// preferences go by the names that people type.
	preferences map[string]bool
	ratings     map[string]store.Standing
	record      match.Record
	away        absence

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

func (sim *simulator) addPerson(on chat.Platform) *person {
	// No name or id is part of another, so that a text can be searched for each.
	n := len(sim.everybody)
	p := &person{
		User:        chat.User{ID: on.User(fmt.Sprintf("user%03dx", n)), Name: fmt.Sprintf("Çağrı%03dx", n)},
		preferences: map[string]bool{"tips": true, "phrases": true}, ratings: map[string]store.Standing{},
	}
	p.room = sim.addRoom(p.ID.Direct(), p)
	p.room.private = true
	sim.people[p.ID], sim.everybody = p, append(sim.everybody, p)
	return p
}

func (p *person) player() match.Player { return match.Player{ID: match.PlayerID(p.ID), Name: p.Name} }

// isNamedIn looks for their name and their id, which is also part of their private chat's.
func (p *person) isNamedIn(text string) bool {
	return strings.Contains(text, p.Name) || strings.Contains(text, p.ID.Local())
}

// checkForgotten requires that a record does not name somebody.
func (sim *simulator) checkForgotten(p *person, record any) {
	stored, err := json.Marshal(record)
	if sim.must(err); p.isNamedIn(string(stored)) {
		sim.fail(errPerson, "%s is forgotten, but is in %s", p.Name, stored)
	}
}

// rate counts a result once for each player.
func (sim *simulator) rate(m match.Match, result engine.Result) {
	sim.counts["games rated"]++
	name := m.Game.Ruleset().Name()
	players := sim.playersOf(m)
	before := [2]rating.Rating{rating.New(), rating.New()}
	for side, p := range players {
		if old, ok := p.ratings[name]; ok {
			before[side] = old.Idle(float64(sim.now().Sub(old.At)) / float64(7*day))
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
		p.ratings[name] = store.Standing{Rating: before[side].After(rating.Game{Opponent: before[1-side], Score: score}), At: sim.now()}
	}
}

// forget empties the sender's record, and requires that no game names them.
func (sim *simulator) forget(in *request) bool {
	p := in.who
	p.preferences = map[string]bool{"tips": true, "phrases": true}
	clear(p.ratings)
	p.record, p.away = match.Record{}, absence{}
	for _, g := range sim.games {
		g.rooms = slices.DeleteFunc(g.rooms, func(r *room) bool { return r == p.room })
		if !g.discarded {
			sim.checkForgotten(p, g.Game)
		}
	}
	return true
}

func (sim *simulator) checkPeople(tx *store.Tx) {
	for _, p := range sim.everybody {
		sim.checkPerson(tx, p)
	}
}

// checkPerson compares somebody's settings, ratings and record with the model's.
func (sim *simulator) checkPerson(tx *store.Tx, want *person) {
	who, id := want.ID, match.PlayerID(want.ID)
	h := tx.Preferences(id)
	got := map[string]bool{
		"confirm": h.Confirm, "auto": h.Auto, "words": h.Words, "tips": !h.NoTips, "mute": h.Mute, "alerts": h.Alerts, "quiet": !h.Quiet.IsZero(),
		"phrases": !h.NoSayings,
	}
	if slices.ContainsFunc(preferences, func(name string) bool { return got[name] != want.preferences[name] }) {
		sim.fail(errPerson, "%s has the settings %v, want %v", who, got, want.preferences)
	}
	if !h.Away.Until.Equal(want.away.until) {
		sim.fail(errPerson, "%s is away until %v, want %v", who, h.Away.Until, want.away.until)
	}
	same := func(a, b store.Standing) bool { return a.Rating == b.Rating }
	if got := tx.Person(id); !maps.EqualFunc(got.Ratings, want.ratings, same) || len(want.ratings) == 0 && got.Name != "" {
		sim.fail(errPerson, "%s is stored as %v, want the ratings %v", who, got, want.ratings)
	}
	var record match.Record
	for _, t := range tx.Tallies(who.Direct()) {
		record = record.Plus(t.Record)
	}
	if record != want.record {
		sim.fail(errPerson, "%s has the record %+v, want %+v", who, record, want.record)
	}
}
