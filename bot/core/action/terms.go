package action

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"mancalabot/bot/chat"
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
	OrderOption   = Option{Name: "order", Suggest: suggestOrders, Closed: true}
)

var orders = map[render.Key]match.Order{"input.first": match.First, "input.second": match.Second, "input.by_lot": match.ByLot}

// ReadTerms takes terms out of the arguments, in any order. Those that are not named stay as they are in usual.
func (r *Request) ReadTerms(args typed.Args, usual match.Terms) (rest typed.Args, terms match.Terms, err error) {
	rest, sets, err := r.ReadSets(args)
	if err != nil {
		return rest, terms, err
	}
	// "Kalah 6 second" names no time, and "15m + 1 second" no order.
	named, clock, _ := rest.Clock()
	if !clock.IsBank {
		named = rest
		rest, _ = rest.Without(typed.Keywords("input.second")...)
	}
	_, order, err := named.OneOf("input.first", "input.second", "input.by_lot")
	if err != nil {
		return rest, terms, err
	}
	terms = usual
	if rest, terms.Clock, err = r.readClock(rest, usual.Clock); err != nil {
		return rest, terms, err
	}
	rest, _ = rest.TakeAny("input.first", "input.second", "input.by_lot")
	rest, shuffle := rest.TakeAny("input.shuffle")
	return r.readRating(rest, terms.WithTerms(match.Terms{Sets: sets, Shuffle: shuffle, Order: orders[order]}, true))
}

// readClock refuses any number that is left over, since it may be a time that was mistyped.
func (r *Request) readClock(args typed.Args, usual match.Clock) (typed.Args, match.Clock, error) {
	field, rest := args.Cut("time")
	field, named, fieldErr := field.Clock()
	rest, length, err := rest.Clock()
	switch {
	case err != nil || fieldErr != nil:
		return rest, usual, cmp.Or(err, fieldErr)
	case named.Given() && length.Given() && named != length:
		return rest, usual, typed.Clash{length.Written, named.Written}
	}
	length = cmp.Or(named, length)
	_, chessClock := rest.TakeAny("input.chess_clocks")
	others, _ := rest.TakeAny("input.first", "input.second") // "1st" is no time
	_, unknown := typed.NamedRuleset(others.Words)
	numeric := func(word string) bool {
		_, isSize := typed.ParseSize(word)
		return !isSize && strings.ContainsFunc(word, unicode.IsDigit)
	}
	clock, written := length.Clock(), render.Quoted("Word", length.Written)
	switch {
	case chessClock || len(field.Words) > 0 || length.Given() && !length.Endless && !clock.InBounds() || slices.ContainsFunc(unknown, numeric):
		return rest, usual, r.Refuse("refuse.bad_time")
	case !length.Given():
		return rest, usual, nil
	case length.IsBank && !clock.IsRound():
		return rest, usual, r.Refuse("refuse.part_bank", written)
	case !clock.IsRound():
		less := int(length.Minutes())
		return rest, usual, r.Refuse("refuse.part_minute", written, render.Number("Less", less), render.Number("More", less+1))
	case clock.Timed() && !clock.Playable():
		return rest, usual, r.Refuse("refuse.too_fast", written, render.With("Time", r.Voice.Duration(match.MinPace)), render.Number("Moves", match.PaceMoves))
	}
	return rest, clock, nil
}

// readRating reads whether hints are allowed, and whether the game is rated.
func (r *Request) readRating(args typed.Args, terms match.Terms) (typed.Args, match.Terms, error) {
	args, noHints := args.TakePhrase("input.no_hints")
	_, _, clash := args.OneOf("input.rated", "input.hints")
	args, hints := args.TakeAny("input.hints")
	if hints && noHints != "" {
		return args, terms, r.Refuse("refuse.hints_twice", render.Quoted("Word", noHints))
	}
	args, rating, err := args.OneOf("input.rated", "input.unrated")
	if rating == "input.rated" {
		terms.Hints, terms.Unrated, terms.SetPosition = false, false, false
	}
	terms.Hints, terms.Unrated = hints || terms.Hints && noHints == "", rating == "input.unrated" || terms.Unrated
	return args, terms, cmp.Or(clash, err)
}

// ReadTimedTerms is [Request.ReadTerms] for games that always have a clock.
func (r *Request) ReadTimedTerms(args typed.Args) (rest typed.Args, terms match.Terms, err error) {
	if _, clock, _ := args.Clock(); clock.Endless {
		return rest, terms, r.Refuse("refuse.needs_clock", render.Quoted("Word", clock.Written))
	}
	return r.ReadTerms(args, match.Terms{})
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
	for _, text := range []string{"1h", "12h", "1d", "3d", "7d", "15m+5s", "3d+1d"} {
		_, length, _ := typed.Args{Raw: text}.Clock()
		label := render.InEveryLanguage(func(v render.Voice) string { return v.Terms(match.Terms{Clock: length.Clock()}).String() })
		all = append(all, chat.Suggestion{Label: label, Value: text})
	}
	return all
}

func suggestOrders() []chat.Suggestion {
	return []chat.Suggestion{
		{Label: Localized("terms.first"), Value: "first"}, {Label: Localized("terms.second"), Value: "second"}, {Label: Localized("terms.lot"), Value: "random"},
	}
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
