package study

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/press"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/notation"
	"mancalabot/render"
)

// recordChoice is a number alone on the first line, which picks one of the records below it.
var recordChoice = regexp.MustCompile(`^#?(\d{1,9}) *\r?\n`)

// readRecord reads a record in any spelling, one of several, a game's name, or a position that fits only
// one game. The note, if any, is for the reader.
func readRecord(r *action.Request, args typed.Args) (g engine.Game, note chat.Text, err error) {
	text, choice := args.Raw, 1
	if found := recordChoice.FindStringSubmatch(text); found != nil {
		choice, _ = strconv.Atoi(found[1])
		text = text[len(found[0]):]
	}
	if len(text) < len(args.Raw) || strings.ContainsAny(text, "[{") {
		// The record's number is no game's, and tags and comments may hold anything.
		r.ReadAsText()
	}
	text = strings.Trim(text, "` ")

	var entries []notation.Entry
	for entry, err := range notation.Scan(strings.NewReader(text)) {
		if err != nil {
			return g, nil, err
		}
		entries = append(entries, entry)
	}
	switch {
	case len(entries) == 0:
		return g, nil, r.Refuse("record.empty")
	case choice < 1 || choice > len(entries):
		return g, nil, r.Refuse("record.no_such", render.Number("Number", choice), render.Number("Of", len(entries)))
	case len(entries) > 1:
		if record, ok := wrappedRecord(text); ok {
			return record.Game, r.Voice.RecordNotes(record), askSeedsOrMove(r, record)
		}
		note = r.Voice.Say("record.which",
			render.Number("Number", choice), render.Number("Of", len(entries)), render.Number("Next", choice%len(entries)+1))
	}

	record, err := entries[choice-1].Read()
	bad, failed := errors.AsType[*notation.Error](err)
	if !failed {
		return record.Game, render.Join("\n", r.Voice.RecordNotes(record), note), askSeedsOrMove(r, record)
	}
	rules, rest := typed.NamedRuleset(args.Words)
	// Beside a game's name "a" is passed over, so it must not be a move.
	noMoves := bad.Problem == notation.UnknownGame || bad.Problem == notation.NotAMove && (bad.Move == 1 || !slices.Contains(args.Words, "a"))
	if !rules.IsZero() && len(rest) == 0 && noMoves && !strings.Contains(text, "/") {
		return engine.NewGame(rules), nil, nil
	}
	if len(rest) > 0 && bad.Problem == notation.UnknownGame {
		if err := r.CheckSize(rules, rest[0]); err != nil {
			return g, nil, err
		}
	}
	switch fits := gamesOfPosition(text); len(fits) {
	case 0:
		return g, nil, action.Refusal(render.Join("\n", r.Voice.Unreadable(bad), note))
	case 1:
		return fits[0].Game, r.Voice.RecordNotes(fits[0]), nil
	default:
		var names []string
		for _, fit := range fits {
			names = append(names, fit.Game.Ruleset().String())
		}
		return g, nil, r.Refuse("study.which_game", render.Word("Games", strings.Join(names, ", ")))
	}
}

// askSeedsOrMove asks about "kalah 6", which is a move in a record and a number of seeds everywhere else.
func askSeedsOrMove(r *action.Request, record notation.Record) error {
	i := slices.IndexFunc(record.Warnings, func(w notation.Warning) bool { return w.Doubt == notation.SeedsOrMove })
	if i < 0 {
		return nil
	}
	n, rules := record.Warnings[i].Count, record.Game.Ruleset().String()
	number, hole := render.Number("Number", n), engine.Move(n-1).String()
	button := func(label string, words ...string) chat.Button {
		return press.Call{Command: "study", Words: words}.Button(label)
	}
	return action.Question(r.Voice.Say("record.seeds_or_move", number), []chat.Button{
		button(r.Voice.Label("record.as_seeds", number), rules, strconv.Itoa(n), "seeds"),
		button(r.Voice.Label("record.as_move", number, render.Word("Hole", strings.ToUpper(hole))), rules, hole),
	})
}

// wrappedRecord reads text as one record that runs over several lines. It must start with
// its game, since bare lists of moves, one a line, could chance to follow on from each other.
func wrappedRecord(text string) (notation.Record, bool) {
	record, err := notation.Parse(text)
	return record, err == nil && strings.HasPrefix(typed.Fold(strings.TrimSpace(text)), record.Game.Ruleset().Name())
}

// gamesOfPosition reads a position, and any moves after it, as each game that it fits.
func gamesOfPosition(text string) (fits []notation.Record) {
	if !strings.Contains(text, "/") {
		return nil
	}
	for _, rules := range engine.Rulesets() {
		// A position shows only those house rules that change the number of counters.
		if slices.ContainsFunc(rules.HouseRules(), func(rule string) bool {
			alone, _ := rules.Base().With(rule)
			return alone.Counters() == rules.Base().Counters()
		}) {
			continue
		}
		if record, err := notation.Parse(rules.String() + " " + text); err == nil {
			fits = append(fits, record)
		}
	}
	return fits
}
