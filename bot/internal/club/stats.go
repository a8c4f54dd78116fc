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
	who, err := statsSubject(r)
	if err != nil {
		return err
	}
	tallies := r.Tx.Tallies(r.Event.Chat)
	stats := render.Stats{Player: who}
	rivals := map[match.PlayerID]match.Record{}
	for _, game := range engine.Games() {
		records := map[match.PlayerID]match.Record{}
		for _, t := range tallies {
			if t.Game == game.Name() && (only.IsZero() || only.Name() == t.Game) {
				records[t.Player] = records[t.Player].Plus(t.Record)
				if t.Player == who.ID {
					rivals[t.Opponent] = rivals[t.Opponent].Plus(t.Record)
				}
			}
		}
		table := standings(r, records, game.Name())
		if i := slices.IndexFunc(table, func(s render.Standing) bool { return s.Player.ID == who.ID }); i >= 0 {
			stats.Own = append(stats.Own, render.Table{Game: game, Leaders: []render.Standing{table[i]}})
		}
		if len(table) > 0 && !r.InOwnChat() {
			slices.SortStableFunc(table, func(a, b render.Standing) int { return cmp.Compare(b.Rating.Value, a.Rating.Value) })
			stats.Tables = append(stats.Tables, render.Table{Game: game, Leaders: table[:min(len(table), maxLeaders)]})
		}
	}
	if who.ID != r.Who.ID && len(stats.Own) == 0 {
		return r.Refuse("stats.not_played", render.With("Player", r.Voice.Name(who)))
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

// statsSubject returns whoever is mentioned or replied to, or else the asker.
func statsSubject(r *action.Request) (match.Player, error) {
	named := slices.Clone(r.Event.Mentions)
	if to := r.Event.ReplyTo; len(named) == 0 && to != nil {
		named = append(named, to.From)
	}
	switch named = slices.DeleteFunc(named, func(u chat.User) bool { return u.Kind == chat.ThisBot }); {
	case len(named) == 0:
		return r.Who, nil
	case len(named) > 1:
		return match.Player{}, r.Refuse("stats.several")
	}
	who := action.Player(named[0])
	// A platform may give only a handle, which is looked for among those who have played here.
	for _, t := range r.Tx.Tallies(r.Event.Chat) {
		if who.ID != "" {
			break
		}
		if p := r.Tx.Person(t.Player); who.Means(match.Player{Handle: p.Handle}) {
			who.ID, who.Name = t.Player, p.Name
		}
	}
	if who.ID == "" {
		return who, r.Refuse("stats.not_played", render.With("Player", r.Voice.Name(who)))
	}
	return who, nil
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
