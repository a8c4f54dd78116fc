package bot

import (
	"cmp"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/render"
	"mancalabot/store"
)

func styleNames() []string {
	var names []string
	for _, style := range render.Styles() {
		names = append(names, string(style))
	}
	return names
}

func suggestStyles() []chat.Suggestion {
	var all []chat.Suggestion
	for _, name := range styleNames() {
		all = append(all, chat.Suggestion{Label: everywhere(render.Key("style." + name)), Value: name})
	}
	return all
}

func (r *request) settings(args typed.Args) error {
	args = withSettingNames(args)
	if h, own := findHabit(args); own {
		return r.setHabit(h, args)
	}
	args, _ = args.Take("style", "language", "dil")
	if len(args.Words) == 0 {
		r.reply(r.settingsPanel())
		return nil
	}
	var style, language string
	for _, word := range args.Words {
		if code, ok := languageNamed(word); ok {
			language = code
		} else if style, ok = typed.Nearest(word, styleNames()); !ok {
			return r.refuseSetting(word)
		}
	}
	return r.configure(style, language)
}

func (r *request) refuseSetting(word string) error {
	var languages []string
	for _, v := range render.Voices() {
		languages = append(languages, v.Label("language.name"))
	}
	return r.refuse("refuse.unknown_style", render.Quoted("Word", word),
		render.Word("Styles", strings.Join(styleNames(), ", ")), render.Word("Languages", strings.Join(languages, ", ")))
}

func (r *request) pressStyle(p press) error {
	if !slices.Contains(styleNames(), p.arg) {
		return r.refuseButton()
	}
	return r.configure(p.arg, "")
}

// configure changes the chat's style and language. An empty one stays as it is.
func (r *request) configure(style, language string) error {
	if err := r.adminOnly(); err != nil {
		return err
	}
	room := r.tx.Chat(r.ev.Chat)
	room.Style, room.Language = cmp.Or(style, room.Style), cmp.Or(language, room.Language)
	if language == followPlayers {
		room.Language = ""
	}
	r.tx.SaveChat(r.ev.Chat, room)
	r.room.Style, r.room.Language = room.Style, room.Language
	r.speak()
	// Other people's boards change with their next move: redrawing them all could
	// use up a group's calls for minutes.
	for _, g := range keep(keep(r.atHand(), r.playing), r.here) {
		r.show(r.ev.Chat, g.ID, store.Edit)
	}
	r.replace(r.settingsPanel())
	return nil
}

// settingsPanel is shared, so it is in the chat's language if it has one.
func (r *request) settingsPanel() chat.Message {
	v, language := r.voice, r.voice.Label("language.of_challenger")
	if r.room.Language != "" {
		v = render.In(r.room.Language)
		language = v.Label("language.name")
	}
	current := cmp.Or(r.room.Style, string(render.Text))
	var styles []chat.Button
	for _, name := range styleNames() {
		styles = append(styles, button(ticked(v.Label(render.Key("style."+name)), name == current), verbStyle, name))
	}
	return chat.Message{
		Text:    v.Say("settings.panel", render.Word("Style", v.Label(render.Key("style."+current))), render.Word("Language", language)),
		Buttons: [][]chat.Button{styles, languageButtons(v, r.room.Language), {button(v.Label("button.habits"), verbHabits, "")}},
	}
}

func ticked(label string, on bool) string {
	if on {
		return "✓ " + label
	}
	return label
}
