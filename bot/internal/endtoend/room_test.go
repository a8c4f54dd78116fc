//go:build unix

package endtoend

import (
	"slices"
	"strings"

	"mancalabot/bot/internal/fakediscord"
	"mancalabot/bot/internal/faketelegram"
	"mancalabot/engine"
)

// names are the players', by side.
var names = [2]string{"Aylin", "Bora"}

// room is a chat with two people in it. No method waits for the bot.
type room interface {
	// say runs a command with one option, which Telegram does not name.
	say(who engine.Side, command, option, value string) receipt
	// press presses a button of the message that newest last returned.
	press(who engine.Side, data string) receipt
	// newest returns the bot's last public message and the data of its buttons.
	newest() (text string, buttons []string)
	// redelivers reports whether the platform repeats what the bot did not acknowledge.
	redelivers() bool
	transcript() string
}

// receipt reports whether the bot has acknowledged an action, and with what words.
type receipt func() (words string, acknowledged bool)

type telegramRoom struct {
	server *faketelegram.Server
	group  *faketelegram.Chat
	users  [2]*faketelegram.User
	seen   faketelegram.Message
}

func newTelegramRoom(s *faketelegram.Server) *telegramRoom {
	return &telegramRoom{server: s, group: s.Group("Club"), users: [2]*faketelegram.User{s.User(names[0], ""), s.User(names[1], "")}}
}

func (r *telegramRoom) say(who engine.Side, command, _, value string) receipt {
	said := r.users[who].Say(r.group, "/"+command+"@"+faketelegram.BotName+" "+value)
	return func() (string, bool) {
		if last := r.group.Last(); last.ReplyTo == said.ID {
			return last.Text, true
		}
		return "", r.server.Pending() == 0
	}
}

func (r *telegramRoom) press(who engine.Side, data string) receipt {
	press := r.users[who].PressData(r.seen, data)
	return func() (string, bool) {
		select {
		case <-press.Answered():
			return press.Answer().Text, true
		default:
			return "", r.server.Pending() == 0
		}
	}
}

func (r *telegramRoom) newest() (text string, buttons []string) {
	r.seen = r.group.Last()
	for _, b := range slices.Concat(r.seen.Buttons...) {
		buttons = append(buttons, b.Data)
	}
	return r.seen.Text, buttons
}

func (r *telegramRoom) redelivers() bool   { return true }
func (r *telegramRoom) transcript() string { return r.group.Transcript() }

type discordRoom struct {
	channel *fakediscord.Channel
	users   [2]*fakediscord.User
	seen    fakediscord.Message
}

func newDiscordRoom(s *fakediscord.Server) *discordRoom {
	r := &discordRoom{channel: s.Channel()}
	for side, name := range names {
		r.users[side] = s.User(strings.ToLower(name) + r.channel.ID)
		r.users[side].GlobalName = name
	}
	return r
}

func (r *discordRoom) say(who engine.Side, command, option, value string) receipt {
	return receiptOf(r.users[who].Run(r.channel, command, fakediscord.Options{option: value}))
}

func (r *discordRoom) press(who engine.Side, data string) receipt {
	return receiptOf(r.users[who].PressID(r.seen, data))
}

// receiptOf takes no deferral for an acknowledgement: it promises nothing.
func receiptOf(i *fakediscord.Interaction) receipt {
	return func() (words string, acknowledged bool) {
		for _, m := range i.Answer().Messages {
			words, acknowledged = words+m.Text, true
		}
		return words, acknowledged
	}
}

func (r *discordRoom) newest() (text string, buttons []string) {
	for _, m := range r.channel.Messages() {
		if m.OnlyFor == "" && !m.Thinking {
			r.seen = m
		}
	}
	for _, b := range slices.Concat(r.seen.Buttons...) {
		buttons = append(buttons, b.CustomID)
	}
	return r.seen.Text, buttons
}

func (r *discordRoom) redelivers() bool   { return false }
func (r *discordRoom) transcript() string { return r.channel.Transcript() }
