package puzzle

import (
	"cmp"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// puzzleCommand sets the day's puzzle or, given a letter too, judges that answer.
// With "next" it sets a rated puzzle.
func puzzleCommand(r *action.Request, args typed.Args) error {
	hole, args := args.Cut("hole")
	var letter byte
	letters := args.Holes()
	answered := len(letters) > 0
	switch {
	case len(letters) > 1:
		return typed.Clash(letters[:2])
	case hole.Given():
		if letter, answered = hole.Letter(); !answered {
			return r.Refuse("puzzle.not_a_hole", render.Quoted("Word", hole.Raw))
		}
	case answered:
		letter = letters[0][0]
	}
	args, _ = args.Take(string(letter))
	args, _ = args.TakeAny("input.puzzle_fillers")
	args, rated := args.TakeAny("solver.next_words")
	verb := verbPuzzleOf
	if rated {
		verb = verbRated
	}
	game, err := r.RulesetOr(args.Words, func(word string) error {
		return r.Refuse("puzzle.usage", render.Quoted("Word", word), action.GameNames())
	})
	if err != nil {
		return err
	}
	if rules := game.HouseRules(); len(rules) > 0 {
		return r.Refuse("puzzle.no_house_rules", render.Word("Word", rules[0]), render.Word("Game", game.Name()))
	}
	if r.AskWhichMancala(args, func() [][]chat.Button {
		return boards.Picker(engine.Offered(), func(rules engine.Ruleset) chat.Button {
			return press.Button(r.Voice.PickerLabel(rules), verb, rules.String())
		})
	}) {
		return nil
	}
	game = cmp.Or(game, engine.Games()[0])
	switch {
	case rated && answered:
		return r.Refuse("solver.no_hole")
	case rated:
		// Unlike the command, the button may write.
		return r.Follow(nextButton(r.Voice, verbRated, game).Data)
	}
	p, err := todaysPuzzle(game, r.Now)
	switch {
	case err != nil:
		return err
	case answered:
		return judge(r, p, engine.Move(letter-'a'))
	}
	showPuzzle(r, p)
	return nil
}

func suggestAnswers(r *action.Request, args typed.Args) []chat.Suggestion {
	game, _ := typed.NamedRuleset(args.Words)
	p, err := todaysPuzzle(cmp.Or(game, engine.Games()[0]), r.Now)
	if err != nil {
		return nil
	}
	return action.SuggestHoles(p.Start())
}
