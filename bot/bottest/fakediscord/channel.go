package fakediscord

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Permission is a set of rights.
type Permission int64

// The permissions that the server enforces on the bot, and those that make a member an admin.
const (
	ViewChannel           Permission = 1 << 10
	SendMessages          Permission = 1 << 11
	AttachFiles           Permission = 1 << 15
	CreatePublicThreads   Permission = 1 << 35
	SendMessagesInThreads Permission = 1 << 38

	Administrator  Permission = 1 << 3
	ManageChannels Permission = 1 << 4
	ManageGuild    Permission = 1 << 5

	allPermissions = ViewChannel | SendMessages | AttachFiles | CreatePublicThreads | SendMessagesInThreads
)

const (
	guildText, directMessage, groupDM, publicThread = 0, 1, 3, 11

	nonceLife = 3 * time.Minute
)

// Channel is a guild channel, a thread or a DM.
type Channel struct {
	ID string
	// Name is set on a thread that the bot has started.
	Name string

	s                         *Server
	kind                      int
	guild                     int64
	parent                    *Channel
	recipient                 *User // of the bot's own DM
	guest                     bool  // the bot is not a member
	commandsOnly              bool  // the guild has installed the app without its bot
	uploadRefusal             *refusal
	denied                    Permission
	archived, locked, removed bool
	threads                   []*Channel // that the bot has started
	added                     []string   // the names of those whom it has added to a thread
	messages                  []*Message
}

// GuildID returns the id of the channel's guild, which is "0" for a DM.
func (c *Channel) GuildID() string { return strconv.FormatInt(c.guild, 10) }

// Channel returns a new text channel, in a guild of its own: successive ones
// belong to successive shards.
func (s *Server) Channel() *Channel {
	defer s.lock()()
	return s.addChannel(&Channel{kind: guildText, guild: int64(1<<30+len(s.channels)) << 22})
}

// Thread returns a new thread, which has the channel's permissions.
func (c *Channel) Thread() *Channel {
	defer c.s.lock()()
	return c.s.addChannel(&Channel{kind: publicThread, guild: c.guild, parent: c, guest: c.guest, commandsOnly: c.commandsOnly})
}

func (s *Server) addChannel(c *Channel) *Channel {
	c.s, c.ID = s, s.newID()
	s.channels[c.ID] = c
	return c
}

// Deny sets the permissions that the bot lacks here; 0 restores them all. In a
// DM, denying SendMessages blocks the bot.
func (c *Channel) Deny(p Permission) {
	defer c.s.lock()()
	c.denied = p
}

// RefuseUploads has every message with a file refused, as by a filter or a limit on the guild.
func (c *Channel) RefuseUploads(status, code int) {
	defer c.s.lock()()
	c.uploadRefusal = &refusal{status, code, "The upload is refused"}
}

// Archive archives a thread, until the next message in it.
func (c *Channel) Archive() {
	defer c.s.lock()()
	c.archived = true
}

// Lock locks a thread.
func (c *Channel) Lock() {
	defer c.s.lock()()
	c.locked = true
}

// Remove deletes the channel.
func (c *Channel) Remove() {
	defer c.s.lock()()
	c.removed = true
}

// Delete removes a message as a moderator would.
func (c *Channel) Delete(m Message) {
	defer c.s.lock()()
	if found := c.message(m.ID); found != nil {
		found.Deleted = true
	}
}

// History returns every message as it now is, oldest first, with the deleted.
func (c *Channel) History() []Message {
	return read(c.s, func() []Message { return snapshot(c.messages) })
}

// Messages returns the messages that can be seen, ephemeral ones included.
func (c *Channel) Messages() []Message {
	return slices.DeleteFunc(c.History(), func(m Message) bool { return m.Deleted })
}

// Transcript writes out the History.
func (c *Channel) Transcript() string {
	var b strings.Builder
	for _, m := range c.History() {
		b.WriteString(m.String() + "\n")
	}
	return b.String()
}

// WaitMessage waits for a visible message that matches, and returns the newest.
func (c *Channel) WaitMessage(match func(Message) bool) (found Message) {
	c.s.t.Helper()
	if !c.s.await(func() bool {
		for _, found = range slices.Backward(c.Messages()) {
			if match(found) {
				return true
			}
		}
		return false
	}) {
		c.s.t.Fatalf("fakediscord: the message did not come; the channel shows:\n%s", c.Transcript())
	}
	return found
}

// WaitText waits for a visible message that contains text.
func (c *Channel) WaitText(text string) Message {
	c.s.t.Helper()
	return c.WaitMessage(func(m Message) bool { return strings.Contains(m.Text, text) })
}

func (c *Channel) message(id string) *Message {
	for _, m := range slices.Backward(c.messages) {
		if m.ID == id {
			return m
		}
	}
	return nil
}

func (c *Channel) permissions() Permission {
	if c.parent != nil {
		return c.parent.permissions() &^ c.denied
	}
	return allPermissions &^ c.denied
}
