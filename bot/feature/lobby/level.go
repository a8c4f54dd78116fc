package lobby

import (
	"cmp"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

var topLevel = render.Number("Top", int(match.Master))

// readLevel takes the computer's level out of the arguments. It is zero if there is none.
func readLevel(r *action.Request, args typed.Args) (rest typed.Args, level match.Level, err error) {
	args.Words = joinNumberedLevels(args.Words)
	for _, word := range args.Words {
		if n, numbered := levelNumber(word); numbered && (n < int(match.Easy) || n > int(match.Master)) {
			return args, 0, r.Refuse("refuse.numbered_level", render.Quoted("Word", word), topLevel)
		}
	}
	rest, level, err = typed.Choose(args, func(word string) (match.Level, bool) {
		if n, numbered := levelNumber(word); numbered && slices.Contains(args.Words, word) {
			return match.Level(n), true
		}
		return levelNamed(word)
	})
	rest, _ = rest.TakeAny("input.level")
	return rest, level, err
}

// oneLevelFromLatest gives a game the level above or below that of the asker's latest against the computer, and
// its rules if it has none. If their latest is of another kind, the step is from their present level.
func oneLevelFromLatest(r *action.Request, game press.ComputerGame, harder bool) press.ComputerGame {
	latest, _ := r.Tx.LatestOf(r.Who.ID, "")
	for _, g := range r.Tx.RunningOf(r.Who.ID) {
		if g.HasComputer() && (!g.Changed.Before(latest.Changed) || !latest.HasComputer()) {
			latest = g
		}
	}
	if latest.HasComputer() && (game.Rules.IsZero() || game.Rules.Base() == latest.Game.Ruleset().Base()) {
		game.Rules, game.Level = cmp.Or(game.Rules, latest.Game.Ruleset()), latest.ComputerLevel()
	} else {
		game.Level = presentLevel(r, cmp.Or(game.Rules, engine.Games()[0]))
	}
	if harder {
		game.Level = min(game.Level+1, match.Master)
	} else {
		game.Level = max(game.Level-1, match.Easy)
	}
	return game
}

func presentLevel(r *action.Request, rules engine.Ruleset) match.Level {
	return r.Tx.Person(r.Who.ID).Ladders[rules.Name()].Present()
}

func isLevelWord(word string) bool { return slices.Contains(typed.Keywords("input.level"), word) }

// joinNumberedLevels makes one word of "level 3", whose number would otherwise count Kalah's seeds.
// A number before "level" joins it too, as in Turkish, unless a level is named: "kalah 6 level hard".
func joinNumberedLevels(words []string) (joined []string) {
	named := slices.ContainsFunc(words, func(word string) bool { _, ok := levelNamed(word); return ok })
	for i := 0; i < len(words); i++ {
		switch word, last := words[i], len(joined)-1; {
		case isLevelWord(word) && startsWithBareCount(words[i+1:]):
			i++
			joined = append(joined, word+" "+words[i])
		case isLevelWord(word) && !named && last >= 0 && typed.IsCount(joined[last]):
			joined[last] += " " + word
		default:
			joined = append(joined, word)
		}
	}
	return joined
}

// startsWithBareCount is false of a number that has a unit, as in "6 seeds".
func startsWithBareCount(words []string) bool {
	if len(words) == 0 {
		return false
	}
	_, length := typed.SizeAt(words)
	return length < 2 && typed.IsCount(words[0])
}

// levelNumber reads "level 3", "3 seviye" or "level3".
func levelNumber(text string) (int, bool) {
	name, number, apart := strings.Cut(text, " ")
	switch {
	case !apart:
		name = strings.TrimRight(text, "0123456789")
		number = text[len(name):]
	case !isLevelWord(name):
		name, number = number, name
	}
	n, ok := typed.CountIn(number)
	return n, ok && isLevelWord(name)
}

// levelNamed knows a level by its name in any language.
func levelNamed(word string) (match.Level, bool) {
	for _, level := range match.Levels() {
		if level.HasName() && slices.ContainsFunc(typed.Labels(render.LevelName(level)), func(name string) bool { return typed.Resembles(word, name) }) {
			return level, true
		}
	}
	return 0, false
}

func suggestLevels() (all []chat.Suggestion) {
	for _, level := range match.Levels() {
		all = append(all, chat.Suggestion{Label: render.InEveryLanguage(func(v render.Voice) string { return v.Level(level) }), Value: level.String()})
	}
	return all
}
