package tournament

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/play"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

const (
	// defaultSets gives each player the first move once.
	defaultSets = 2
	// maxOrganised is how many unfinished tournaments one person may have. docs/operating.md states it.
	maxOrganised = 10
)

var defaultClock = match.Clock{PerMove: 24 * time.Hour}

// setUp is what an organiser asks for. A zero field is the default.
type setUp struct {
	rules  engine.Ruleset
	format contest.Format
	terms  match.Terms
	rounds int
	// rated is set if they have said so, which undoes "unrated".
	rated bool
	start typed.Start
}

// check refuses terms and rounds that t's game and format cannot have.
func (s setUp) check(r *action.Request, t Tournament) error {
	switch {
	case s.terms.Hints:
		return r.Refuse("tournament.no_hints")
	case s.terms.Order != "":
		return r.Refuse("tournament.own_terms")
	case s.rounds != 0 && t.Contest.Format != contest.Swiss:
		return r.Refuse("tournament.rounds_are_fixed")
	}
	return r.CheckTerms(t.Rules, s.terms)
}

func create(r *action.Request, s setUp) (err error) {
	if err := mayCreate(r); err != nil {
		return err
	}
	t := Tournament{Host: r.Event.Chat, Organiser: r.Who}
	t.State = State{Rules: cmp.Or(s.rules, engine.Games()[0]), Terms: s.terms, Language: r.Who.Language, NoThreads: r.Event.NoThreads}
	t.Contest = contest.Tournament{Format: cmp.Or(s.format, contest.Formats[0]), Planned: s.rounds}
	if err := s.check(r, t); err != nil {
		return err
	}
	last, _ := hostedIn(r.Tx, t.Host)
	if t.Schedule, err = (Schedule{Zone: last.Schedule.Zone}).with(r, s.start); err != nil {
		return err
	}
	t.Terms.Clock, t.Terms.Sets = cmp.Or(t.Terms.Clock, defaultClock), cmp.Or(t.Terms.Sets, defaultSets)
	table := store.Board{Chat: r.Event.Chat, Thread: r.Event.Thread}
	if _, live := r.Tx.SubjectAt(table.Chat, r.Event.Message); r.Pressed() && !r.Can.ReplyPrivately && !live {
		// The picker, which everyone can see, becomes the table.
		table.Message = r.Event.Message
	}
	open(r.Tx, t, table)
	return nil
}

// open stores a new tournament, and shows its table for signing up.
func open(tx *play.Tx, t Tournament, table store.Board) {
	t.Code = tx.NewCode()
	t = Save(tx, t)
	tx.SaveBoards(t.Subject(), []store.Board{table})
	tx.Show(table.Chat, t.Subject(), store.Edit)
	t.setJobs(tx)
}

func mayCreate(r *action.Request) error {
	if !r.Can.PostUnasked {
		return r.Refuse("tournament.guest")
	}
	if t, ok := hostedIn(r.Tx, r.Event.Chat); ok && !t.Over {
		return r.Refuse("tournament.one_a_chat", t.number())
	}
	if organising(r.Tx, r.Who.ID) >= maxOrganised {
		return r.Refuse("tournament.too_many", render.Number("Limit", maxOrganised))
	}
	return nil
}

func mayChangeTerms(r *action.Request, t Tournament) error {
	if err := mayManage(r, t); err != nil || !t.Contest.Started {
		return err
	}
	return r.Refuse("tournament.only_clock", t.number())
}

// change sets a tournament's terms. Once it has started, those are only the clock of later rounds, and whether it is weekly.
func change(r *action.Request, t Tournament, s setUp) (err error) {
	check := mayManage
	if s.terms != (match.Terms{Clock: s.terms.Clock}) || s.rounds != 0 || s.rated || s.start.NamesMoment() || s.start.Repeat == typed.ByHand {
		check = mayChangeTerms
	}
	if err := check(r, t); err != nil {
		return err
	}
	if !s.rules.IsZero() || s.format != "" {
		return r.Refuse("tournament.fixed")
	}
	if err := s.check(r, t); err != nil {
		return err
	}
	if t.Schedule, err = t.Schedule.with(r, s.start); err != nil {
		return err
	}
	if t.Contest.Started && s.terms.Timed() && s.terms.Clock != t.Terms.Clock {
		if !t.hasLaterRounds() {
			return r.Refuse("tournament.last_round")
		}
		t.note(r, Act{Kind: actClock, Clock: s.terms.Clock})
	}
	t.Terms = t.Terms.WithTerms(match.Terms{Unrated: s.rated}, false).WithTerms(s.terms, true)
	t.Contest.Planned = cmp.Or(s.rounds, t.Contest.Planned)
	menu := t.termsMenu(r.Voice)
	if s.start.Given() {
		menu = t.menu(r.Voice, r.Now)
	}
	saveTerms(r, t, menu, s.start.Given() || t.Contest.Started)
	return nil
}

func (t Tournament) hasLaterRounds() bool { return len(t.Contest.Rounds) < t.Contest.Planned }

// saveTerms answers with a menu. Where a typed command gets no answer of its own, news brings the table down instead.
func saveTerms(r *action.Request, t Tournament, menu chat.Message, news bool) {
	how := store.Edit
	if t.needsAnswer(r) {
		r.Replace(menu)
	} else if news {
		how = store.Post
	}
	t.setJobs(r.Tx)
	saveAndShow(r.Tx, t, how)
}

func readSetUp(r *action.Request, args typed.Args, start typed.Start) (s setUp, err error) {
	s.start = start
	_, s.rated = args.TakeAny("input.rated")
	if _, s.format, err = typed.Choose(args, formatNamed); err != nil {
		return s, err
	}
	// "Kalah 6 round robin" has no number of rounds.
	args, _ = args.Without(slices.Collect(maps.Keys(formatNames()))...)
	if args, s.rounds, err = readRounds(r, args); err != nil {
		return s, err
	}
	if args, s.terms, err = r.ReadTimedTerms(args); err != nil {
		if _, refused := action.Reason(err); refused && start.Time == "" && start.Given() {
			// The number that is no clock was probably meant for the time of day.
			err = r.Refuse("tournament.when.needs_time")
		}
		return s, err
	}
	args, _ = args.TakeAny(opNew.keywords(), opSet.keywords(), "tournament.typed.clock")
	unknown := render.Key("tournament.usage")
	if start.Given() {
		args, _ = args.TakeAny(opStart.keywords())
	}
	if start.Time != "" && start.Zone == nil {
		unknown = "tournament.when.unknown_zone"
	}
	s.rules, err = r.RulesetOr(args.Words, func(word string) error { return r.Refuse(unknown, render.Quoted("Word", word)) })
	return s, err
}

// readRounds takes the number of rounds out of the arguments. It is zero if there is none. Beside a
// game that has rounds of its own, "one round" is the name of a house rule, and "1 round" may be either.
func readRounds(r *action.Request, args typed.Args) (rest typed.Args, rounds int, err error) {
	const inDigits, inWords = "1 round", "one round"
	game, _ := typed.NamedRuleset(args.Words)
	others, inDoubt := args.Without(inDigits)
	if rules, _ := typed.NamedRuleset(others.Words); inDoubt && !rules.IsZero() && rules.HasRounds() {
		why := r.Voice.Say("refuse.one_round", render.Word("Game", r.Voice.Title(game.Base())))
		return args, 0, r.Ask(why, "refuse.which_meant", "refuse.send_round",
			action.Reading{Label: r.Voice.Label("button.one_round_games"), Drop: []string{inDigits}, Add: inWords},
			action.Reading{Label: r.Voice.Label("button.one_round_tournament"), Drop: []string{inDigits}, Add: "1 rounds"})
	}
	rest, rounds, counted, err := args.Count("rounds", "input.rounds")
	if others, spelt := rest.Without(inWords); spelt && !counted && (game.IsZero() || !game.Base().HasRounds()) {
		return others, 1, nil
	}
	if err == nil && counted && (rounds < 1 || rounds > contest.MaxRounds) {
		err = r.Refuse("tournament.bad_rounds", render.Number("Limit", contest.MaxRounds))
	}
	return rest, rounds, err
}
