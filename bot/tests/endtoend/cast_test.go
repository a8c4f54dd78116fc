//go:build unix

package endtoend

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

// cast makes a script's people and chats as it names them. The room "private" is
// each person's own, "abroad" is their own on the other platform, "topic" is a topic
// or a thread, and the bot is not a member of "guest". Aylin is an admin.
type cast struct {
	world    *world
	platform chat.Platform
	// tag makes its handles unlike any other script's.
	tag     string
	clients map[[2]string]client

	users    map[string]*faketelegram.User
	groups   map[string]*faketelegram.Chat
	channels map[string]*fakediscord.Channel
}

func (w *world) newCast(on chat.Platform) *cast {
	w.casts++
	return &cast{
		world: w, platform: on, tag: "_" + strconv.Itoa(w.casts), clients: map[[2]string]client{},
		users: map[string]*faketelegram.User{}, groups: map[string]*faketelegram.Chat{}, channels: map[string]*fakediscord.Channel{},
	}
}

func (c *cast) handle(who string) string { return who + c.tag }

func (c *cast) client(who, room string) client {
	key := [2]string{who, room}
	switch {
	case c.clients[key] != nil:
	case (c.platform == chat.Telegram) != (room == "abroad"):
		c.clients[key] = c.onTelegram(who, room)
	default:
		c.clients[key] = c.onDiscord(who, room)
	}
	return c.clients[key]
}

func displayName(who string) string { return strings.ToUpper(who[:1]) + who[1:] }

func (c *cast) onTelegram(who, room string) client {
	server := c.world.telegram
	if c.users[who] == nil {
		c.users[who] = server.User(displayName(who), c.handle(who))
	}
	user := c.users[who]
	switch {
	case room == "private" || room == "abroad":
		return telegramClient{server, user, user.Private()}
	case c.groups[room] != nil:
	case room == "guest":
		c.groups[room] = server.Elsewhere(room)
	case room == "topic":
		c.groups[room] = server.Forum(room).Topic(user, room)
	default:
		c.groups[room] = server.Supergroup(room)
		if who == "aylin" {
			c.groups[room].Promote(user)
		}
	}
	return telegramClient{server, user, c.groups[room]}
}

func (c *cast) onDiscord(who, room string) client {
	server := c.world.discord
	user := server.User(c.handle(who))
	if user.GlobalName == "" {
		user.GlobalName, user.Installed = displayName(who), true
		if who == "aylin" {
			user.Permissions = fakediscord.ManageGuild
		}
	}
	switch {
	case room == "private" || room == "abroad":
		return discordClient{server, user, user.DM()}
	case c.channels[room] != nil:
	case room == "guest":
		c.channels[room] = server.ForeignChannel()
	case room == "topic":
		c.channels[room] = server.Channel().Thread()
	default:
		c.channels[room] = server.Channel()
	}
	return discordClient{server, user, c.channels[room]}
}

// transcript has each of the chats once.
func (c *cast) transcript() string {
	var chats []string
	for key, client := range c.clients {
		chats = append(chats, fmt.Sprintf("In %s:\n%s", key[1], client.transcript()))
	}
	slices.Sort(chats)
	return strings.Join(slices.Compact(chats), "\n")
}
