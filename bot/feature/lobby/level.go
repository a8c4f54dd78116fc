package lobby

import (
	"cmp"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/search"
	"mancalabot/render"
)

// readLevel takes the computer's level out of the arguments. Without one it is the easiest.
func readLevel(r *action.Request, args typed.Args) (rest typed.Args, level search.Level, err error) {
	rest, level, err = typed.Choose(args, levelNamed)
	if written := numberedLevel(args.Words, level != ""); written != "" {
		var levels []action.Reading
		for _, l := range search.Levels() {
			levels = append(levels, action.Reading{Label: r.Voice.Label(levelKey(l)), Drop: []string{written}, Add: string(l)})
		}
		err = r.Ask(r.Voice.Say("refuse.numbered_level", render.Quoted("Word", written), levelNames(r.Voice)), "refuse.which_meant", "refuse.send_one", levels...)
	}
	rest, _ = rest.TakeAny("input.level")
	return rest, cmp.Or(level, search.Levels()[0]), err
}

// numberedLevel returns words such as "level 3", whose number would otherwise count Kalah's seeds.
// A number before "level" is one too, as in Turkish, unless a level is named: "kalah 6 level hard".
func numberedLevel(words []string, named bool) string {
	_, words = typed.CutSizes(words)
	for i, word := range words {
		switch name := strings.TrimRight(word, "0123456789"); {
		case !slices.Contains(typed.Keywords("input.level"), name):
		case name != word:
			return word
		case i+1 < len(words) && typed.IsCount(words[i+1]):
			return word + " " + words[i+1]
		case i > 0 && typed.IsCount(words[i-1]) && !named:
			return words[i-1] + " " + word
		}
	}
	return ""
}

// levelNames fills the placeholder Levels.
func levelNames(v render.Voice) render.Arg {
	var names []string
	for _, level := range search.Levels() {
		names = append(names, v.Label(levelKey(level)))
	}
	return render.Word("Levels", strings.Join(names, ", "))
}

func levelKey(level search.Level) render.Key { return render.Key("level." + level) }

// levelNamed knows a level by its name in any language.
func levelNamed(word string) (search.Level, bool) {
	for _, level := range search.Levels() {
		if slices.ContainsFunc(typed.Labels(levelKey(level)), func(name string) bool { return typed.Resembles(word, name) }) {
			return level, true
		}
	}
	return "", false
}

func suggestLevels() (all []chat.Suggestion) {
	for _, level := range search.Levels() {
		all = append(all, chat.Suggestion{Label: action.Localized(levelKey(level)), Value: string(level)})
	}
	return all
}
