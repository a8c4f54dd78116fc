package bot

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// help describes the leading commands and names the rest, or describes the one asked about.
func (r *request) help(args typed.Args) error {
	if len(args.Words) == 1 {
		if c, ok := nearestCommand(args.Words[0]); ok {
			r.whisper(r.helpLine(c))
			return nil
		}
	}
	var leading, groups []chat.Text
	var sections []section
	names := map[section][]chat.Text{}
	for _, c := range commands() {
		if c.section == "" {
			leading = append(leading, r.helpLine(c))
			continue
		}
		if names[c.section] == nil {
			sections = append(sections, c.section)
		}
		names[c.section] = append(names[c.section], slash(c.name))
	}
	for _, s := range sections {
		groups = append(groups, r.voice.Say("help.group",
			render.With("Title", r.voice.Say(render.Key(s))), render.With("Commands", render.Join(" ", names[s]...))))
	}
	r.whisper(render.Join("\n\n", render.Join("\n", leading...), render.Join("\n", groups...), r.voice.Say("help.footer")))
	return nil
}

func (r *request) helpLine(c command) chat.Text {
	return r.voice.Say("help.line", render.With("Command", slash(c.name)), render.With("Does", r.voice.Say(render.Key("command."+c.name))))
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
	greeting := r.greeting()
	greeting.Private = true
	r.reply(greeting)
	return nil
}

// greeting offers the two things that a newcomer can do alone.
func (r *request) greeting() chat.Message {
	text := r.voice.Say("greeting")
	if r.ev.Private {
		text = render.Join("\n\n", text, r.voice.Say("greeting_private"))
	}
	return chat.Message{Text: text, Buttons: [][]chat.Button{{
		button(r.voice.Label("button.learn"), verbLearn, anyCourse),
		button(r.voice.Label("button.computer"), verbPlay, engine.Games()[0].String()),
	}}}
}
