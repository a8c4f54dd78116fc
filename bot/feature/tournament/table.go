package tournament

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/startlink"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// The room for a table's lists, in units of text, and the most lines of each.
const (
	listRoom     = 600
	maxPairings  = 8
	maxStandings = 16
	maxNames     = 40
)

// readTable is the [action.Reader] of tournaments.
func readTable(_ *boards.Renderer, tx *store.Tx, show store.Show) (outbox.View, bool) {
	t, ok := Load(tx, match.TournamentID(show.Subject.ID))
	tables := tx.Boards(show.Subject)
	i := slices.IndexFunc(tables, func(b store.Board) bool { return b.Chat == show.Chat })
	if !ok || i < 0 {
		return outbox.View{}, false
	}
	v := render.VoiceFor(cmp.Or(tx.Chat(show.Chat).Language, t.Language))
	at := t.audienceIn(tx, show.Chat)
	return outbox.View{
		Board: &tables[i], Optional: show.Chat != t.Host, Final: t.Over,
		Draw: func(context.Context) chat.Message { return t.table(v, at) },
		Stub: func() chat.Message { return chat.Message{Text: v.Say("tournament.moved_down", t.number())} },
	}, true
}

func (t Tournament) number() render.Arg { return render.Number("Number", int(t.ID)) }

func (t Tournament) heading(v render.Voice) chat.Text {
	return v.Say("tournament.heading", t.number(), render.Word("Format", v.Label(formatKey(t.Contest.Format))), render.Word("Game", v.Title(t.Rules)))
}

func (t Tournament) name(v render.Voice, who contest.Number) chat.Text {
	return v.Name(t.Entrants[who].Player)
}

// table is the tournament as a chat sees it.
func (t Tournament) table(v render.Voice, at audience) chat.Message {
	t.dropForgotten()
	heading := t.heading(v)
	switch {
	case t.Cancelled:
		row := []chat.Button{setUpButton(v)}
		if len(t.Contest.Rounds) > 0 {
			row = append(row, t.namedButton(v, opExport))
		}
		return chat.Message{Text: render.Join("\n", heading, v.Say("tournament.cancelled", t.number())), Buttons: [][]chat.Button{row}}
	case t.Over:
		return chat.Message{
			Text:    render.Join("\n\n", render.Join("\n", heading, t.endedEarly(v), v.Say("tournament.finished")), t.standings(v)),
			Buttons: [][]chat.Button{{t.namedButton(v, opPlace), t.namedButton(v, opExport)}, {setUpButton(v)}},
		}
	case len(t.Contest.Rounds) == 0:
		return chat.Message{
			Text:    render.Join("\n\n", render.Join("\n", heading, t.whereToPlay(v), t.terms(v)), t.entrants(v), t.howToJoin(v, at.chat)),
			Buttons: [][]chat.Button{{t.namedButton(v, opJoin).In(chat.Positive), t.namedButton(v, opLeave), t.namedButton(v, opStart), t.namedButton(v, opMore)}},
		}
	}
	round := v.Say("tournament.round", render.Number("Round", len(t.Contest.Rounds)), render.Number("Of", t.Contest.Planned))
	row := []chat.Button{t.namedButton(v, opPlace), t.namedButton(v, opMore)}
	if t.Contest.TakesPlayers() {
		row = slices.Insert(row, 0, t.namedButton(v, opJoin).In(chat.Positive))
		heading = render.Join("\n", heading, t.whereToPlay(v))
	}
	var standings chat.Text
	// A knockout's pairings say all, and before any result there is no order.
	if t.Contest.Format != contest.Knockout && len(t.Contest.Rounds) > 1 {
		standings = t.standings(v)
	}
	return chat.Message{Text: render.Join("\n\n", heading, render.Join("\n", round, t.pairings(v, at)), standings), Buttons: [][]chat.Button{row}}
}

// endedEarly says why a finished Swiss had fewer rounds than it promised, if it did.
func (t Tournament) endedEarly(v render.Voice) chat.Text {
	key, played := render.Key("tournament.all_have_met"), len(t.Contest.Rounds)
	switch {
	case played >= t.Contest.Planned:
		return nil
	case t.Contest.Remaining() < 2:
		key = "tournament.too_few_left"
	}
	return v.Say(key, render.Number("Round", played+1), render.Number("Of", t.Contest.Planned))
}

func (t Tournament) terms(v render.Voice) chat.Text {
	var rounds chat.Text
	if t.Contest.Planned > 0 {
		rounds = v.Say("tournament.planned", render.Count(t.Contest.Planned))
	}
	return render.Join("\n", rounds, v.Terms(t.Terms), v.Say("tournament.forfeits"))
}

func (t Tournament) entrants(v render.Voice) chat.Text {
	starter := v.Say("tournament.starter", render.With("Player", v.Name(t.Organiser)))
	if t.Organiser.Forgotten {
		starter = v.Say("tournament.admin_starts")
	}
	if len(t.Entrants) == 0 {
		return render.Join("\n", v.Say("tournament.nobody_yet"), starter)
	}
	var names []chat.Text
	for _, e := range t.Entrants {
		names = append(names, v.Name(e.Player))
	}
	return render.Join("\n", v.Say("tournament.entrants", render.Count(len(names)), render.With("Names", list(v, ", ", names, maxNames))), starter)
}

func (t Tournament) howToJoin(v render.Voice, in chat.ID) chat.Text {
	var link chat.Text
	if _, private := in.DirectWith(); !private && in.Platform().HasStartLinks() {
		link = v.Say("tournament.start_me", render.StartLink(startlink.Link{Kind: startlink.Alerts}.String()))
	}
	return render.Join("\n", link, v.Say("tournament.code", render.Word("Code", t.Code)))
}

// pairings lists those still being played first.
func (t Tournament) pairings(v render.Voice, at audience) chat.Text {
	var playing, done []chat.Text
	for i, p := range t.Contest.Current() {
		a, b := p.Players[0], p.Players[1]
		switch {
		case a == contest.Nobody && b == contest.Nobody:
		case a == contest.Nobody || b == contest.Nobody:
			key := render.Key("tournament.bye")
			if t.Contest.Format == contest.Swiss {
				key = "tournament.scoring_bye"
			}
			done = append(done, v.Say(key, render.With("Player", t.name(v, max(a, b)))))
		case p.Done:
			done = append(done, v.Say("tournament.result", render.With("First", t.name(v, a)), render.With("Second", t.name(v, b)),
				render.Word("FirstScore", render.Points(p.Halves[0])), render.Word("SecondScore", render.Points(p.Halves[1]))))
		default:
			players := v.Say("tournament.playing", render.With("First", t.name(v, a)), render.With("Second", t.name(v, b)))
			playing = append(playing, render.Join(" ", players, at.threads[i]))
		}
	}
	return list(v, "\n", append(playing, done...), maxPairings)
}

var medals = []string{"🥇", "🥈", "🥉"}

// places are the standings as players see them. Tie-breaks are shown only at the end, so until then equal scores share a place.
func (t Tournament) places() []contest.Standing {
	all := t.Contest.Standings()
	for i := 1; i < len(all) && !t.Over; i++ {
		if all[i].Halves == all[i-1].Halves {
			all[i].Place = all[i-1].Place
		}
	}
	return all
}

func (t Tournament) standings(v render.Voice) chat.Text {
	all := t.places()
	lines, tieBreaks := make([]chat.Text, len(all)), false
	// If all withdrew before any game, nobody has earned a medal.
	played := slices.ContainsFunc(slices.Concat(t.Contest.Rounds...), func(p contest.Pairing) bool { return len(p.Games) > 0 })
	for i, s := range all {
		place := render.Number("Place", s.Place)
		key := render.Key("tournament.standing")
		if t.Over && played && s.Place <= len(medals) {
			key, place = "tournament.medal", render.Word("Place", medals[s.Place-1])
		}
		parts := []chat.Text{v.Say(key, place, render.With("Player", t.name(v, s.Player)))}
		if t.Contest.Format != contest.Knockout {
			parts = append(parts, v.Say("tournament.points", render.Word("Points", render.Points(s.Halves))))
		}
		// Tie-breaks matter to a reader once they decide something.
		level := func(o contest.Standing) bool { return o.Halves == s.Halves && o.Place != s.Place }
		if slices.ContainsFunc(all, level) {
			parts, tieBreaks = append(parts, v.Say("tournament.tie_breaks", render.Word("Buchholz", render.Points(s.Buchholz)), render.Word("Berger", quarters(s.SonnebornBerger)))), true
		}
		switch p := t.Contest.Players[s.Player]; {
		case p.Removed:
			parts = append(parts, v.Say("tournament.was_removed"))
		case p.TimedOut():
			parts = append(parts, v.Say("tournament.missed"))
		case p.Withdrawn:
			parts = append(parts, v.Say("tournament.gone"))
		}
		lines[i] = render.Join(" ", parts...)
	}
	var legend chat.Text
	if tieBreaks {
		legend = v.Say("tournament.legend")
	}
	return render.Join("\n", list(v, "\n", lines, maxStandings), legend)
}

func quarters(n int) string {
	if n%2 == 0 {
		return render.Points(n / 2)
	}
	return strings.TrimPrefix(render.Points(n/4*2), "0") + [...]string{1: "¼", 3: "¾"}[n%4]
}

// list joins as many items as fit, and says how many are left out.
func list(v render.Voice, sep string, items []chat.Text, most int) chat.Text {
	shown, room := 0, listRoom
	for shown < min(most, len(items)) {
		if room -= chat.UTF16Len(items[shown].String() + sep); room < 0 {
			break
		}
		shown++
	}
	if shown == len(items) {
		return render.Join(sep, items...)
	}
	return render.Join(sep, append(items[:shown:shown], v.Say("games.more", render.Count(len(items)-shown)))...)
}

// audience is the chat that a table is drawn for.
type audience struct {
	chat chat.ID
	// threads are the links to pairings that are being played, by their place in the round.
	threads map[int]chat.Text
}

// audienceIn reads only the games that a table has room for.
func (t Tournament) audienceIn(tx *store.Tx, in chat.ID) audience {
	at := audience{in, map[int]chat.Text{}}
	if !in.Platform().HasThreadChats() {
		return at
	}
	for i, p := range t.Contest.Current() {
		if !p.Done && len(at.threads) < maxPairings {
			g, _ := tx.Game(t.Playing[i])
			at.threads[i] = boards.ThreadLink(g, in)
		}
	}
	return at
}

// whereToPlay tells somebody who may join in a Discord channel that games can come by DM.
func (t Tournament) whereToPlay(v render.Voice) chat.Text {
	if _, private := t.Host.DirectWith(); private || !t.Host.Platform().HasThreadChats() {
		return nil
	}
	if t.NoThreads {
		return v.Say("tournament.in_dms")
	}
	return v.Say("tournament.in_threads")
}
