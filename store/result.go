package store

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

const (
	won   = "won"
	drawn = "drawn"
	lost  = "lost"
)

// resultRows lists a rated game under each player, in the chat where they played
// it and in their private chat, whose standings cover all their games.
func (g Game) resultRows(add func(key)) {
	if !g.Rated() {
		return
	}
	for i, seat := range g.Seats {
		side, who := engine.Side(i), seat.Player
		if who.ID == "" {
			continue
		}
		outcome := drawn
		if winner, decided := g.Result.Winner(); decided && winner == side {
			outcome = won
		} else if decided {
			outcome = lost
		}
		places := []chat.ID{chat.UserID(who.ID).Direct()}
		for _, b := range g.Boards {
			if b.belongsTo(who) && !slices.Contains(places, b.Chat) {
				places = append(places, b.Chat)
			}
		}
		for _, in := range places {
			add(named(in).name(g.Game.Ruleset().Name()).name(string(who.ID)).
				name(string(g.Player(side.Other()).ID)).name(outcome))
		}
	}
}

// Tally is how one player has fared against another at one game.
type Tally struct {
	Game string
	// Opponent is empty for all those who have been forgotten.
	Player, Opponent match.PlayerID
	match.Record
}

// Tallies counts a chat's rated games from the index, without reading any.
func (tx *Tx) Tallies(in chat.ID) []Tally {
	var all []Tally
	for k := range tx.scan(byResult, named(in)) {
		parts := k.names(5)
		pairing := Tally{Game: parts[1], Player: match.PlayerID(parts[2]), Opponent: match.PlayerID(parts[3])}
		if n := len(all); n == 0 || pairing != (Tally{Game: all[n-1].Game, Player: all[n-1].Player, Opponent: all[n-1].Opponent}) {
			all = append(all, pairing)
		}
		switch t := &all[len(all)-1]; parts[4] {
		case won:
			t.Won++
		case drawn:
			t.Drawn++
		default:
			t.Lost++
		}
	}
	return all
}
