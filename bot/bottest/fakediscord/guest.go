package fakediscord

import (
	"net/http"
	"slices"
	"strconv"
)

// Where a command is used, and what the app was added to.
const (
	inGuild, inBotDM, inOthersDM = 0, 1, 2
	guildInstall, userInstall    = 0, 1
)

// guestFollowUps is how many an interaction may have where only a user has installed the app.
const guestFollowUps = 5

// FriendsDM returns a new DM between two people, where the bot is a guest.
func (s *Server) FriendsDM() *Channel {
	defer s.lock()()
	return s.addChannel(&Channel{kind: directMessage, guest: true})
}

// GroupDM returns a new DM among several people, where the bot is a guest.
func (s *Server) GroupDM() *Channel {
	defer s.lock()()
	return s.addChannel(&Channel{kind: groupDM, guest: true})
}

// ForeignChannel returns a new channel in a guild that has not added the bot.
func (s *Server) ForeignChannel() *Channel {
	c := s.Channel()
	defer s.lock()()
	c.guest = true
	return c
}

// CommandsOnlyChannel returns a new channel in a guild that has installed the app
// without its bot. Nothing in an interaction from there shows that the bot is missing.
func (s *Server) CommandsOnlyChannel() *Channel {
	c := s.ForeignChannel()
	defer s.lock()()
	c.commandsOnly = true
	return c
}

// SetMember adds the bot to the channel's guild, or removes it and leaves its commands.
func (c *Channel) SetMember(member bool) {
	defer c.s.lock()()
	for _, other := range c.s.channels {
		if other.guild == c.guild {
			other.guest, other.commandsOnly = !member, !member
		}
	}
}

func (c *Channel) needsUserInstall() bool { return c.guest && !c.commandsOnly }

func (s *Server) getGuild(c *call) (any, *refusal) {
	id, _ := strconv.ParseInt(c.PathValue("guild_id"), 10, 64)
	for _, ch := range s.channels {
		if ch.guild == id && !ch.guest {
			return object{"id": ch.GuildID(), "name": "Club"}, nil
		}
	}
	return nil, &refusal{http.StatusNotFound, 10004, "Unknown Guild"}
}

func (c *Channel) context() int {
	switch {
	case c.guild != 0:
		return inGuild
	case c.guest:
		return inOthersDM
	}
	return inBotDM
}

// offers reports whether a client would list the command for u here.
func (c *Channel) offers(command *Command, u *User) bool {
	if command.Contexts != nil && !slices.Contains(command.Contexts, c.context()) {
		return false
	}
	byGuild := command.Installs == nil || slices.Contains(command.Installs, guildInstall)
	return byGuild && !c.needsUserInstall() || u.Installed && slices.Contains(command.Installs, userInstall)
}

// owners names the installations that an interaction comes by. A press in a
// guest chat comes by that of whoever caused the message to be posted.
func (c *Channel) owners(u *User, pressed *Message) object {
	owners := object{}
	if !c.needsUserInstall() {
		owners[strconv.Itoa(guildInstall)] = strconv.FormatInt(c.guild, 10)
	}
	if c.needsUserInstall() && pressed != nil {
		return pressed.via.owners
	}
	if u.Installed {
		owners[strconv.Itoa(userInstall)] = u.ID
	}
	return owners
}
