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

// start also follows a start link, whose payload anyone can type.
func (r *request) start(args typed.Args) error {
	if len(args.Words) > 0 && r.ev.From.Kind == chat.Person {
		switch args.Words[0] {
		case "join":
			return r.join(args)
		case "board":
			args.Words[0] = "mine"
			return r.board(args)
		case "hint":
			return r.hint(args)
		case "why":
			return r.why(args)
		case "settings":
			return r.showHabits()
		case "alerts":
			return r.refuse("start.alerts")
		}
	}
	key := render.Key("greeting")
	if r.ev.Private {
		key = "greeting_private"
	}
	r.whisper(r.voice.Say(key), r.rulesButtons()...)
	return nil
}
