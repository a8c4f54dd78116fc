package bot

import (
	"cmp"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
	"mancalabot/render"
	"mancalabot/store"
)

// play starts a game against the computer, unless somebody else is named.
func (r *request) play(args typed.Args) error {
	if r.namesSomebody() {
		return r.challenge(args)
	}
	if r.ev.From.Kind != chat.Person {
		return r.refuse("refuse.anonymous")
	}
	args, _, timed := args.Duration()
	if timed {
		return r.refuse("computer.no_clock")
	}
	args, second := args.Take("second", "2nd", "ikinci")
	args, _ = args.Take("first", "computer", "bot", "bilgisayar", "bilgisayara", "bilgisayarla", "hints")
	level := search.Levels()[0]
	args.Words = slices.DeleteFunc(args.Words, func(word string) bool {
		named, ok := levelNamed(word)
		level = cmp.Or(named, level)
		return ok
	})
	rules, unknown := namedRuleset(args.Words)
	if len(unknown) > 0 && namesGame(unknown[0]) {
		_, err := r.ruleset(args.Words)
		return err
	}
	if len(unknown) > 0 {
		var levels []string
		for _, level := range search.Levels() {
			levels = append(levels, r.voice.Label(render.Key("level."+level)))
		}
		return r.refuse("computer.usage", render.Quoted("Word", unknown[0]),
			render.Word("Games", gameNames()), render.Word("Levels", strings.Join(levels, ", ")))
	}
	side, terms := engine.South, string(level)
	if second {
		side, terms = engine.North, terms+" second"
	}
	if r.askWhichMancala(args, verbPlay, terms) {
		return nil
	}
	if err := r.roomToPlay(r.tx.RunningOf(r.who.ID)); err != nil {
		return err
	}
	m, err := match.PlayComputer(r.who, side, match.Level(level), cmp.Or(rules, engine.Games()[0]), r.now)
	if err != nil {
		return err
	}
	r.announce(r.tx.Add(store.Game{Match: m, Boards: []store.Board{r.newBoard()}}))
	return nil
}

// pressPlay reads its argument as if it were typed, which checks it too.
func (r *request) pressPlay(p press) error {
	if r.ev.Guest && r.ev.Via == nil {
		return r.refuseButton()
	}
	return r.play(typed.ParseLine(p.arg).Args)
}

// levelNamed knows a level by its name in any language.
func levelNamed(word string) (search.Level, bool) {
	for _, level := range search.Levels() {
		for _, name := range everywhere(render.Key("level." + level)) {
			if name = typed.Fold(name); word == name || typed.Slip(word, name) {
				return level, true
			}
		}
	}
	return "", false
}

func suggestLevels() []chat.Suggestion {
	var all []chat.Suggestion
	for _, level := range search.Levels() {
		all = append(all, chat.Suggestion{Label: everywhere(render.Key("level." + level)), Value: string(level)})
	}
	return all
}
