package bottest

import (
	"context"
	"fmt"
	"strings"

	"mancalabot/bot/bottest/fakechat"
	"mancalabot/bot/chat"
)

// Core is a [Driver] that hands events straight to the core. A room whose name starts with
// "guild" is on Discord, where "guild" and "guild-b" share a server, and any other is on Telegram.
// "anonymous", "otherbot" and "mancalabot" are senders who cannot play. It is for one goroutine.
type Core struct {
	*Rig
	Hall *fakechat.Hall
	// Languages has that of each person's client.
	Languages map[string]string
	// AdminErr is what comes of asking whether somebody is a group's admin.
	AdminErr error
	// Events counts those that have been made, and so gives each its id.
	Events int
	// Last is the latest event that was delivered.
	Last chat.Event
}

// Core gives the bot a hall for both platforms.
func (r *Rig) Core() *Core {
	c := &Core{Rig: r, Hall: fakechat.New(r.T, r.Options.Now), Languages: map[string]string{}}
	r.Options.Senders = map[chat.Platform]chat.Sender{chat.Telegram: findable{c.Hall, chat.Telegram}, chat.Discord: findable{c.Hall, chat.Discord}}
	return c
}

// findable is a hall as one platform's [chat.Findable].
type findable struct {
	*fakechat.Hall
	on chat.Platform
}

func (f findable) Address(payload string) (chat.Address, bool) {
	return chat.Address{Platform: f.on, Name: botHandle, URL: fmt.Sprintf("https://%s.example/%s", f.on, payload)}, true
}

func platformOf(room string) chat.Platform {
	if strings.HasPrefix(room, "guild") {
		return chat.Discord
	}
	return chat.Telegram
}

// Place returns where a room is.
func (*Core) Place(room string) chat.Place {
	if who, private := strings.CutPrefix(room, privatePrefix); private {
		return chat.Place{Chat: chat.Telegram.User(who).Direct()}
	}
	id, topic, _ := strings.Cut(room, "/")
	return chat.Place{Chat: platformOf(room).Chat(id), Thread: chat.ThreadID(topic)}
}

// User returns somebody as they are known on a room's platform.
func (*Core) User(who, room string) chat.User {
	kind := map[string]chat.UserKind{"anonymous": chat.Anonymous, "otherbot": chat.OtherBot, botHandle: chat.ThisBot}[who]
	if kind == chat.Anonymous {
		return chat.User{Name: "Group", Kind: kind}
	}
	return chat.User{ID: platformOf(room).User(who), Name: displayName(who), Handle: who, Kind: kind}
}

// Event returns a new event, and does not deliver it.
func (c *Core) Event(kind chat.EventKind, who, room string) chat.Event {
	c.Events++
	ev := chat.Event{
		ID: chat.EventID(fmt.Sprint("event", c.Events)), Kind: kind, Place: c.Place(room), IsAdmin: chat.EveryoneIsAdmin,
		Private: strings.HasPrefix(room, privatePrefix), From: c.User(who, room), Guest: room == Guest, Language: c.Languages[who],
	}
	if !ev.Private {
		ev.IsAdmin = func(context.Context) (bool, error) { return who == admin || who == "anonymous", c.AdminErr }
	}
	if platformOf(room) == chat.Discord {
		server, _, _ := strings.Cut(ev.Chat.Local(), "-")
		ev.Responder, ev.Server = c.Hall, chat.Discord.Server(server)
	}
	return ev
}

// Said is [Core.Event] for some text and its mentions.
func (c *Core) Said(who, room, text string) chat.Event {
	ev := c.Event(chat.MessageEvent, who, room)
	for _, found := range mention.FindAllStringSubmatch(text, -1) {
		user := c.User(strings.ToLower(found[2]), room)
		if platformOf(room) == chat.Telegram && user.Kind == chat.Person {
			user = chat.User{Handle: found[2]}
		}
		ev.Mentions = append(ev.Mentions, user)
	}
	ev.Typed, ev.Text = text, mention.ReplaceAllString(text, "")
	return ev
}

// Deliver gives the bot an event, and settles.
func (c *Core) Deliver(ev chat.Event) Receipt {
	c.Last = ev
	answer := c.Handle(ev)
	c.Settle()
	return func() (string, bool) { return answer.Notice.String(), true }
}

// Say implements [Driver].
func (c *Core) Say(who, room, text string) Receipt { return c.Deliver(c.Said(who, room, text)) }

// Press implements [Driver].
func (c *Core) Press(who string, on Message, data string) Receipt {
	ev := c.Event(chat.PressEvent, who, on.Room)
	ev.Message, ev.Data = chat.MessageID(on.ID), data
	return c.Deliver(ev)
}

// Screen implements [Driver].
func (c *Core) Screen(room string) (all []Message) {
	place := c.Place(room)
	showing := c.Hall.Showing(place.Chat)
	for i, m := range showing {
		if m.Place != place {
			continue
		}
		text := m.Text.String()
		if m.File != nil {
			text += "\nfile " + m.File.Name
		}
		if m.Image != nil {
			text += "\nimage " + m.Image.Name + ": " + m.Image.Alt
		}
		all = append(all, Message{ID: string(m.ID), Room: room, Text: text, Rows: m.Buttons, Called: m.Called, Edits: m.Edits, Core: &showing[i]})
	}
	return all
}
