package action

import (
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/boards"
	"mancalabot/bot/internal/typed"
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

// AskWhichMancala offers a picker if args name the family and no game in it, and reports whether it did.
func (r *Request) AskWhichMancala(args typed.Args, button func(label string, rules engine.Ruleset) chat.Button) bool {
	_, family := args.TakeAny("input.mancala")
	if rules, _ := typed.NamedRuleset(args.Words); !family || !rules.IsZero() {
		return false
	}
	picker := boards.Picker(boards.Offered(), boards.MaxRows, func(rules engine.Ruleset) chat.Button { return button(r.Voice.Offer(rules), rules) })
	r.ReplyEphemeral(render.Join("\n\n", r.Voice.Say("game.which"), r.Voice.PickerNote()), picker...)
	return true
}
