package lobby

import (
	"cmp"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/press"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
	"mancalabot/render"
)

// playCommand starts a game against the computer, unless somebody else is named.
func playCommand(r *action.Request, args typed.Args) error {
	if namesSomebody(r.Event) {
		return challengeCommand(r, args)
	}
	if !r.FromPerson() {
		return r.Refuse("refuse.anonymous")
	}
	args, sets, err := r.ReadSets(args)
	if err != nil {
		return err
	}
	args, second := args.Drop("input.second") // "kalah 6 second" names no time
	args, _, timed := args.Duration()
	if timed {
		return r.Refuse("computer.no_clock")
	}
	game := press.ComputerGame{Level: search.Levels()[0], Terms: match.Terms{Sets: sets}}
	args, game.Terms.Shuffle = args.TakeAny("input.shuffle")
	if second {
		game.Side = engine.North
	}
	args, _ = args.TakeAny("input.computer_fillers")
	args.Words = slices.DeleteFunc(args.Words, func(word string) bool {
		named, ok := levelNamed(word)
		game.Level = cmp.Or(named, game.Level)
		return ok
	})
	if game.Rules, err = r.RulesetOr(args.Words, func(word string) error { return refusePlayWord(r, word) }); err != nil {
		return err
	}
	if r.AskWhichMancala(args, func() [][]chat.Button { return computerPicker(r.Voice, game).Buttons() }) {
		return nil
	}
	return playComputer(r, game)
}

func refusePlayWord(r *action.Request, word string) error {
	var levels []string
	for _, level := range search.Levels() {
		levels = append(levels, r.Voice.Label(levelKey(level)))
	}
	return r.Refuse("computer.usage", render.Quoted("Word", word), action.GameNames(), render.Word("Levels", strings.Join(levels, ", ")))
}

func playButton(r *action.Request, d press.Data) error {
	if !r.Can.Reply {
		return r.RefuseButton()
	}
	game, err := press.ParseComputerGame(d.Arg)
	if err != nil {
		return refuseArg(r, err)
	}
	return playComputer(r, game)
}

func playComputer(r *action.Request, game press.ComputerGame) error {
	if err := roomToPlay(r, r.Tx.RunningOf(r.Who.ID)); err != nil {
		return err
	}
	level, rules := cmp.Or(game.Level, search.Levels()[0]), cmp.Or(game.Rules, engine.Games()[0])
	if err := r.CheckTerms(rules, game.Terms); err != nil {
		return err
	}
	m, err := match.PlayComputer(r.Who, game.Side, match.Level(level), rules, r.Now)
	if err != nil {
		return err
	}
	m.Terms = game.Terms
	startHere(r, m)
	return nil
}

func levelKey(level search.Level) render.Key { return render.Key("level." + level) }

// levelNamed knows a level by its name in any language.
func levelNamed(word string) (search.Level, bool) {
	for _, level := range search.Levels() {
		for _, name := range typed.Labels(levelKey(level)) {
			if typed.Resembles(word, name) {
				return level, true
			}
		}
	}
	return "", false
}

func suggestLevels() []chat.Suggestion {
	var all []chat.Suggestion
	for _, level := range search.Levels() {
		all = append(all, chat.Suggestion{Label: action.Localized(levelKey(level)), Value: string(level)})
	}
	return all
}
