package teach

import (
	"cmp"
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/boards"
	"mancalabot/bot/internal/press"
	"mancalabot/bot/internal/startlink"
	"mancalabot/bot/internal/typed"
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

// greeting is the home screen: the games that await the asker, and each thing that they could start.
func greeting(r *action.Request) chat.Message {
	m := chat.Message{Text: r.Voice.Say("greeting")}
	if r.InOwnChat() {
		m.Text = render.Join("\n\n", m.Text, r.Voice.Say("greeting_private"))
	}
	if games := action.Keep(r.AtHand(), r.MyTurn); len(games) > 0 && r.Event.Kind != chat.Joined {
		games = games[:min(len(games), boards.MaxPerRow)]
		m.Text = render.Join("\n", r.Voice.Say("home.awaiting"), r.List(games))
		var row []chat.Button
		for _, g := range games {
			row = append(row, press.GameButton(fmt.Sprintf("#%d", g.ID), press.Board, g.Match, ""))
		}
		m.Buttons = append(m.Buttons, row)
	}
	m.Buttons = append(m.Buttons, r.StartButtons())
	if r.Can.PostUnasked && !r.SeeksOff {
		m.Buttons = append(m.Buttons, []chat.Button{press.Call{Command: "seek"}.Button(r.Voice.Label("command.seek"))})
	}
	m.Buttons = append(m.Buttons, []chat.Button{
		press.Button(r.Voice.Label("button.learn"), press.Learn, anyCourse),
		press.Call{Command: "puzzle"}.Button(r.Voice.Label("button.puzzle")),
	})
	if !r.InOwnChat() && r.Can.PostUnasked {
		m.Buttons = append(m.Buttons, []chat.Button{press.Call{Command: "tournament"}.Button(r.Voice.Label("button.tournament"))})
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
