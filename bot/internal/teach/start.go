package teach

import (
	"cmp"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/press"
	"mancalabot/bot/internal/startlink"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// startCommand follows a start link, or else greets.
func startCommand(r *action.Request, args typed.Args) error {
	if link, ok := startlink.Parse(args.Words); ok && r.FromPerson() {
		if follow, known := r.Registry.Links[link.Kind]; known {
			link.Game = cmp.Or(link.Game, args.Game)
			return follow(r, link)
		}
	}
	m := greeting(r)
	m.Private = true
	r.Reply(m)
	return nil
}

// greetGroup greets a chat that the bot has joined. In a private chat the person's /start follows at once.
func greetGroup(r *action.Request) {
	if !r.InOwnChat() {
		r.Reply(greeting(r))
	}
}

// greeting offers the two things that a newcomer can do alone.
func greeting(r *action.Request) chat.Message {
	text := r.Voice.Say("greeting")
	if r.InOwnChat() {
		text = render.Join("\n\n", text, r.Voice.Say("greeting_private"))
	}
	return chat.Message{Text: text, Buttons: [][]chat.Button{{
		press.Button(r.Voice.Label("button.learn"), verbLearn, anyCourse),
		press.Button(r.Voice.Label("button.computer"), press.Play, engine.Games()[0].String()),
	}}}
}
