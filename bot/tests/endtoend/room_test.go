//go:build unix

package endtoend

import (
	"strings"

	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/engine"
)

// player is somebody, and the chat in which they play.
type player struct {
	name string
	client
}

// room is two players, by side. Outside a tournament they share a chat.
type room [2]player

var names = [2]string{"Aylin", "Bora"}

func newTelegramRoom(s *faketelegram.Server) (r room) {
	group := s.Group("Club")
	for side, name := range names {
		r[side] = player{name, telegramClient{s, s.User(name, ""), group}}
	}
	return r
}

func newDiscordRoom(s *fakediscord.Server) (r room) {
	channel := s.Channel()
	for side, name := range names {
		user := s.User(strings.ToLower(name) + channel.ID)
		user.GlobalName = name
		r[side] = player{name, discordClient{s, user, channel}}
	}
	return r
}

// say runs a command with one option.
func (r room) say(who engine.Side, command, name, value string) receipt {
	return r[who].say(command, option{name, value})
}

// newest returns the bot's last public message to south.
func (r room) newest() message {
	return newest(r[engine.South].screen(), func(m message) bool { return !m.ephemeral })
}

func (r room) transcript() string {
	south, north := r[engine.South].transcript(), r[engine.North].transcript()
	if south == north {
		return south
	}
	return south + "\nAnd in north's chat:\n" + north
}
