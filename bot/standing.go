package bot

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/rating"
	"mancalabot/render"
	"mancalabot/store"
)

const (
	// ratingPeriod sets how fast an idle player's rating grows uncertain. Each game
	// is rated by itself, when it ends.
	ratingPeriod = 7 * 24 * time.Hour

	maxRivals  = 5
	maxLeaders = 5
)

// rate updates both players' ratings for a game that has just ended.
func (r *request) rate(m match.Match) {
	game := m.Game.Ruleset().Name()
	var people [2]store.Person
	var before [2]rating.Rating
	for side, seat := range m.Seats {
		people[side] = r.tx.Person(seat.Player.ID)
		before[side] = r.ratingOf(people[side], game)
	}
	for side, p := range people {
		score := 0.5
		if winner, decided := m.Result.Winner(); decided {
			score = 0
			if int(winner) == side {
				score = 1
			}
		}
		if p.Ratings == nil {
			p.Ratings = map[string]store.Standing{}
		}
		player := m.Seats[side].Player
		p.Name = cmp.Or(player.Name, player.Handle)
		p.Ratings[game] = store.Standing{Rating: before[side].After(rating.Game{Opponent: before[1-side], Score: score}), At: r.now}
		r.tx.SavePerson(player.ID, p)
	}
}

func (r *request) ratingOf(p store.Person, game string) rating.Rating {
	s, ok := p.Ratings[game]
	if !ok {
		return rating.New()
	}
	return s.Idle(float64(r.now.Sub(s.At)) / float64(ratingPeriod))
}

// stats counts only this chat's games. A private chat sees all of its person's.
func (r *request) stats(args typed.Args) error {
	only, err := r.ruleset(args.Words)
	if err != nil {
		return err
	}
	tallies := r.tx.Tallies(r.ev.Chat)
	stats := render.Stats{Player: r.who}
	rivals := map[match.PlayerID]match.Record{}
	for _, game := range engine.Games() {
		records := map[match.PlayerID]match.Record{}
		for _, t := range tallies {
			if t.Game == game.Name() && (only.IsZero() || only.Name() == t.Game) {
				records[t.Player] = records[t.Player].Plus(t.Record)
				if t.Player == r.who.ID {
					rivals[t.Opponent] = rivals[t.Opponent].Plus(t.Record)
				}
			}
		}
		table := r.standings(records, game.Name())
		if i := slices.IndexFunc(table, func(s render.Standing) bool { return s.Player.ID == r.who.ID }); i >= 0 {
			stats.Own = append(stats.Own, render.Table{Game: game, Leaders: []render.Standing{table[i]}})
		}
		if len(table) > 0 && !r.ev.Private {
			slices.SortStableFunc(table, func(a, b render.Standing) int { return cmp.Compare(b.Rating.Value, a.Rating.Value) })
			stats.Tables = append(stats.Tables, render.Table{Game: game, Leaders: table[:min(len(table), maxLeaders)]})
		}
	}
	if len(stats.Own)+len(stats.Tables) == 0 {
		return r.refuse("stats.none")
	}
	stats.Rivals = r.standings(rivals, "")
	slices.SortStableFunc(stats.Rivals, func(a, b render.Standing) int { return b.Record.Games() - a.Record.Games() })
	stats.Rivals = stats.Rivals[:min(len(stats.Rivals), maxRivals)]
	r.reply(chat.Message{Text: r.voice.Stats(stats)})
	return nil
}

func (r *request) standings(records map[match.PlayerID]match.Record, game string) []render.Standing {
	var all []render.Standing
	for _, id := range slices.Sorted(maps.Keys(records)) {
		p := r.tx.Person(id)
		who := match.Player{ID: id, Name: p.Name, Forgotten: id == ""}
		all = append(all, render.Standing{Player: who, Record: records[id], Rating: r.ratingOf(p, game)})
	}
	return all
}
