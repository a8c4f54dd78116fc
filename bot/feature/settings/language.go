package settings

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
)

// followPlayers is the word, and the button's argument, for a chat with no language of its own.
const followPlayers = "auto"

// languageNamed returns the code of the language that word names.
func languageNamed(word string) (string, bool) {
	names, codes := []string{followPlayers}, []string{followPlayers}
	for _, v := range render.Voices() {
		for _, name := range append(spelling.Words(v.Label("language.typed")), v.Language()) {
			names, codes = append(names, name), append(codes, v.Language())
		}
	}
	for i, name := range names {
		if typed.Resembles(word, name) {
			return codes[i], true
		}
	}
	return "", false
}

func languageButton(r *action.Request, d press.Data) error {
	if d.Arg != followPlayers && !slices.ContainsFunc(render.Voices(), func(v render.Voice) bool { return v.Language() == d.Arg }) {
		return r.RefuseButton()
	}
	return configure(r, "", d.Arg)
}

func languageButtons(v render.Voice, current string) []chat.Button {
	row := []chat.Button{press.Button(boards.Ticked(v.Label("language.auto"), current == ""), verbLanguage, followPlayers)}
	for _, v := range render.Voices() {
		row = append(row, press.Button(boards.Ticked(v.Label("language.name"), current == v.Language()), verbLanguage, v.Language()))
	}
	return row
}

func suggestLanguages() []chat.Suggestion {
	all := []chat.Suggestion{{Label: action.Localized("language.auto"), Value: "language " + followPlayers}}
	for _, v := range render.Voices() {
		all = append(all, action.Suggestion(v.Label("language.name"), v.Language()))
	}
	return all
}
