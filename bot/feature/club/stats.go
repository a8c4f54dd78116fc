package club

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
)

const maxRivals = 5

func statsCommand(r *action.Request, args typed.Args) error {
	res := readResults(r)
	args, everybody := args.TakeAny("input.all")
	only, err := r.Ruleset(args.Words)
	if err != nil {
		if name, ok := res.nameAmong(args.Words); ok {
			return r.Refuse("stats.mention", render.Quoted("Word", name))
		}
		return err
	}
	if everybody && !r.InOwnChat() {
		return listEverybody(r, res, only, 1, r.Reply)
	}
	who, err := statsSubject(r, res)
	if err != nil {
		return err
	}
	s := stats{player: who, server: r.Event.Server != ""}
	rivals, listed := map[match.PlayerID]match.Record{}, 0
	for _, t := range res.tallies {
		if t.Player == who.ID && (only.IsZero() || t.Game == only.Name()) && !res.showsStranger(r, t) {
			rivals[t.Opponent] = rivals[t.Opponent].Plus(t.Record)
		}
	}
	for _, game := range gamesOf(only) {
		all := res.ranking(game)
		if i := slices.IndexFunc(all, func(s standing) bool { return s.player.ID == who.ID }); i >= 0 {
			s.own = append(s.own, all[i])
		}
		if r.InOwnChat() {
			continue
		}
		listed += len(all)
		if leaders := slices.DeleteFunc(all[:min(len(all), maxLeaders)], func(s standing) bool { return s.idle }); len(leaders) > 0 {
			s.leaders = append(s.leaders, leaders)
		}
	}
	var more [][]chat.Button
	if listed > len(slices.Concat(s.leaders...)) {
		more = [][]chat.Button{{everybodyButton(r.Voice.Label("stats.everybody"), only, 0)}}
	}
	if who.ID == r.Who.ID {
		s.ladders = ladders(r.Voice, r.Tx.Person(who.ID), only)
	}
	switch empty := len(s.own)+len(s.leaders)+len(s.ladders) == 0; {
	case who.ID != r.Who.ID && len(s.own) == 0:
		return r.Refuse("stats.not_played", render.With("Player", r.Voice.Name(who)))
	case empty && listed > 0:
		return action.Question(r.Voice.Say("standing.all_idle"), more...)
	case empty:
		return r.Refuse("stats.none")
	}
	s.rivals = topRivals(r, rivals)
	var note chat.Text
	if rules := only.HouseRules(); len(rules) > 0 {
		note = r.Voice.Say("stats.all_rules", render.Word("Game", r.Voice.Title(only.Base())), render.Word("Word", strings.Join(rules, " ")))
	}
	r.Reply(chat.Message{Text: render.Join("\n\n", note, s.text(r.Voice)), Buttons: more})
	return nil
}

// statsSubject returns whoever is mentioned or replied to, or else the asker.
func statsSubject(r *action.Request, res results) (match.Player, error) {
	named := r.Mentions()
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
	case who.Is(r.Who):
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

// topRivals returns the opponents who have been met most often.
func topRivals(r *action.Request, records map[match.PlayerID]match.Record) []standing {
	ids := slices.SortedFunc(maps.Keys(records), func(a, b match.PlayerID) int {
		return cmp.Or(records[b].Games()-records[a].Games(), cmp.Compare(a, b))
	})
	var rivals []standing
	for _, id := range ids[:min(len(ids), maxRivals)] {
		who := match.Player{ID: id, Name: r.Tx.Person(id).Name, Forgotten: id == ""}
		rivals = append(rivals, standing{player: who, record: records[id]})
	}
	return rivals
}
