package store

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

const (
	won   = "won"
	drawn = "drawn"
	lost  = "lost"
)

// resultRows lists a rated game under each player, in the chat where they played
// it and in their private chat, whose standings cover all their games.
func (g Game) resultRows(add func(kv.Key)) {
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
		places := []chat.ID{PrivateChat(who)}
		for _, b := range g.Boards {
			if b.belongsTo(who) && !slices.Contains(places, b.Chat) {
				places = append(places, b.Chat)
			}
		}
		for _, in := range places {
			add(kv.Named(in).Name(g.Game.Ruleset().Name()).Name(string(who.ID)).
				Name(string(g.Player(side.Other()).ID)).Name(outcome))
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

// Tallies counts the rated games of some chats from the index, without reading any. A game
// that was played in more than one of them counts once.
func (tx *Tx) Tallies(chats ...chat.ID) (all []Tally) {
	type pairing struct {
		game             string
		player, opponent match.PlayerID
	}
	// seat tells a game's two players apart by the order of their ids.
	type seat struct {
		game  match.ID
		first bool
	}
	places, counted, hidden := map[pairing]int{}, map[seat]bool{}, tx.erasures()
	for _, in := range slices.Compact(slices.Sorted(slices.Values(chats))) {
		for k := range tx.kv.Scan(byResult, kv.Named(in)) {
			parts := k.Names(5)
			p := pairing{parts[1], match.PlayerID(parts[2]), match.PlayerID(parts[3])}
			s := seat{gameOf(k), p.player < p.opponent}
			if counted[s] || hidden.hide(p.player, s.game) || hidden.hideChat(in, s.game) {
				continue
			}
			counted[s] = true
			if hidden.hide(p.opponent, s.game) {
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

// MetAsStrangers reports whether a tally of some chats is against a stranger. It goes by one of its games.
func (tx *Tx) MetAsStrangers(chats []chat.ID, t Tally) bool {
	for _, in := range chats {
		for k := range tx.kv.Scan(byResult, kv.Named(in).Name(t.Game).Name(string(t.Player)).Name(string(t.Opponent))) {
			g, ok := tx.Game(gameOf(k))
			return !ok || g.FromSeek
		}
	}
	return false
}
