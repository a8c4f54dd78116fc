//go:build unix

package endtoend

import (
	"fmt"
	"slices"
	"strings"

	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// player is somebody, and the chat in which they play. No method waits for the bot.
type player struct {
	people    bottest.Driver
	who, room string
}

func (p player) name() string { return strings.ToUpper(p.who[:1]) + p.who[1:] }

func (p player) say(text string) bottest.Receipt { return p.people.Say(p.who, p.room, text) }

func (p player) press(on bottest.Message, label string) bottest.Receipt {
	b, _ := on.Button(label)
	return p.people.Press(p.who, on, b.Data)
}

// newest returns the bot's last public message that fits, or the zero one.
func (p player) newest(fits func(bottest.Message) bool) bottest.Message {
	return bottest.Newest(p.people.Screen(p.room), func(m bottest.Message) bool { return m.OnlyFor == "" && fits(m) })
}

func anyMessage(bottest.Message) bool { return true }

// redelivers reports whether the player's platform repeats what the bot did not acknowledge.
func (p player) redelivers() bool {
	_, onTelegram := p.people.(*bottest.Telegram)
	return onTelegram
}

// room is two players, by side. Outside a tournament they share a chat.
type room [2]player

// newPeople returns people and chats that nothing else on the platform uses.
func (w *world) newPeople(on chat.Platform) bottest.Driver {
	w.drivers++
	tg, d := bottest.OnTelegram(w.telegram), bottest.OnDiscord(w.discord)
	tg.Tag = fmt.Sprint("_", w.drivers)
	if d.Tag = tg.Tag; on == chat.Discord {
		return d
	}
	return tg
}

func (w *world) newRoom(on chat.Platform) room {
	people := w.newPeople(on)
	return room{engine.South: {people, "aylin", "club"}, engine.North: {people, "bora", "club"}}
}

// transcript returns what the players' chats show.
func transcript(players ...player) string {
	var chats []string
	for _, p := range players {
		chats = append(chats, fmt.Sprintf("In %s:\n%v", p.room, p.people.Screen(p.room)))
	}
	return strings.Join(slices.Compact(chats), "\n")
}
