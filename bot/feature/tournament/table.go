package tournament

import (
	"cmp"
	"context"
	"slices"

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
	listRoom     = 520
	maxPairings  = 8
	maxStandings = 16
	maxNames     = 40
)

// readTable is the [action.Reader] of tournaments.
func readTable(_ *boards.Renderer, tx *store.Tx, show store.Show) (outbox.View, bool) {
	t, ok := loadSubject(tx, show.Subject)
	tables := tx.Boards(show.Subject)
	i := slices.IndexFunc(tables, func(b store.Board) bool { return b.Chat == show.Chat })
	if !ok || i < 0 {
		return t.reminder(tx, show.Chat)
	}
	v := render.VoiceFor(cmp.Or(tx.Chat(show.Chat).Language, t.Language))
	at := t.audienceIn(tx, show.Chat)
	if show.Delivery == store.Call {
		at.called = t.unreminded(tx)
	}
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
	var m chat.Message
	switch {
	case t.Cancelled:
		m = t.cancelledTable(v)
	case t.Over:
		m = t.finalTable(v)
	case len(t.Contest.Rounds) == 0:
		m = t.signUpTable(v, at)
	default:
		m = t.roundTable(v, at)
	}
	m.Text = render.Clip(m.Text, chat.MaxText)
	return m
}

func (t Tournament) signUpTable(v render.Voice, at audience) chat.Message {
	next := opStart
	if t.isPaused() {
		next = opResume
	}
	return chat.Message{
		Text: render.Join("\n\n", render.Join("\n", t.heading(v), t.whereToPlay(v), t.terms(v)),
			render.Join("\n", t.entrants(v, at), t.pauseNotice(v), t.howItStarts(v)), t.howToJoin(v, at.chat), t.latestActs(v)),
		Buttons: [][]chat.Button{{t.namedButton(v, opJoin).In(chat.Positive), t.namedButton(v, opLeave), t.namedButton(v, next), t.namedButton(v, opMore)}},
	}
}

func (t Tournament) roundTable(v render.Voice, at audience) chat.Message {
	heading := t.heading(v)
	round := v.Say("tournament.round", render.Number("Round", len(t.Contest.Rounds)), render.Number("Of", t.Contest.Planned))
	row := []chat.Button{t.namedButton(v, opPlace), t.namedButton(v, opMore)}
	if t.isPaused() {
		row = slices.Insert(row, 1, t.namedButton(v, opResume))
	}
	if t.Contest.TakesPlayers() {
		row = slices.Insert(row, 0, t.namedButton(v, opJoin).In(chat.Positive))
		heading = render.Join("\n", heading, t.whereToPlay(v))
	}
	var standings chat.Text
	// A knockout's pairings say all, and before any result there is no order.
	if t.Contest.Format != contest.Knockout && len(t.Contest.Rounds) > 1 {
		standings = t.standings(v)
	}
	return chat.Message{
		Text:    render.Join("\n\n", render.Join("\n", heading, t.pauseNotice(v)), render.Join("\n", round, t.pairings(v, at)), standings, t.latestActs(v)),
		Buttons: [][]chat.Button{row},
	}
}

func (t Tournament) finalTable(v render.Voice) chat.Message {
	// A weekly tournament is followed by the next one's table.
	next := clubButton(v, opNew)
	if t.Schedule.Weekly {
		next = clubButton(v, opSeason)
	}
	return chat.Message{
		Text:    render.Join("\n\n", render.Join("\n", t.heading(v), t.endedEarly(v), v.Say("tournament.finished")), t.standings(v), t.latestActs(v)),
		Buttons: [][]chat.Button{{t.namedButton(v, opPlace), t.namedButton(v, opExport)}, {next, t.namedButton(v, opMore)}},
	}
}

func (t Tournament) cancelledTable(v render.Voice) chat.Message {
	row := []chat.Button{clubButton(v, opNew)}
	if len(t.Contest.Rounds) > 0 {
		row = append(row, t.namedButton(v, opExport))
	}
	why := v.Say("tournament.cancelled", t.number())
	if t.Schedule.hasLapsed() {
		why = v.Say("tournament.when.lapsed", render.Number("Limit", maxEmptyWeeks))
	}
	return chat.Message{Text: render.Join("\n\n", render.Join("\n", t.heading(v), why), t.latestActs(v)), Buttons: [][]chat.Button{append(row, t.namedButton(v, opMore))}}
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
	forfeits := v.Say("tournament.forfeits")
	if t.Contest.Format == contest.Knockout {
		forfeits = v.Say("tournament.knockout_forfeits")
	}
	return render.Join("\n", rounds, v.Terms(t.Terms), forfeits)
}

func (t Tournament) entrants(v render.Voice, at audience) chat.Text {
	if len(t.Entrants) == 0 {
		return v.Say("tournament.nobody_yet")
	}
	var names []chat.Text
	for _, e := range t.Entrants {
		names = append(names, v.Name(e.Player))
	}
	return render.Join("\n", v.Say("tournament.entrants", render.Count(len(names)), render.With("Names", list(v, ", ", names, maxNames))), mentions(v, at.called))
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
			done = append(done, render.Join(" ", t.stake(v, i), t.result(v, p), remark(v, p)))
		default:
			players := v.Say("tournament.playing", render.With("First", t.name(v, a)), render.With("Second", t.name(v, b)))
			playing = append(playing, render.Join(" ", t.stake(v, i), players, at.threads[i]))
		}
	}
	return list(v, "\n", append(playing, done...), maxPairings)
}

// stake names the pairings of a knockout's last round, where it has two.
func (t Tournament) stake(v render.Voice, pairing int) chat.Text {
	switch {
	case len(t.Contest.Current()) < 2 || !t.Contest.ForThirdPlace(len(t.Contest.Rounds)-1, 1):
		return nil
	case pairing == 0:
		return v.Say("tournament.final")
	default:
		return v.Say("tournament.third_place")
	}
}

// result gives the points of a finished pairing that is no bye.
func (t Tournament) result(v render.Voice, p contest.Pairing) chat.Text {
	return v.Say("tournament.result", render.With("First", t.name(v, p.Players[0])), render.With("Second", t.name(v, p.Players[1])),
		render.Word("FirstScore", render.Points(p.Halves[0])), render.Word("SecondScore", render.Points(p.Halves[1])))
}

// remark says why a result is not that of the board, if it is not.
func remark(v render.Voice, p contest.Pairing) chat.Text {
	switch {
	case p.Corrected:
		return v.Say("tournament.corrected")
	case p.Missed:
		return v.Say("tournament.on_time")
	}
	return nil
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
	return render.Join(sep, append(items[:shown:shown], v.Say("tournament.and_more", render.Count(len(items)-shown)))...)
}

// audience is the chat that a table is drawn for.
type audience struct {
	chat chat.ID
	// threads are the links to pairings that are being played, by their place in the round.
	threads map[int]chat.Text
	// called are the entrants to mention.
	called []match.Player
}

// audienceIn reads only the games that a table has room for.
func (t Tournament) audienceIn(tx *store.Tx, in chat.ID) audience {
	at := audience{chat: in, threads: map[int]chat.Text{}}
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
