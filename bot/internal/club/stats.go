package club

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

const (
	maxRivals  = 5
	maxLeaders = 5
	// maxIdle is how long after their last rated game a player stays among its leaders.
	maxIdle = 60 * 24 * time.Hour
)

// results are the rated games of a chat, or of its whole server. A private chat has all of its person's.
type results struct {
	tallies []store.Tally
	// people are all who have a tally.
	people map[match.PlayerID]store.Person
	now    time.Time
}

func readResults(r *action.Request) results {
	chats := []chat.ID{r.Event.Chat}
	if r.Event.Server != "" {
		chats = append(chats, r.Tx.ChatsOf(r.Event.Server)...)
	}
	res := results{tallies: r.Tx.TalliesAcross(chats), people: map[match.PlayerID]store.Person{}, now: r.Now}
	for _, t := range res.tallies {
		if _, read := res.people[t.Player]; !read {
			res.people[t.Player] = r.Tx.Person(t.Player)
		}
	}
	return res
}

func statsCommand(r *action.Request, args typed.Args) error {
	only, err := r.Ruleset(args.Words)
	if err != nil {
		return err
	}
	res := readResults(r)
	who, err := statsSubject(r, res)
	if err != nil {
		return err
	}
	stats := render.Stats{Player: who, Server: r.Event.Server != ""}
	rivals, played := map[match.PlayerID]match.Record{}, false
	for _, game := range engine.Games() {
		if !only.IsZero() && only.Name() != game.Name() {
			continue
		}
		records := map[match.PlayerID]match.Record{}
		for _, t := range res.tallies {
			if t.Game == game.Name() {
				records[t.Player], played = records[t.Player].Plus(t.Record), true
				if t.Player == who.ID {
					rivals[t.Opponent] = rivals[t.Opponent].Plus(t.Record)
				}
			}
		}
		if record, ok := records[who.ID]; ok {
			stats.Own = append(stats.Own, render.Table{Game: game, Leaders: []render.Standing{res.standing(who.ID, record, game)}})
		}
		if leaders := res.leaders(records, game); len(leaders) > 0 && !r.InOwnChat() {
			stats.Tables = append(stats.Tables, render.Table{Game: game, Leaders: leaders})
		}
	}
	switch empty := len(stats.Own)+len(stats.Tables) == 0; {
	case who.ID != r.Who.ID && len(stats.Own) == 0:
		return r.Refuse("stats.not_played", render.With("Player", r.Voice.Name(who)))
	case empty && played:
		return r.Refuse("standing.all_idle")
	case empty:
		return r.Refuse("stats.none")
	}
	stats.Rivals = topRivals(r, rivals)
	r.Reply(chat.Message{Text: r.Voice.Stats(stats)})
	return nil
}

// statsSubject returns whoever is mentioned or replied to, or else the asker.
func statsSubject(r *action.Request, res results) (match.Player, error) {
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
	switch {
	case who.Means(r.Who):
		return r.Who, nil
	case r.InOwnChat():
		return who, r.Refuse("standing.only_own")
	case who.ID == "":
		who = res.byHandle(who)
	}
	if who.ID == "" {
		return who, r.Refuse("stats.not_played", render.With("Player", r.Voice.Name(who)))
	}
	return who, nil
}

// byHandle completes a player of whom only a handle is known. A handle can pass
// to somebody else, so it goes to whoever played under it last.
func (res results) byHandle(named match.Player) match.Player {
	found, latest := named, time.Time{}
	for id, p := range res.people {
		for _, s := range p.Ratings {
			if s.At.After(latest) && named.Means(match.Player{Handle: p.Handle}) {
				found.ID, found.Name, latest = id, p.Name, s.At
			}
		}
	}
	return found
}

func (res results) standing(id match.PlayerID, record match.Record, game engine.Ruleset) render.Standing {
	p := res.people[id]
	return render.Standing{Player: match.Player{ID: id, Name: p.Name}, Record: record, Rating: ratingOf(p, game.Name(), res.now)}
}

// leaders ranks those who have played a game lately, with provisional ratings after the others.
func (res results) leaders(records map[match.PlayerID]match.Record, game engine.Ruleset) []render.Standing {
	var all []render.Standing
	for id, record := range records {
		if res.now.Sub(res.people[id].Ratings[game.Name()].At) <= maxIdle {
			all = append(all, res.standing(id, record, game))
		}
	}
	slices.SortFunc(all, func(a, b render.Standing) int {
		switch {
		case a.Rating.Provisional() == b.Rating.Provisional():
			return cmp.Or(cmp.Compare(b.Rating.Value, a.Rating.Value), cmp.Compare(a.Player.ID, b.Player.ID))
		case a.Rating.Provisional():
			return 1
		}
		return -1
	})
	return all[:min(len(all), maxLeaders)]
}

// topRivals returns the opponents who have been met most often.
func topRivals(r *action.Request, records map[match.PlayerID]match.Record) []render.Standing {
	ids := slices.SortedFunc(maps.Keys(records), func(a, b match.PlayerID) int {
		return cmp.Or(records[b].Games()-records[a].Games(), cmp.Compare(a, b))
	})
	var rivals []render.Standing
	for _, id := range ids[:min(len(ids), maxRivals)] {
		who := match.Player{ID: id, Name: r.Tx.Person(id).Name, Forgotten: id == ""}
		rivals = append(rivals, render.Standing{Player: who, Record: records[id]})
	}
	return rivals
}
