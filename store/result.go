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
		places := []chat.ID{directChat(who)}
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
	all := tx.TalliesAcross([]chat.ID{in})
	slices.SortFunc(all, func(a, b Tally) int {
		return cmp.Or(cmp.Compare(a.Game, b.Game), cmp.Compare(a.Player, b.Player), cmp.Compare(a.Opponent, b.Opponent))
	})
	return all
}

// TalliesAcross is [Tx.Tallies] for several chats together, in no order. A game that was
// played in more than one of them counts once.
func (tx *Tx) TalliesAcross(chats []chat.ID) (all []Tally) {
	type pairing struct {
		game             string
		player, opponent match.PlayerID
	}
	// seat tells a game's two players apart by the order of their ids.
	type seat struct {
		game  match.ID
		first bool
	}
	places, counted, erasing := map[pairing]int{}, map[seat]bool{}, tx.erasures()
	for _, in := range slices.Compact(slices.Sorted(slices.Values(chats))) {
		for k := range tx.scan(byResult, named(in)) {
			parts := k.names(5)
			p := pairing{parts[1], match.PlayerID(parts[2]), match.PlayerID(parts[3])}
			s := seat{k.game(), p.player < p.opponent}
			if counted[s] || erasing.hide(p.player, s.game) || erasing.hideChat(in, s.game) {
				continue
			}
			counted[s] = true
			if erasing.hide(p.opponent, s.game) {
				p.opponent = ""
			}
			i, known := places[p]
			if !known {
				i, places[p] = len(all), len(all)
				all = append(all, Tally{Game: p.game, Player: p.player, Opponent: p.opponent})
			}
			all[i].count(parts[4])
		}
	}
	return all
}

func (t *Tally) count(outcome string) {
	switch outcome {
	case won:
		t.Won++
	case drawn:
		t.Drawn++
	default:
		t.Lost++
	}
}
