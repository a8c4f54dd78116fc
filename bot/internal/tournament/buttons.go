package tournament

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/boards"
	"mancalabot/bot/internal/contest"
	"mancalabot/bot/internal/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// verb's argument is an operation, a tournament's number, and what the operation takes: "cancel 3 yes".
const verb press.Verb = "tour"

// confirm is the argument that answers an operation's question.
const confirm = "yes"

func newData(label string, op operation, id match.TournamentID, arg string) chat.Button {
	return press.Button(label, verb, strings.TrimSpace(fmt.Sprintf("%s %d %s", op, id, arg)))
}

func (t tournament) button(v render.Voice, label render.Key, op operation, arg string) chat.Button {
	return newData(v.Label(label), op, t.ID, arg)
}

// does returns the button of an operation, under its own name.
func (t tournament) does(v render.Voice, op operation) chat.Button {
	return t.button(v, render.Key("tournament.button."+op), op, "")
}

func newButton(v render.Voice) chat.Button { return tournament{}.does(v, opNew) }

func button(r *action.Request, d press.Data) error {
	name, rest, _ := strings.Cut(d.Arg, " ")
	number, arg, _ := strings.Cut(rest, " ")
	id, err := strconv.ParseUint(number, 10, 63)
	switch op := operation(name); {
	case err != nil:
		return r.RefuseButton()
	case op == opFormat, op == opNew && arg == "":
		format, game, _ := strings.Cut(arg, " ")
		var draft engine.Ruleset
		if err := draft.UnmarshalText([]byte(game)); err != nil {
			return r.RefuseButton()
		}
		return offerSetUp(r, contest.Format(format), draft)
	case op == opNew:
		return createButton(r, arg)
	default:
		t, ok := decode(r.Tx.Tournament(match.TournamentID(id)))
		if !ok || !t.within(r) {
			return r.Refuse("tournament.foreign")
		}
		return perform(r, t, op, arg)
	}
}

// perform runs an operation on a tournament that the asker can reach.
func perform(r *action.Request, t tournament, op operation, arg string) error {
	switch op {
	case opShow:
		show(r, t)
		return nil
	case opJoin:
		return join(r, t)
	case opLeave:
		return leave(r, t, arg)
	case opStart:
		if arg == confirm {
			return startShorter(r, t)
		}
		return start(r, t)
	case opCancel:
		return askToCancel(r, t, arg == confirm)
	case opRemove:
		return removeButton(r, t, arg)
	case opExport:
		return export(r, t)
	case opPlace:
		return tellPlace(r, t)
	case opMore:
		r.Reply(t.menu(r.Voice))
		return nil
	case opSet:
		return setButton(r, t, arg)
	default:
		return r.RefuseButton()
	}
}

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
		formats = append(formats, newData(boards.Ticked(r.Voice.Label(formatKey(f)), f == chosen), opFormat, 0, fmt.Sprint(f, " ", draft)))
	}
	button := func(op operation) boards.RulesetButton {
		return func(label string, rules engine.Ruleset) chat.Button {
			return newData(label, op, 0, fmt.Sprint(chosen, " ", rules))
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

func createButton(r *action.Request, arg string) error {
	format, game, _ := strings.Cut(arg, " ")
	rules, err := engine.ParseRuleset(game)
	if err != nil || !slices.Contains(contest.Formats, contest.Format(format)) {
		return r.RefuseButton()
	}
	return create(r, setUp{rules: rules, format: contest.Format(format)})
}

// menu has what the table has no room for. Anyone may see it; each button checks who presses.
func (t tournament) menu(v render.Voice) chat.Message {
	m := chat.Message{Text: t.heading(v), Private: true}
	if !t.Contest.Started && !t.Over {
		option := func(label string, chosen bool, name string, n int) chat.Button {
			return newData(boards.Ticked(label, chosen), opSet, t.ID, fmt.Sprintf("%s=%d", name, n))
		}
		const quick = 2 // minutes
		clocks := []chat.Button{option(v.Label("tournament.button.minutes", render.Number("Minutes", quick)), t.Terms.PerMove == quick*time.Minute, "minutes", quick)}
		var sets, rounds []chat.Button
		for _, d := range []time.Duration{time.Hour, defaultClock, 3 * defaultClock} {
			clocks = append(clocks, option(v.Duration(d).String(), d == t.Terms.PerMove, "minutes", int(d.Minutes())))
		}
		for _, n := range []int{defaultSets, 3, 5} {
			sets = append(sets, option(v.Label("tournament.button.sets", render.Number("Sets", n)), n == t.Terms.Sets, "sets", n))
		}
		for _, n := range []int{3, 5, 7} {
			rounds = append(rounds, option(v.Label("tournament.button.rounds", render.Number("Rounds", n)), n == t.Contest.Planned, "rounds", n))
		}
		m.Text, m.Buttons = render.Join("\n", m.Text, v.Say("tournament.options")), [][]chat.Button{clocks}
		if !t.Rules.HasRounds() {
			m.Buttons = append(m.Buttons, sets)
		}
		if match.CanShuffle(t.Rules) {
			toggled := 1
			if t.Terms.Shuffle {
				toggled = 0
			}
			m.Buttons = append(m.Buttons, []chat.Button{option(v.Label("tournament.button.shuffle"), t.Terms.Shuffle, "shuffle", toggled)})
		}
		if t.Contest.Format == contest.Swiss {
			m.Buttons = append(m.Buttons, rounds)
		}
	} else {
		m.Buttons = [][]chat.Button{{t.does(v, opExport), t.does(v, opLeave)}}
	}
	m.Buttons = append(m.Buttons, []chat.Button{t.does(v, opRemove), t.does(v, opCancel).In(chat.Negative)})
	return m
}

func setButton(r *action.Request, t tournament, arg string) error {
	name, value, _ := strings.Cut(arg, "=")
	n, _ := strconv.Atoi(value) // anything else is out of range
	var s setUp
	switch perMove := time.Duration(n) * time.Minute; {
	case name == "minutes" && n < 1<<20 && press.FitsClock(perMove):
		s.terms.PerMove = perMove
	case name == "sets" && n >= 1 && n <= match.MaxSets:
		s.terms.Sets = n
	case name == "rounds" && n >= 1 && n <= contest.MaxRounds:
		s.rounds = n
	case name == "shuffle":
		t.Terms.Shuffle, s.terms.Shuffle = false, n == 1
	default:
		return r.RefuseButton()
	}
	return change(r, t, s)
}

// change sets the clock, the sets or the rounds of a tournament that has not started.
func change(r *action.Request, t tournament, s setUp) error {
	if err := mayManage(r, t); err != nil {
		return err
	}
	switch {
	case t.Contest.Started:
		return r.Refuse("tournament.started_already", t.number())
	case !s.rules.IsZero() || s.format != "":
		return r.Refuse("tournament.fixed")
	case s.terms.Hints:
		return r.Refuse("tournament.no_hints")
	case s.rounds != 0 && t.Contest.Format != contest.Swiss:
		return r.Refuse("tournament.rounds_are_fixed")
	}
	if err := r.CheckTerms(t.Rules, s.terms); err != nil {
		return err
	}
	t.Terms.PerMove, t.Terms.Sets = cmp.Or(s.terms.PerMove, t.Terms.PerMove), cmp.Or(s.terms.Sets, t.Terms.Sets)
	t.Terms.Shuffle, t.Contest.Planned = t.Terms.Shuffle || s.terms.Shuffle, cmp.Or(s.rounds, t.Contest.Planned)
	if t.needsAnswer(r) {
		r.Replace(t.menu(r.Voice))
	}
	return save(r.Tx, &t, store.Edit)
}

// tag names an entrant in a button. Their number would not do: it changes when somebody leaves before the start.
func tag(e store.Entrant) string {
	return "p" + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(e.Player.ID))), 36)
}

const (
	namesPerRow  = 3
	namesPerPage = namesPerRow * (boards.MaxRows - 1)
)

// removeButton removes the player whose tag is arg, or else lists the players from the one at arg on.
func removeButton(r *action.Request, t tournament, arg string) error {
	if err := mayManage(r, t); err != nil {
		return err
	}
	var names []chat.Button
	for i, e := range t.Entrants {
		switch {
		case e.Player.Forgotten || t.Contest.Players[i].Withdrawn:
		case tag(e) == arg:
			return remove(r, t, contest.Number(i))
		default:
			names = append(names, newData(r.Voice.Name(e.Player).String(), opRemove, t.ID, tag(e)))
		}
	}
	from, err := strconv.Atoi(cmp.Or(arg, "0"))
	if err != nil || from < 0 || from >= len(names) {
		return r.Refuse("tournament.nobody_to_remove")
	}
	to := min(from+namesPerPage, len(names))
	rows := boards.Rows(names[from:to], namesPerRow)
	if len(names) > namesPerPage {
		rows = append(rows, []chat.Button{t.button(r.Voice, "tournament.button.others", opRemove, strconv.Itoa(to%len(names)))})
	}
	r.Replace(chat.Message{Text: r.Voice.Say("tournament.whom"), Buttons: rows, Private: true})
	return nil
}
