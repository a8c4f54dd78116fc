package tournament

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// offerSetUp offers the formats, and the games or the house rules of a draft. A format's button only ticks it, on the same message.
func offerSetUp(r *action.Request, chosen contest.Format, draft engine.Ruleset) error {
	if err := mayCreate(r); err != nil {
		return err
	}
	send := r.Replace
	if !slices.Contains(contest.Formats, chosen) {
		send, chosen = r.Reply, contest.Formats[0]
	}
	var formats []chat.Button
	for _, f := range contest.Formats {
		formats = append(formats, operationButton(boards.Ticked(r.Voice.Label(formatKey(f)), f == chosen), opFormat, 0, fmt.Sprint(f, " ", draft)))
	}
	button := func(op operation) boards.RulesetButton {
		return func(label string, rules engine.Ruleset) chat.Button {
			return operationButton(label, op, 0, fmt.Sprint(chosen, " ", rules))
		}
	}
	games := boards.GamePicker{Voice: r.Voice, Draft: draft, Choose: button(opNew), Redraft: button(opFormat)}.Buttons()
	text := r.Voice.Say("tournament.set_up")
	if !draft.IsZero() {
		text = render.Join("\n\n", text, r.Voice.PickerPage(draft))
	}
	send(chat.Message{Text: text, Buttons: append([][]chat.Button{formats}, games...), Private: true})
	return nil
}

// pickerButton takes a format and a game, or nothing to open the picker.
func pickerButton(r *action.Request, op operation, arg string) error {
	format, game, _ := strings.Cut(arg, " ")
	s := setUp{format: contest.Format(format)}
	switch err := s.rules.UnmarshalText([]byte(game)); {
	case err != nil:
		return r.RefuseButton()
	case op == opFormat || arg == "":
		return offerSetUp(r, s.format, s.rules)
	case s.rules.IsZero() || !slices.Contains(contest.Formats, s.format):
		return r.RefuseButton()
	}
	return create(r, s)
}

// menu has what the table has no room for. Anyone may see it; each button checks who presses.
func (t Tournament) menu(v render.Voice, now time.Time) chat.Message {
	m := chat.Message{Text: t.heading(v), Private: true}
	var all []chat.Button
	add := func(when bool, b chat.Button) {
		if when {
			all = append(all, b)
		}
	}
	waiting, running := !t.Contest.Started && !t.Over, t.Contest.Started && !t.Over
	if waiting {
		m.Text = render.Join("\n", m.Text, t.howItStarts(v))
	}
	weekly := operationButton(boards.Ticked(v.Label("tournament.button.weekly"), t.Schedule.Weekly), opSet, t.ID, toggle("weekly", t.Schedule.Weekly))
	add(running, t.namedButton(v, opExport))
	add(running, t.namedButton(v, opLeave))
	add(waiting, t.button(v, opSet.label(), opTerms, ""))
	add(waiting, t.namedButton(v, opWhen))
	add(!t.Over && t.Schedule.isSet(), weekly)
	add(!t.Over && t.isPaused(), t.namedButton(v, opResume))
	add(!t.isPaused() && (running || t.awaitsStart()), t.namedButton(v, opPause))
	add(running && t.hasLaterRounds(), t.button(v, "tournament.button.clock", opTerms, ""))
	add(t.Contest.Started && t.takesCorrections(now), t.namedButton(v, opCorrect))
	add(!t.Over, t.namedButton(v, opRemove))
	add(!t.Over, t.namedButton(v, opCancel).In(chat.Negative))
	m.Buttons = append(boards.Rows(all, 2), []chat.Button{clubButton(v, opList), clubButton(v, opSeason)})
	return m
}

// toggle is the argument of [opSet] that turns a term the other way.
func toggle(name string, on bool) string {
	if on {
		return name + "=0"
	}
	return name + "=1"
}

var offeredClocks = []match.Clock{
	{PerMove: 2 * time.Minute}, {PerMove: time.Hour}, defaultClock, {PerMove: 72 * time.Hour},
	{Bank: 15 * time.Minute, Increment: 5 * time.Second}, {Bank: 72 * time.Hour, Increment: 24 * time.Hour},
}

// termsMenu has the terms that can be set, with their values ticked.
func (t Tournament) termsMenu(v render.Voice) chat.Message {
	option := func(label string, chosen bool, name string, n int) chat.Button {
		return operationButton(boards.Ticked(label, chosen), opSet, t.ID, fmt.Sprintf("%s=%d", name, n))
	}
	var clocks, sets, rounds []chat.Button
	for _, c := range offeredClocks {
		clocks = append(clocks, operationButton(boards.Ticked(v.ClockLabel(c), c == t.Terms.Clock), opSet, t.ID, "clock="+press.WriteClock(c)))
	}
	for _, n := range []int{defaultSets, 3, 5} {
		sets = append(sets, option(v.Label("sets.count", render.Number("Sets", n)), n == t.Terms.Sets, "sets", n))
	}
	for _, n := range []int{3, 5, 7} {
		rounds = append(rounds, option(v.Label("tournament.button.rounds", render.Number("Rounds", n)), n == t.Contest.Planned, "rounds", n))
	}
	rows, key := boards.Rows(clocks, 3), render.Key("tournament.later_clock")
	var last []chat.Button
	if !t.Contest.Started {
		key = "tournament.options"
		if !t.Rules.HasRounds() {
			rows = append(rows, sets)
		}
		if t.Contest.Format == contest.Swiss {
			rows = append(rows, rounds)
		}
		if match.CanShuffle(t.Rules) {
			last = append(last, operationButton(boards.Ticked(v.Label("tournament.button.shuffle"), t.Terms.Shuffle), opSet, t.ID, toggle("shuffle", t.Terms.Shuffle)))
		}
		last = append(last, operationButton(boards.Ticked(v.Label("tournament.button.unrated"), t.Terms.Unrated), opSet, t.ID, toggle("unrated", t.Terms.Unrated)))
	}
	text := render.Join("\n", t.heading(v), render.Join(" ", v.Say(key), v.Say("tournament.banks")))
	return chat.Message{Text: text, Buttons: append(rows, append(last, t.backButton(v))), Private: true}
}

func setButton(r *action.Request, t Tournament, arg string) error {
	name, value, _ := strings.Cut(arg, "=")
	n, _ := strconv.Atoi(value) // anything else is out of range
	var s setUp
	if name == "minutes" {
		name, value = "clock", value+"m"
	}
	switch clock, playable := press.ParseClock(value); {
	case name == "clock" && playable:
		s.terms.Clock = clock
	case name == "sets" && n >= 1 && n <= match.MaxSets:
		s.terms.Sets = n
	case name == "rounds" && n >= 1 && n <= contest.MaxRounds:
		s.rounds = n
	case name == "shuffle":
		if err := mayChangeTerms(r, t); err != nil {
			return err
		}
		t.Terms.Shuffle, s.terms.Shuffle = false, n == 1
	case name == "unrated":
		s.terms.Unrated, s.rated = n == 1, n != 1
	case name == "weekly" && n == 1:
		s.start.Repeat = typed.Weekly
	case name == "weekly":
		s.start.Repeat = typed.Once
	case name == "by_hand":
		s.start.Repeat = typed.ByHand
	default:
		return r.RefuseButton()
	}
	return change(r, t, s)
}
