package bot

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/render"
)

func (r *request) help(typed.Args) error {
	var lines []chat.Text
	for _, c := range commands() {
		lines = append(lines, r.voice.Say("help.line",
			render.With("Command", slash(c.name)), render.With("Does", r.voice.Say(render.Key("command."+c.name)))))
	}
	r.whisper(render.Join("\n\n", render.Join("\n", lines...), r.voice.Say("help.footer")))
	return nil
}

func (r *request) start(typed.Args) error {
	key := render.Key("greeting")
	if r.ev.Private {
		key = "greeting_private"
	}
	r.whisper(r.voice.Say(key), r.rulesButtons()...)
	return nil
}
