package week

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot"
	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/bot/telegram"
)

// onTelegram is a supergroup in privacy mode.
type onTelegram struct {
	users map[member]*fake.User
	chats map[room]*fake.Chat
}

func newTelegram(t *testing.T, members []member, language string) platform {
	server := fake.New(t, fake.Options{InMemory: true, RateLimits: true, NoSpec: true, Delay: func() time.Duration { return latency / 2 }})
	p := onTelegram{map[member]*fake.User{}, map[room]*fake.Chat{group: server.Supergroup("Club")}}
	for _, m := range members {
		u := server.User(string(m), string(m))
		u.Language = language
		p.users[m], p.chats[m.private()] = u, u.Private()
	}
	p.chats[group].Promote(p.users[members[0]])
	t.Cleanup(func() {
		time.Sleep(time.Second) // for the calls still on their way
		if refused := server.Usage().Refused; refused > 0 {
			t.Errorf("%d calls met a 429", refused)
		}
	})
	serve(t, chat.Telegram, telegram.New(telegram.Config{Token: fake.Token, API: server.URL, Dial: server.Dial, Pace: true, Commands: bot.Commands()}))
	return p
}

func (p onTelegram) say(who member, in room, c command) {
	c.name += "@" + fake.BotName
	p.users[who].Say(p.chats[in], c.String())
}

func (p onTelegram) press(who member, on message, b chat.Button) func() string {
	pressed := p.users[who].PressData(on.native.(fake.Message), b.Data)
	return func() string { return pressed.Answer().Text }
}

func (p onTelegram) showing(in room) []message { return fromTelegram(in, p.chats[in].Showing()) }

func (p onTelegram) history(in room) []message {
	return fromTelegram(in, slices.DeleteFunc(p.chats[in].Messages(), func(m fake.Message) bool { return !m.FromBot() }))
}

func (onTelegram) threads() []room { return nil }

func fromTelegram(in room, all []fake.Message) []message {
	return convert(all, func(m fake.Message) message {
		shown := message{
			id: fmt.Sprint(in, m.ID), in: in, text: strings.ReplaceAll(m.Text, "@"+fake.BotName, ""),
			silent: m.Silent, deleted: m.Deleted, edits: m.Edits, native: m,
		}
		for _, block := range between(m.HTML, "<pre>", "</pre>") {
			shown.blocks = append(shown.blocks, html.UnescapeString(block))
		}
		for _, row := range m.Buttons {
			var buttons []chat.Button
			for _, b := range row {
				buttons = append(buttons, chat.Button{Label: b.Label, Data: b.Data})
			}
			shown.buttons = append(shown.buttons, buttons)
		}
		return shown
	})
}
