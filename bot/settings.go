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
	if h, own := findHabit(args); own {
		return r.setHabit(h, args)
	}
	args, _ = args.Take("style")
	if len(args.Words) == 0 {
		r.reply(r.settingsPanel())
		return nil
	}
	word := strings.Join(args.Words, " ")
	name, ok := typed.Nearest(word, styleNames())
	if !ok {
		return r.refuse("refuse.unknown_style", render.Quoted("Word", word), render.Word("Styles", strings.Join(styleNames(), ", ")))
	}
	return r.pressStyle(press{arg: name})
}

func (r *request) pressStyle(p press) error {
	if !slices.Contains(styleNames(), p.arg) {
		return r.refuseButton()
	}
	if err := r.adminOnly(); err != nil {
		return err
	}
	room := r.tx.Chat(r.ev.Chat)
	room.Style, r.room.Style = p.arg, p.arg
	r.tx.SaveChat(r.ev.Chat, room)
	// Other people's boards change with their next move: redrawing them all could
	// use up a group's calls for minutes.
	for _, g := range keep(keep(r.atHand(), r.playing), r.here) {
		r.show(r.ev.Chat, g.ID, store.Edit)
	}
	r.replace(r.settingsPanel())
	return nil
}

func (r *request) settingsPanel() chat.Message {
	current := cmp.Or(r.room.Style, string(render.Text))
	var row []chat.Button
	for _, name := range styleNames() {
		row = append(row, button(ticked(r.voice.Label(render.Key("style."+name)), name == current), verbStyle, name))
	}
	text := r.voice.Say("settings.panel", render.Word("Style", r.voice.Label(render.Key("style."+current))))
	return chat.Message{Text: text, Buttons: [][]chat.Button{row, {button(r.voice.Label("button.habits"), verbHabits, "")}}}
}

func ticked(label string, on bool) string {
	if on {
		return "✓ " + label
	}
	return label
}
