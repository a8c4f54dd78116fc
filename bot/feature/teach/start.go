package teach

import (
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
)

// startCommand follows a start link, or else greets. A link that it does not know may be somebody's first visit, and so is not refused.
func startCommand(r *action.Request, args typed.Args) error {
	link, _ := startlink.Parse(args.Words)
	follow, known := r.Registry.Links[link.Kind]
	if known && r.FromPerson() && len(strings.Fields(args.Raw)) == 1 {
		return follow(r, link)
	}
	m := greeting(r)
	if len(args.Words) > 0 {
		m.Text = render.Join("\n\n", r.Voice.Say("refuse.unknown_word", render.Quoted("Word", args.Raw)), m.Text)
	}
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

// greeting is the home screen: the games that await the asker, and each thing that they could start.
func greeting(r *action.Request) chat.Message {
	m := chat.Message{Text: r.Voice.Say("greeting")}
	if r.InOwnChat() {
		m.Text = render.Join("\n\n", m.Text, r.Voice.Say("greeting_private"))
	}
	if games := action.Keep(r.GamesHere(), r.MyTurn); len(games) > 0 && r.Event.Kind != chat.Joined {
		games = boards.ByUrgency(games, r.Who)[:min(len(games), boards.MaxPerRow)]
		m.Text, m.Buttons = render.Join("\n", r.Voice.Say("home.awaiting"), r.List(games)), boards.ListButtons(games)
	}
	m.Buttons = append(m.Buttons, r.StartButtons())
	if r.Can.PostUnasked && r.Registry.Offers(command.Seek) {
		m.Buttons = append(m.Buttons, []chat.Button{press.Call{Command: command.Seek}.Button(r.Voice.Label("command.seek"))})
	}
	m.Buttons = append(m.Buttons, []chat.Button{
		press.Button(r.Voice.Label("button.learn"), press.Learn, anyCourse),
		press.Call{Command: command.Puzzle}.Button(r.Voice.Label("button.puzzle")),
	})
	if !r.InOwnChat() && r.Can.PostUnasked {
		m.Buttons = append(m.Buttons, []chat.Button{press.Call{Command: command.Tournament}.Button(r.Voice.Label("button.tournament"))})
	}
	if all, ok := r.AllGamesButton(); ok {
		if last := len(m.Buttons) - 1; len(m.Buttons) == boards.MaxRows {
			m.Buttons[last] = append(m.Buttons[last], all)
		} else {
			m.Buttons = append(m.Buttons, []chat.Button{all})
		}
	}
	return m
}
