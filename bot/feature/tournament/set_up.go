package tournament

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"mancalabot/bot/core/action"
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
}

// check refuses terms and rounds that t's game and format cannot have.
func (s setUp) check(r *action.Request, t Tournament) error {
	switch {
	case s.terms.Hints:
		return r.Refuse("tournament.no_hints")
	case s.terms.Unrated || s.terms.Order != "":
		return r.Refuse("tournament.own_terms")
	case s.rounds != 0 && t.Contest.Format != contest.Swiss:
		return r.Refuse("tournament.rounds_are_fixed")
	}
	return r.CheckTerms(t.Rules, s.terms)
}

func create(r *action.Request, s setUp) error {
	if err := mayCreate(r); err != nil {
		return err
	}
	t := Tournament{Host: r.Event.Chat, Code: r.Tx.NewCode(), Organiser: r.Who}
	t.State = State{Rules: cmp.Or(s.rules, engine.Games()[0]), Terms: s.terms, Language: r.Who.Language, NoThreads: r.Event.NoThreads}
	t.Contest = contest.Tournament{Format: cmp.Or(s.format, contest.Formats[0]), Planned: s.rounds}
	if err := s.check(r, t); err != nil {
		return err
	}
	t.Terms.Clock, t.Terms.Sets = cmp.Or(t.Terms.Clock, defaultClock), cmp.Or(t.Terms.Sets, defaultSets)
	t = Save(r.Tx, t)
	table := store.Board{Chat: r.Event.Chat, Thread: r.Event.Thread}
	if _, live := r.Tx.SubjectAt(table.Chat, r.Event.Message); r.Pressed() && !r.Can.ReplyPrivately && !live {
		// The picker, which everyone can see, becomes the table.
		table.Message = r.Event.Message
	}
	r.Tx.SaveBoards(t.Subject(), []store.Board{table})
	r.Tx.Show(table.Chat, t.Subject(), store.Edit)
	r.Tx.Schedule(t.job(checkJob), r.Now.Add(signUpLifetime))
	return nil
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

// change sets the clock, the sets or the rounds of a tournament that has not started.
func change(r *action.Request, t Tournament, s setUp) error {
	if err := mayManage(r, t); err != nil {
		return err
	}
	switch {
	case t.Contest.Started:
		return r.Refuse("tournament.started_already", t.number())
	case !s.rules.IsZero() || s.format != "":
		return r.Refuse("tournament.fixed")
	}
	if err := s.check(r, t); err != nil {
		return err
	}
	t.Terms, t.Contest.Planned = t.Terms.WithTerms(s.terms, true), cmp.Or(s.rounds, t.Contest.Planned)
	if t.needsAnswer(r) {
		r.Replace(t.menu(r.Voice))
	}
	saveAndShow(r.Tx, t, store.Edit)
	return nil
}

func readSetUp(r *action.Request, args typed.Args) (s setUp, err error) {
	if _, s.format, err = typed.Choose(args, formatNamed); err != nil {
		return s, err
	}
	// "Kalah 6 round robin" has no number of rounds.
	args, _ = args.Without(slices.Collect(maps.Keys(formatNames()))...)
	if args, s.rounds, err = readRounds(r, args); err != nil {
		return s, err
	}
	if args, s.terms, err = r.ReadTimedTerms(args); err != nil {
		return s, err
	}
	args, _ = args.TakeAny(opNew.keywords(), opSet.keywords())
	s.rules, err = r.RulesetOr(args.Words, func(word string) error { return r.Refuse("tournament.usage", render.Quoted("Word", word)) })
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
