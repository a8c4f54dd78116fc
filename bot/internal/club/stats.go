package club

import (
	"cmp"
	"maps"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

const (
	maxRivals  = 5
	maxLeaders = 5
)

// statsCommand counts only this chat's games. A private chat sees all of its person's.
func statsCommand(r *action.Request, args typed.Args) error {
	only, err := r.Ruleset(args.Words)
	if err != nil {
		return err
	}
	tallies := r.Tx.Tallies(r.Event.Chat)
	stats := render.Stats{Player: r.Who}
	rivals := map[match.PlayerID]match.Record{}
	for _, game := range engine.Games() {
		records := map[match.PlayerID]match.Record{}
		for _, t := range tallies {
			if t.Game == game.Name() && (only.IsZero() || only.Name() == t.Game) {
				records[t.Player] = records[t.Player].Plus(t.Record)
				if t.Player == r.Who.ID {
					rivals[t.Opponent] = rivals[t.Opponent].Plus(t.Record)
				}
			}
		}
		table := standings(r, records, game.Name())
		if i := slices.IndexFunc(table, func(s render.Standing) bool { return s.Player.ID == r.Who.ID }); i >= 0 {
			stats.Own = append(stats.Own, render.Table{Game: game, Leaders: []render.Standing{table[i]}})
		}
		if len(table) > 0 && !r.InOwnChat() {
			slices.SortStableFunc(table, func(a, b render.Standing) int { return cmp.Compare(b.Rating.Value, a.Rating.Value) })
			stats.Tables = append(stats.Tables, render.Table{Game: game, Leaders: table[:min(len(table), maxLeaders)]})
		}
	}
	if len(stats.Own)+len(stats.Tables) == 0 {
		return r.Refuse("stats.none")
	}
	stats.Rivals = standings(r, rivals, "")
	slices.SortStableFunc(stats.Rivals, func(a, b render.Standing) int { return b.Record.Games() - a.Record.Games() })
	stats.Rivals = stats.Rivals[:min(len(stats.Rivals), maxRivals)]
	r.Reply(chat.Message{Text: r.Voice.Stats(stats)})
	return nil
}

func standings(r *action.Request, records map[match.PlayerID]match.Record, game string) []render.Standing {
	var all []render.Standing
	for _, id := range slices.Sorted(maps.Keys(records)) {
		p := r.Tx.Person(id)
		who := match.Player{ID: id, Name: p.Name, Forgotten: id == ""}
		all = append(all, render.Standing{Player: who, Record: records[id], Rating: ratingOf(p, game, r.Now)})
	}
	return all
}
