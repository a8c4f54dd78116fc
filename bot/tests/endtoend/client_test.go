//go:build unix

package endtoend

import (
	"fmt"
	"slices"
	"strings"

	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

// client is one person's view of one chat. No method waits for the bot.
type client interface {
	say(command string, options ...option) receipt
	press(on message, data string) receipt
	// screen returns the bot's messages that the person can see, oldest first.
	screen() []message
	// redelivers reports whether the platform repeats what the bot did not acknowledge.
	redelivers() bool
	transcript() string
}

// option is an argument of a command. Telegram does not name it. The value
// "@name" is a person, and a switch has its own name for its value.
type option struct{ name, value string }

// receipt reports whether the bot has acknowledged an action, and with what words.
type receipt func() (words string, acknowledged bool)

// message is one of the bot's, as it was at some moment.
type message struct {
	id, text  string
	buttons   []chat.Button
	ephemeral bool

	// One of these is set.
	telegram faketelegram.Message
	discord  fakediscord.Message
}

func (m message) String() string {
	text := m.text + "\n"
	for _, b := range m.buttons {
		text += "[" + b.Label + "]"
	}
	return text
}

// find returns the data of the first button that fits, or nothing.
func (m message) find(fits func(chat.Button) bool) string {
	if i := slices.IndexFunc(m.buttons, fits); i >= 0 {
		return m.buttons[i].Data
	}
	return ""
}

// button returns the data of the first button that has a verb, or nothing.
func (m message) button(verb string) string {
	return m.find(func(b chat.Button) bool { return strings.HasPrefix(b.Data, verb+":") })
}

// newest returns the last message that fits, or the zero one.
func newest(screen []message, fits func(message) bool) message {
	for _, m := range slices.Backward(screen) {
		if fits(m) {
			return m
		}
	}
	return message{}
}

type telegramClient struct {
	server *faketelegram.Server
	user   *faketelegram.User
	chat   *faketelegram.Chat
}

func (c telegramClient) say(command string, options ...option) receipt {
	text := "/" + command + "@" + faketelegram.BotName
	for _, o := range options {
		text += " " + o.value
	}
	said := c.user.Say(c.chat, text)
	return func() (string, bool) {
		if last := c.chat.Last(); last.ReplyTo == said.ID {
			return last.Text, true
		}
		return "", c.server.Pending() == 0
	}
}

func (c telegramClient) press(on message, data string) receipt {
	press := c.user.PressData(on.telegram, data)
	return func() (string, bool) {
		select {
		case <-press.Answered():
			return press.Answer().Text, true
		default:
			return "", c.server.Pending() == 0
		}
	}
}

func (c telegramClient) screen() (all []message) {
	for _, m := range c.chat.Showing() {
		shown := message{id: fmt.Sprint(c.chat.ID(), "/", m.ID), text: m.Text, telegram: m}
		if m.Picture != nil {
			shown.text += "\nimage " + m.Picture.Name
		}
		for _, b := range slices.Concat(m.Buttons...) {
			shown.buttons = append(shown.buttons, chat.Button{Label: b.Label, Data: b.Data})
		}
		all = append(all, shown)
	}
	return all
}

func (c telegramClient) redelivers() bool   { return true }
func (c telegramClient) transcript() string { return c.chat.Transcript() }

type discordClient struct {
	server  *fakediscord.Server
	user    *fakediscord.User
	channel *fakediscord.Channel
}

func (c discordClient) say(command string, options ...option) receipt {
	values := fakediscord.Options{}
	for _, o := range options {
		switch name, isPerson := strings.CutPrefix(o.value, "@"); {
		case isPerson:
			values[o.name] = c.server.User(name)
		case o.value == o.name:
			values[o.name] = true
		default:
			values[o.name] = o.value
		}
	}
	return receiptOf(c.user.Run(c.channel, command, values))
}

func (c discordClient) press(on message, data string) receipt {
	return receiptOf(c.user.PressID(on.discord, data))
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

func (c discordClient) screen() (all []message) {
	for _, m := range c.channel.Messages() {
		if m.Thinking || m.OnlyFor != "" && m.OnlyFor != c.user.Name {
			continue
		}
		shown := message{id: m.ID, text: m.Text, ephemeral: m.OnlyFor != "", discord: m}
		for _, file := range m.Files {
			shown.text += "\nimage " + file.Name
		}
		for _, b := range slices.Concat(m.Buttons...) {
			shown.buttons = append(shown.buttons, chat.Button{Label: b.Label, Data: b.CustomID})
		}
		all = append(all, shown)
	}
	return all
}

func (c discordClient) redelivers() bool   { return false }
func (c discordClient) transcript() string { return c.channel.Transcript() }
