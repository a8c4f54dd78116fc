package settings

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
	"mancalabot/store"
)

func styleNames() (names []string) {
	for _, style := range render.Styles() {
		names = append(names, string(style))
	}
	return names
}

func styleKey(name string) render.Key { return render.Key("style." + name) }

func suggestStyles() (all []chat.Suggestion) {
	for _, name := range styleNames() {
		all = append(all, chat.Suggestion{Label: action.Localized(styleKey(name)), Value: name})
	}
	return all
}

func suggestDaily() []chat.Suggestion {
	return examples("09:00 Europe/Istanbul", "18:30 UTC+3 oware", "off")
}

// examples are suggestions that are labelled as they are typed.
func examples(values ...string) (all []chat.Suggestion) {
	for _, value := range values {
		all = append(all, action.Suggestion(value, value))
	}
	return all
}

// settingsCommand sets the chat's settings or the asker's own or, where each is given by name, both.
func settingsCommand(r *action.Request, args typed.Args) error {
	if daily, rest := args.Cut("daily"); daily.Given() {
		if err := r.Registry.Daily.Set(r, daily); err != nil || !rest.Given() {
			return err
		}
		args = rest
	}
	own, shared := args.Cut("my")
	if !own.Given() {
		return set(r, args)
	}
	if shared.Given() {
		if err := set(r, shared); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(own.Words, r.Registry.Daily.IsNamedBy) {
		return r.Registry.Daily.Set(r, own)
	}
	return setPreference(r, own)
}

func set(r *action.Request, args typed.Args) error {
	if slices.ContainsFunc(args.Words, r.Registry.Daily.IsNamedBy) {
		return r.Registry.Daily.Set(r, args)
	}
	if isPreference(args) {
		return setPreference(r, args)
	}
	args, _ = args.TakeAny("input.settings_fillers")
	if len(args.Words) == 0 {
		r.Reply(settingsPanel(r))
		return nil
	}
	args, language, languageErr := typed.Choose(args, languageNamed)
	args, style, styleErr := typed.Choose(args, func(word string) (string, bool) { return typed.Nearest(settingNames().Resolve(word), styleNames()) })
	if err := cmp.Or(languageErr, styleErr); err != nil {
		return err
	}
	if len(args.Words) > 0 {
		return refuseSetting(r, args.Words[0])
	}
	return configure(r, style, language)
}

func refuseSetting(r *action.Request, word string) error {
	var styles, languages []string
	for _, name := range styleNames() {
		styles = append(styles, strings.ToLower(r.Voice.Label(styleKey(name))))
	}
	for _, v := range render.Voices() {
		languages = append(languages, v.Label("language.name"))
	}
	return r.Refuse("refuse.unknown_style", render.Quoted("Word", word),
		render.Word("Styles", strings.Join(styles, ", ")), render.Word("Languages", strings.Join(languages, ", ")))
}

func styleButton(r *action.Request, d press.Data) error {
	if !slices.Contains(styleNames(), d.Arg) {
		return r.RefuseButton()
	}
	return configure(r, d.Arg, "")
}

// configure changes the chat's style and language. An empty one stays as it is.
func configure(r *action.Request, style, language string) error {
	if err := r.CheckAdmin(); err != nil {
		return err
	}
	room := r.Tx.Chat(r.Event.Chat)
	room.Style, room.Language = cmp.Or(style, room.Style), cmp.Or(language, room.Language)
	if language == followPlayers {
		room.Language = ""
	}
	r.Tx.SaveChat(r.Event.Chat, room)
	room.Parked, room.MissingPermission = r.Chat.Parked, r.Chat.MissingPermission // the answer goes by how the event found the chat
	r.SetChat(room)
	// Other people's boards change with their next move: redrawing them all could
	// use up a group's calls for minutes.
	for _, g := range action.Keep(r.GamesHere(), r.Playing, r.Here) {
		if board := g.In(r.Event.Chat); style != "" && board.Style != "" {
			board.Style = ""
			r.Tx.SaveBoards(store.GameSubject(g.ID), g.Boards)
		}
		r.Tx.ShowGame(r.Event.Chat, g.ID, store.Edit)
	}
	r.Replace(settingsPanel(r))
	return nil
}

// settingsPanel may be seen by all, so it is in the chat's language if it has one.
func settingsPanel(r *action.Request) chat.Message {
	v, language := r.Voice, r.Voice.Label("language.of_challenger")
	if r.Chat.Language != "" {
		v = render.VoiceFor(r.Chat.Language)
		language = v.Label("language.name")
	}
	current := cmp.Or(r.Chat.Style, string(render.Text))
	var styles []chat.Button
	for _, name := range styleNames() {
		styles = append(styles, press.Button(boards.Ticked(v.Label(styleKey(name)), name == current), verbStyle, name))
	}
	daily, dailyButton := r.Registry.Daily.Describe(r, v)
	text := v.Say("settings.panel", render.Word("Style", v.Label(styleKey(current))), render.Word("Language", language),
		render.With("Daily", daily))
	if need := r.Event.MissingPicturePermission; need != "" && current == string(render.Picture) {
		text = render.Join("\n\n", text, v.Say("pictures.lacking", render.Word("Permission", need)))
	}
	return chat.Message{
		Text: text, Private: true,
		Buttons: [][]chat.Button{styles, languageButtons(v, r.Chat.Language), {dailyButton, press.Button(v.Label("button.habits"), verbPreferences, "")}},
	}
}

// settingNames gives a setting's own name for its label in any language.
var settingNames = sync.OnceValue(func() typed.Aliases {
	names := typed.Aliases{}
	for _, style := range styleNames() {
		names.Add(styleKey(style), style)
	}
	for _, pref := range allPreferences {
		names.Add(pref.key("name"), string(pref))
	}
	return names
})

// followPlayers is the word, and the button's argument, for a chat with no language of its own.
const followPlayers = "auto"

// languageNamed returns the code of the language that word names.
func languageNamed(word string) (string, bool) {
	resembles := func(name string) bool { return typed.Resembles(word, name) }
	if resembles(followPlayers) {
		return followPlayers, true
	}
	for _, v := range render.Voices() {
		if resembles(v.Language()) || slices.ContainsFunc(spelling.Words(v.Label("language.typed")), resembles) {
			return v.Language(), true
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
