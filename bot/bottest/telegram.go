package bottest

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/bot/telegram"
	"mancalabot/render"
)

// Telegram is a [Driver] on a fake Telegram, where the bot is in privacy mode. It is safe for concurrent use.
type Telegram struct {
	Server *faketelegram.Server
	// Tag follows each handle, so that several drivers can share a server.
	Tag string
	// NewGroup makes a group when it is first named. By default that is a basic one.
	NewGroup func(title string) *faketelegram.Chat

	// rig is nil if the bot is a process.
	rig          *Rig
	users, rooms sync.Map
}

// OnTelegram returns people on a server whose bot somebody else runs. Their actions do not wait.
func OnTelegram(server *faketelegram.Server) *Telegram {
	return &Telegram{Server: server, NewGroup: server.Group}
}

// Telegram puts the real adapter between the bot and a new server. If that has rate
// limits, the adapter is paced, and a call that meets a 429 fails the test.
func (r *Rig) Telegram(options faketelegram.Options) *Telegram {
	options.Now = r.Options.Now
	server := faketelegram.New(r.T, options)
	r.T.Cleanup(func() {
		if options.InMemory {
			time.Sleep(time.Second) // for the calls still on their way
		}
		if refused := server.Usage().Refused; refused > 0 {
			r.T.Errorf("%d calls met a 429", refused)
		}
	})
	var polls int
	r.connections = append(r.connections, connection{
		platform: chat.Telegram,
		newAdapter: func() Adapter {
			polls = server.Calls("getUpdates")
			return telegram.New(telegram.Config{
				Token: faketelegram.Token, API: server.URL, Dial: server.Dial, Pace: options.RateLimits,
				Commands: bot.Commands(), Profile: render.Profile(r.Options.Operator), Now: r.Options.Now,
			})
		},
		ready: func() { server.WaitCalls("getUpdates", polls+1) },
	})
	tg := OnTelegram(server)
	tg.rig = r
	return tg
}

// User returns a person.
func (tg *Telegram) User(who string) *faketelegram.User {
	return once(&tg.users, who, func() *faketelegram.User { return tg.Server.User(displayName(who), who+tg.Tag) })
}

// Room returns a room's chat.
func (tg *Telegram) Room(room string) *faketelegram.Chat {
	return once(&tg.rooms, room, func() *faketelegram.Chat {
		if who, private := strings.CutPrefix(room, privatePrefix); private {
			return tg.User(who).Private()
		}
		if room == Guest {
			return tg.Server.Elsewhere(room)
		}
		if forum, topic, ok := strings.Cut(room, "/"); ok {
			return once(&tg.rooms, forum, func() *faketelegram.Chat { return tg.Server.Forum(forum) }).Topic(tg.User(admin), topic)
		}
		group := tg.NewGroup(displayName(room))
		group.Promote(tg.User(admin))
		return group
	})
}

// SetRoom gives a chat a room's name.
func (tg *Telegram) SetRoom(room string, c *faketelegram.Chat) {
	tg.rooms.Store(room, func() *faketelegram.Chat { return c })
}

// Await waits until the bot has said all that follows from the updates so far, unless it is live.
// [Telegram.Say] and [Telegram.Press] call it.
func (tg *Telegram) Await() {
	if tg.rig.waits() {
		tg.Server.WaitConfirmed()
		tg.rig.awaitIdle()
		tg.rig.Settle()
	}
}

// Say implements [Driver]. A command is given the bot's name, and the notice is the text of a reply.
func (tg *Telegram) Say(who, room, text string) Receipt {
	text = mention.ReplaceAllString(text, "${0}"+tg.Tag)
	text = strings.ReplaceAll(text, "@"+botHandle+tg.Tag, "@"+faketelegram.BotName)
	if command, rest, _ := strings.Cut(text, " "); strings.HasPrefix(command, "/") {
		text = strings.TrimSpace(command + "@" + faketelegram.BotName + " " + rest)
	}
	in := tg.Room(room)
	said := tg.User(who).Say(in, text)
	tg.Await()
	return func() (string, bool) {
		if last := in.Last(); last.ReplyTo == said.ID {
			return last.Text, true
		}
		return "", tg.Server.Pending() == 0
	}
}

// Press implements [Driver].
func (tg *Telegram) Press(who string, on Message, data string) Receipt {
	press := tg.User(who).PressData(*on.Telegram, data)
	if tg.Await(); tg.rig.waits() {
		press.Answer()
	}
	return func() (string, bool) {
		select {
		case <-press.Answered():
			return press.Answer().Text, true
		default:
			return "", tg.Server.Pending() == 0
		}
	}
}

// Screen implements [Driver].
func (tg *Telegram) Screen(room string) []Message { return fromTelegram(room, tg.Room(room).Showing()) }

// History is [Telegram.Screen] with the deleted messages.
func (tg *Telegram) History(room string) []Message {
	return fromTelegram(room, slices.DeleteFunc(tg.Room(room).Messages(), func(m faketelegram.Message) bool { return !m.FromBot() }))
}

func fromTelegram(room string, all []faketelegram.Message) []Message {
	return convert(all, func(m faketelegram.Message) Message {
		text := strings.ReplaceAll(m.Text, "@"+faketelegram.BotName, "")
		if m.File != nil {
			text += "\nfile " + m.File.Name
		}
		if m.Picture != nil {
			text += "\nimage " + m.Picture.Name
		}
		return Message{
			ID: fmt.Sprint(m.Chat.ID(), "/", m.ID), Room: room, Text: text, Silent: m.Silent, Deleted: m.Deleted, Edits: m.Edits, Telegram: &m,
			Called: convert(m.Notified, func(u *faketelegram.User) string { return u.Name }),
			Rows: convert(m.Buttons, func(row []faketelegram.Button) []chat.Button {
				return convert(row, func(b faketelegram.Button) chat.Button { return chat.Button{Label: b.Label, Data: b.Data} })
			}),
		}
	})
}
