package action

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// Ruleset reads a game and its house rules, and refuses any other word. It is zero if there are no words.
func (r *Request) Ruleset(words []string) (engine.Ruleset, error) {
	return r.RulesetOr(words, nil)
}

// RulesetOr is [Request.Ruleset] for a command that has its own refusal of a word
// that names no game.
func (r *Request) RulesetOr(words []string, refuseWord func(string) error) (engine.Ruleset, error) {
	rules, rest := typed.NamedRuleset(words)
	if len(rest) == 0 {
		return rules, nil
	}
	if err := r.CheckSize(rules, rest[0]); err != nil {
		return rules, err
	}
	word, game := render.Quoted("Word", rest[0]), func() render.Arg { return render.Word("Game", r.Voice.Title(rules.Base())) }
	switch other, isGame := typed.Game(rest[0]); {
	case isGame && !rules.IsZero():
		return rules, r.Refuse("refuse.two_games", game(), render.Word("Other", r.Voice.Title(other)))
	case refuseWord != nil:
		return rules, refuseWord(rest[0])
	case rules.IsZero():
		return rules, r.RefuseGame(rest[0])
	case len(rules.Options()) == 0:
		return rules, r.Refuse("refuse.no_house_rules", word, game())
	default:
		return rules, r.Refuse("refuse.unknown_house_rule", word, game(), render.Word("Options", strings.Join(rules.Options(), ", ")))
	}
}

// CheckSize refuses a word that was left over beside a game, if it is a number of seeds or holes.
func (r *Request) CheckSize(rules engine.Ruleset, word string) error {
	size, isSize := typed.ParseSize(word)
	counts := typed.SeedCounts(rules)
	if !isSize || counts == nil {
		return nil
	}
	game, name := render.Word("Game", r.Voice.Title(rules.Base())), render.Word("Name", rules.Name())
	switch {
	case size.Unit == typed.Holes:
		return r.Refuse("house.bad_holes", game, name, render.Number("Number", rules.Start().Columns()))
	case slices.Contains(counts, size.Count):
		return r.Refuse("house.two_seeds", name, render.Number("Number", size.Count))
	default:
		return r.Refuse("house.bad_seeds", game, name, render.Number("Number", size.Count), render.With("Counts", r.Voice.EitherOf(counts)))
	}
}

// RefuseGame refuses a word that names no game.
func (r *Request) RefuseGame(word string) error {
	return r.Refuse("refuse.unknown_game", render.Quoted("Word", word), GameNames())
}

// GameNames fills the placeholder Games with every game's name as it is typed.
func GameNames() render.Arg {
	var names []string
	for _, game := range engine.Games() {
		names = append(names, game.Name())
	}
	return render.Word("Games", strings.Join(names, ", "))
}

// AskWhichMancala offers the buttons if args name the family and no game in it, and reports whether it did.
func (r *Request) AskWhichMancala(args typed.Args, buttons func() [][]chat.Button) bool {
	_, family := args.TakeAny("input.mancala")
	if rules, _ := typed.NamedRuleset(args.Words); !family || !rules.IsZero() {
		return false
	}
	r.ReplyEphemeral(render.Join("\n\n", r.Voice.Say("game.which"), r.Voice.PickerPage(engine.Ruleset{})), buttons()...)
	return true
}
