package bottest

import (
	"path"
	"strings"
	"sync"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
	"mancalabot/bot/discord"
	"mancalabot/render"
)

// waitTimeout is how long a wait lasts before it fails the test.
const waitTimeout = time.Minute

// Discord is a [Driver] on a fake Discord. It is safe for concurrent use if the bot is live.
type Discord struct {
	Server *fakediscord.Server
	// Tag follows each username, so that several drivers can share a server.
	Tag string

	// rig is nil if the bot is a process.
	rig          *Rig
	answers      chan chat.Answer
	users, rooms sync.Map
}

// OnDiscord returns people on a server whose bot somebody else runs. Their actions do not wait.
func OnDiscord(server *fakediscord.Server) *Discord {
	return &Discord{Server: server}
}

// Discord puts the real adapter between the bot and a new server on loopback.
func (r *Rig) Discord() *Discord { return r.discord(fakediscord.New(r.T), false) }

// DiscordInMemory is [Rig.Discord] under testing/synctest.
func (r *Rig) DiscordInMemory() *Discord { return r.discord(r.serverInMemory(0), false) }

func (r *Rig) serverInMemory(latency time.Duration) *fakediscord.Server {
	r.T.Cleanup(func() { time.Sleep(time.Minute) }) // discordgo sleeps as it closes
	return fakediscord.NewInMemory(r.T, latency)
}

// PacedDiscord is [Rig.DiscordInMemory] with pacing on and calls that take latency.
// A call that breaks a limit, or ignores a 429's wait, fails the test.
func (r *Rig) PacedDiscord(latency time.Duration) *Discord {
	server := r.serverInMemory(latency)
	server.EnforceLimits()
	r.T.Cleanup(func() {
		for _, c := range server.Calls() {
			if c.OverLimit || c.Early {
				r.T.Fatalf("a call broke a limit: %+v", c)
			}
		}
	})
	return r.discord(server, true)
}

func (r *Rig) discord(server *fakediscord.Server, paced bool) *Discord {
	server.SetClock(r.Options.Now)
	d := OnDiscord(server)
	d.rig, d.answers = r, make(chan chat.Answer, 1)
	r.connections = append(r.connections, connection{
		platform: chat.Discord,
		newAdapter: func() Adapter {
			server.Drop() // so that WaitReady waits for the new adapter
			return discord.New(discord.Config{
				Token: fakediscord.Token, API: server.URL, Dial: server.Dial, Pace: paced,
				Commands: bot.Commands(), Profile: render.Profile(r.Options.Operator), Apologies: bot.ErrorReplies(), Now: r.Options.Now,
			})
		},
		ready: server.WaitReady,
		handled: func(ev chat.Event, answer chat.Answer) {
			if ev.Kind == chat.MessageEvent || ev.Kind == chat.PressEvent {
				d.answers <- answer
			}
		},
	})
	return d
}

// User returns a person.
func (d *Discord) User(who string) *fakediscord.User {
	if who == botHandle {
		return d.Server.Bot()
	}
	return once(&d.users, who, func() *fakediscord.User {
		user := d.Server.User(who + d.Tag)
		if user.GlobalName = displayName(who); who == admin {
			user.Permissions = fakediscord.ManageGuild
		}
		return user
	})
}

// Room returns a room's channel. "club/newest" is the last thread that the bot has started in "club", or until then that channel.
func (d *Discord) Room(room string) *fakediscord.Channel {
	if parent, ok := strings.CutSuffix(room, "/newest"); ok {
		all := append([]*fakediscord.Channel{d.Room(parent)}, d.Room(parent).Threads()...)
		return all[len(all)-1]
	}
	return once(&d.rooms, room, func() *fakediscord.Channel {
		if who, private := strings.CutPrefix(room, privatePrefix); private {
			return d.User(who).DM()
		}
		if room == Guest {
			return d.Server.ForeignChannel()
		}
		if parent, _, ok := strings.Cut(room, "/"); ok {
			return d.Room(parent).Thread()
		}
		return d.Server.Channel()
	})
}

// SetRoom gives a channel a room's name.
func (d *Discord) SetRoom(room string, c *fakediscord.Channel) {
	d.rooms.Store(room, func() *fakediscord.Channel { return c })
}

// Await waits for one command or press to be handled, and for all that follows from it, unless
// the bot is live. [Discord.Say], [Discord.Run] and [Discord.Press] call it.
func (d *Discord) Await() (answer chat.Answer) {
	if d.rig.waits() {
		select {
		case answer = <-d.answers:
		case <-time.After(waitTimeout):
			d.rig.T.Fatal("the event never reached the core")
		}
		d.rig.Settle()
	}
	return answer
}

// Run runs a slash command with options by name.
func (d *Discord) Run(who, room, command string, options fakediscord.Options) *fakediscord.Interaction {
	user := d.User(who)
	if room == Guest && !user.Installed {
		user.Installed = true
	}
	interaction := user.Run(d.Room(room), command, options)
	// A newer board may already have cleared a reply away.
	if d.Await(); d.rig.waits() && interaction.Wait().Response != fakediscord.Replied {
		interaction.WaitMessage()
	}
	return interaction
}

// Say implements [Driver]. It puts each word into the option where a person would.
func (d *Discord) Say(who, room, text string) Receipt {
	words := strings.Fields(strings.TrimPrefix(text, "/"))
	return receiptOf(d.Run(who, room, words[0], d.options(words[0], words[1:])), "")
}

// Press implements [Driver].
func (d *Discord) Press(who string, on Message, data string) Receipt {
	interaction := d.User(who).PressID(*on.Discord, data)
	receipt := receiptOf(interaction, on.ID)
	if !d.rig.waits() {
		return receipt
	}
	// A private answer looks like a notice, and only the core tells them apart.
	if d.Await().Notice == nil {
		interaction.Wait()
		return func() (string, bool) { return "", true }
	}
	d.Server.WaitUntil("the notice", func() bool { return receipt.Notice() != "" })
	return receipt
}

// receiptOf takes no deferral for an acknowledgement: it promises nothing.
func receiptOf(i *fakediscord.Interaction, pressed string) Receipt {
	return func() (notice string, acknowledged bool) {
		messages := i.Answer().Messages
		for _, m := range messages {
			if m.OnlyFor != "" && len(m.Buttons) == 0 && m.ID != pressed {
				notice = m.Text
			}
		}
		return notice, len(messages) > 0
	}
}

// Screen implements [Driver]. It has everybody's ephemeral messages.
func (d *Discord) Screen(room string) []Message { return d.convert(room, d.Room(room).Messages()) }

// History is [Discord.Screen] with the deleted messages.
func (d *Discord) History(room string) []Message { return d.convert(room, d.Room(room).History()) }

func (d *Discord) convert(room string, all []fakediscord.Message) []Message {
	return convert(all, func(m fakediscord.Message) Message {
		text := m.Text
		for _, file := range m.Files {
			if kind := path.Ext(file.Name); kind == ".png" || kind == ".gif" {
				text += "\nimage " + file.Name
			} else {
				text += "\nfile " + file.Name
			}
		}
		return Message{
			ID: m.ID, Room: room, Text: text, Called: m.Pinged, OnlyFor: strings.TrimSuffix(m.OnlyFor, d.Tag),
			Silent: m.Silent, Deleted: m.Deleted, Edits: m.Edits, Discord: &m,
			Rows: convert(m.Buttons, func(row []fakediscord.Button) []chat.Button {
				return convert(row, func(b fakediscord.Button) chat.Button { return chat.Button{Label: b.Label, Data: b.CustomID} })
			}),
		}
	})
}
