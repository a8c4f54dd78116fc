package store

import (
	"cmp"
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
	type pairing struct {
		game             string
		player, opponent match.PlayerID
	}
	records, erasing := map[pairing]match.Record{}, tx.erasures()
	for k := range tx.scan(byResult, named(in)) {
		parts := k.names(5)
		p := pairing{parts[1], match.PlayerID(parts[2]), match.PlayerID(parts[3])}
		if erasing.hide(p.player, k.game()) || erasing.hideChat(in, k.game()) {
			continue
		}
		if erasing.hide(p.opponent, k.game()) {
			p.opponent = ""
		}
		r := records[p]
		switch parts[4] {
		case won:
			r.Won++
		case drawn:
			r.Drawn++
		default:
			r.Lost++
		}
		records[p] = r
	}
	var all []Tally
	for p, r := range records {
		all = append(all, Tally{p.game, p.player, p.opponent, r})
	}
	slices.SortFunc(all, func(a, b Tally) int {
		return cmp.Or(cmp.Compare(a.Game, b.Game), cmp.Compare(a.Player, b.Player), cmp.Compare(a.Opponent, b.Opponent))
	})
	return all
}
