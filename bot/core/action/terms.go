package action

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// maxRunning is how many games one person may have. docs/operating.md states it.
const maxRunning = 100

// The options that give a game's terms.
var (
	TimeOption    = Option{Name: "time", Suggest: suggestTimes}
	SetsOption    = Option{Name: "sets", Suggest: SuggestCounts(2, 3, 5, 7)}
	ShuffleOption = Option{Name: "shuffle", Kind: chat.Switch}
)

// ReadTerms takes a number of sets, a time per move, shuffle and hints out of the arguments, in any order.
func (r *Request) ReadTerms(args typed.Args) (rest typed.Args, terms match.Terms, err error) {
	rest, sets, err := r.ReadSets(args)
	if err != nil {
		return rest, terms, err
	}
	field, rest := rest.Cut("time")
	field, named, fieldErr := field.Duration()
	rest, clock, err := rest.Duration()
	switch {
	case err != nil || fieldErr != nil:
		return rest, terms, cmp.Or(err, fieldErr)
	case named.Given() && clock.Given() && named != clock:
		return rest, terms, typed.Clash{clock.Written, named.Written}
	}
	clock = cmp.Or(named, clock)
	rest, noHints := rest.TakePhrase("input.no_hints")
	if rest, terms.Hints = rest.TakeAny("input.hints"); terms.Hints && noHints != "" {
		return rest, terms, r.Refuse("refuse.hints_twice", render.Quoted("Word", noHints))
	}
	rest, terms.Shuffle = rest.TakeAny("input.shuffle")
	_, chessClock := rest.TakeAny("input.chess_clocks")
	_, unknown := typed.NamedRuleset(rest.Words)
	numeric := func(word string) bool {
		_, isSize := typed.ParseSize(word)
		return !isSize && strings.ContainsFunc(word, unicode.IsDigit)
	}
	switch {
	case chessClock || len(field.Words) > 0 || clock.Given() && !clock.Endless && !press.FitsClock(clock.Duration) || slices.ContainsFunc(unknown, numeric):
		return rest, terms, r.Refuse("refuse.bad_time")
	case clock.Duration%time.Minute != 0:
		less := int(clock.Minutes())
		return rest, terms, r.Refuse("refuse.part_minute", render.Quoted("Word", clock.Written), render.Number("Less", less), render.Number("More", less+1))
	}
	terms.Sets, terms.PerMove = sets, clock.Duration
	return rest, terms, nil
}

// ReadTimedTerms is [Request.ReadTerms] for games that always have a clock.
func (r *Request) ReadTimedTerms(args typed.Args) (rest typed.Args, terms match.Terms, err error) {
	if _, clock, _ := args.Duration(); clock.Endless {
		return rest, terms, r.Refuse("refuse.needs_clock", render.Quoted("Word", clock.Written))
	}
	return r.ReadTerms(args)
}

// ReadSets takes a number of sets out of the arguments. It is zero if there is none.
func (r *Request) ReadSets(args typed.Args) (rest typed.Args, sets int, err error) {
	rest, sets, counted, err := args.Sets()
	if err == nil && counted && (sets < 1 || sets > match.MaxSets) {
		err = r.Refuse("sets.bad_count", render.Number("Limit", match.MaxSets))
	}
	return rest, sets, err
}

// CheckTerms refuses terms that a game cannot have. The game may be zero.
func (r *Request) CheckTerms(rules engine.Ruleset, terms match.Terms) error {
	switch {
	case rules.IsZero():
		return nil
	case terms.Shuffle && !match.CanShuffle(rules):
		return r.Refuse("sets.no_shuffle", render.Word("Game", r.Voice.Title(rules.Base())))
	case terms.Sets > 1 && rules.HasRounds():
		return r.Refuse("sets.has_rounds", render.Word("Game", r.Voice.Title(rules.Base())), render.Word("Name", rules.Name()))
	}
	return nil
}

// CheckRoom refuses another game to an asker whose unfinished ones are too many. Challenges
// that others have sent do not count, or anyone could use up a rival's allowance.
func (r *Request) CheckRoom(unfinished []store.Game) error {
	running := func(g store.Game) bool { return g.Stage == match.Playing }
	if len(Keep(unfinished, Either(running, r.MyChallenge))) >= maxRunning {
		return r.Refuse("limit.games", render.Number("Limit", maxRunning))
	}
	return nil
}

func suggestTimes() []chat.Suggestion {
	var all []chat.Suggestion
	for _, text := range []string{"1h", "12h", "1d", "3d", "7d"} {
		_, clock, _ := typed.Args{Raw: text}.Duration()
		label := render.InEveryLanguage(func(v render.Voice) string { return v.Terms(match.Terms{PerMove: clock.Duration}).String() })
		all = append(all, chat.Suggestion{Label: label, Value: text})
	}
	return all
}

// SuggestCounts returns an [Option.Suggest] of numbers.
func SuggestCounts(counts ...int) func() []chat.Suggestion {
	return func() (all []chat.Suggestion) {
		for _, n := range counts {
			all = append(all, Suggestion(fmt.Sprint(n), fmt.Sprint(n)))
		}
		return all
	}
}
