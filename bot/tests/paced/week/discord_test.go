package week

import (
	"strings"
	"testing"
	"time"

	"mancalabot/bot"
	fake "mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
	"mancalabot/bot/discord"
)

// onDiscord is a channel in which the bot may start threads.
type onDiscord struct {
	server   *fake.Server
	channels map[room]*fake.Channel
}

func newDiscord(t *testing.T, members []member, language string) platform {
	t.Cleanup(func() { time.Sleep(time.Minute) }) // discordgo sleeps as it closes
	server := fake.NewInMemory(t, latency)
	server.EnforceLimits()
	p := onDiscord{server, map[room]*fake.Channel{group: server.Channel()}}
	for _, m := range members {
		u := server.User(string(m))
		u.Locale, p.channels[m.private()] = language, u.DM()
	}
	server.User(string(members[0])).Permissions = fake.ManageGuild
	t.Cleanup(func() {
		for _, c := range server.Calls() {
			if c.OverLimit || c.Early {
				t.Fatalf("a call broke a limit: %+v", c)
			}
		}
	})
	serve(t, chat.Discord, discord.New(discord.Config{
		Token: fake.Token, API: server.URL, Dial: server.Dial, Pace: true, Commands: bot.Commands(), Apologies: bot.ErrorReplies(),
	}))
	server.WaitReady()
	return p
}

func (p onDiscord) say(who member, in room, c command) {
	options := fake.Options{}
	for _, o := range c.options {
		if name, mention := strings.CutPrefix(o.value, "@"); mention {
			options[o.name] = p.server.User(name)
		} else {
			options[o.name] = o.value
		}
	}
	p.server.User(string(who)).Run(p.channels[in], c.name, options)
}

func (p onDiscord) press(who member, on message, b chat.Button) func() string {
	pressed := p.server.User(string(who)).PressID(on.native.(fake.Message), b.Data)
	return func() string {
		for _, m := range pressed.Answer().Messages {
			if m.OnlyFor != "" && len(m.Buttons) == 0 && m.Edits == 0 {
				return m.Text
			}
		}
		return ""
	}
}

func (p onDiscord) showing(in room) []message { return fromDiscord(in, p.channels[in].Messages()) }
func (p onDiscord) history(in room) []message { return fromDiscord(in, p.channels[in].History()) }

func (p onDiscord) threads() (all []room) {
	for _, thread := range p.channels[group].Threads() {
		p.channels[room(thread.Name)] = thread
		all = append(all, room(thread.Name))
	}
	return all
}

func fromDiscord(in room, all []fake.Message) []message {
	return convert(all, func(m fake.Message) message {
		shown := message{
			id: m.ID, in: in, text: m.Text, blocks: between(m.Content, "```", "```"),
			onlyFor: member(m.OnlyFor), silent: m.Silent, deleted: m.Deleted, edits: m.Edits, native: m,
		}
		for _, row := range m.Buttons {
			var buttons []chat.Button
			for _, b := range row {
				buttons = append(buttons, chat.Button{Label: b.Label, Data: b.CustomID})
			}
			shown.buttons = append(shown.buttons, buttons)
		}
		return shown
	})
}
