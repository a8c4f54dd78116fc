package club

import (
	"cmp"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/core/action"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

const (
	maxLeaders = 5
	// maxIdle is how long after their last rated game a player stays among its leaders.
	maxIdle = 60 * 24 * time.Hour
)

// results are the rated games of a chat, or of its whole server. A private chat has all of its person's.
type results struct {
	chats   []chat.ID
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
	res := results{chats: chats, tallies: r.Tx.Tallies(chats...), people: map[match.PlayerID]store.Person{}, now: r.Now}
	for _, t := range res.tallies {
		if _, read := res.people[t.Player]; !read {
			res.people[t.Player] = r.Tx.Person(t.Player)
		}
	}
	return res
}

// showsStranger reports whether a tally's opponent is a stranger to the group, as after a seek of format 2.
func (res results) showsStranger(r *action.Request, t store.Tally) bool {
	_, playsHere := res.people[t.Opponent]
	return !r.InOwnChat() && !playsHere && r.Tx.MetAsStrangers(res.chats, t)
}

// byHandle completes a player of whom only a handle is known. A handle can pass
// to somebody else, so it goes to whoever played under it last.
func (res results) byHandle(named match.Player) match.Player {
	found, latest := named, time.Time{}
	for id, p := range res.people {
		for _, s := range p.Ratings {
			if s.At.After(latest) && named.Is(match.Player{Handle: p.Handle}) {
				found.ID, found.Name, latest = id, p.Name, s.At
			}
		}
	}
	return found
}

// nameAmong returns the first of words that is part of a player's name.
func (res results) nameAmong(words []string) (string, bool) {
	names := map[string]bool{}
	for _, p := range res.people {
		for _, part := range spelling.Words(p.Name) {
			names[part] = true
		}
	}
	_, unknown := typed.NamedRuleset(words)
	if i := slices.IndexFunc(unknown, func(word string) bool { return names[word] }); i >= 0 {
		return unknown[i], true
	}
	return "", false
}

// ranking lists everybody who has played a game here, best first. Provisional ratings come after the others, and idle players last.
func (res results) ranking(game engine.Ruleset) (all []standing) {
	records := map[match.PlayerID]match.Record{}
	for _, t := range res.tallies {
		if t.Game == game.Name() {
			records[t.Player] = records[t.Player].Plus(t.Record)
		}
	}
	for id, record := range records {
		p := res.people[id]
		all = append(all, standing{
			player: match.Player{ID: id, Name: p.Name}, game: game, record: record,
			rating: ratingOf(p, game.Name(), res.now), idle: res.now.Sub(p.Ratings[game.Name()].At) > maxIdle,
		})
	}
	class := func(s standing) int {
		return slices.Index([]bool{!s.idle && !s.rating.Provisional(), !s.idle, true}, true)
	}
	slices.SortFunc(all, func(a, b standing) int {
		return cmp.Or(class(a)-class(b), cmp.Compare(b.rating.Value, a.rating.Value), cmp.Compare(a.player.ID, b.player.ID))
	})
	for i := range all {
		all[i].place = i + 1
	}
	return all
}

// gamesOf returns all the games, or only that of a ruleset.
func gamesOf(only engine.Ruleset) []engine.Ruleset {
	if only.IsZero() {
		return engine.Games()
	}
	return []engine.Ruleset{only.Base()}
}
