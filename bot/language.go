package bot

import (
	"cmp"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/outbox"
	"mancalabot/bot/internal/typed"
	"mancalabot/render"
)

// speak picks the language of a request's replies: the asker's client's, or the
// chat's where the bot lacks that. A private chat's setting is the asker's own choice.
func (r *request) speak() {
	language := cmp.Or(render.Spoken(r.ev.Language), r.room.Language)
	if r.ev.Private {
		language = cmp.Or(r.room.Language, language)
	}
	r.voice, r.who.Language = render.In(language), language
}

// voiceFor picks the language of a board: the chat's, or else that of the one player
// who reads it, or else the challenger's.
func voiceFor(s outbox.Scene) render.Voice {
	reader := s.Game.Player(s.Game.Challenger)
	if board := s.Game.In(s.Show.Chat); board == nil {
		reader = s.Game.Player(s.Game.For)
	} else if !board.Reaches(reader) {
		reader = s.Game.Player(s.Game.Invitee())
	}
	return render.In(cmp.Or(s.Chat.Language, reader.Language))
}

// followPlayers is the word, and the button's argument, for a chat with no language of its own.
const followPlayers = "auto"

// languageNamed returns the code of the language that word names.
func languageNamed(word string) (string, bool) {
	names, codes := []string{followPlayers}, []string{followPlayers}
	for _, v := range render.Voices() {
		for _, name := range append(typed.Words(v.Label("language.typed")), v.Language()) {
			names, codes = append(names, name), append(codes, v.Language())
		}
	}
	for i, name := range names {
		if word == name || typed.Slip(word, name) {
			return codes[i], true
		}
	}
	return "", false
}

func (r *request) pressLanguage(p press) error {
	if p.arg != followPlayers && !slices.ContainsFunc(render.Voices(), func(v render.Voice) bool { return v.Language() == p.arg }) {
		return r.refuseButton()
	}
	return r.configure("", p.arg)
}

func languageButtons(v render.Voice, current string) []chat.Button {
	row := []chat.Button{button(ticked(v.Label("language.auto"), current == ""), verbLanguage, followPlayers)}
	for _, v := range render.Voices() {
		row = append(row, button(ticked(v.Label("language.name"), current == v.Language()), verbLanguage, v.Language()))
	}
	return row
}

func suggestLanguages() []chat.Suggestion {
	all := []chat.Suggestion{{Label: everywhere("language.auto"), Value: "language " + followPlayers}}
	for _, v := range render.Voices() {
		all = append(all, chat.Suggestion{Label: chat.Localized{chat.Fallback: v.Label("language.name")}, Value: v.Language()})
	}
	return all
}
