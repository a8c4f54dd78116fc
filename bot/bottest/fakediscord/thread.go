package fakediscord

import (
	"net/http"
	"slices"
	"strings"
)

var wrongChannelType = &refusal{http.StatusBadRequest, 50024, "Cannot execute action on this channel type"}

// Threads returns the threads that the bot has started in the channel, oldest first.
func (c *Channel) Threads() []*Channel {
	return read(c.s, func() []*Channel { return slices.Clone(c.threads) })
}

func (s *Server) createThread(c *call) (any, *refusal) {
	ch, r := s.accessibleChannel(c)
	if r != nil {
		return nil, r
	}
	var body struct {
		Name        string
		Type        int
		IdleMinutes *int `json:"auto_archive_duration"`
	}
	if r := c.decode(&body); r != nil {
		return nil, r
	}
	switch {
	case ch.kind != guildText:
		return nil, wrongChannelType
	case !within(body.Name, 1, 100) || strings.TrimSpace(body.Name) == "":
		return nil, invalid("a thread's name has 1 to 100 characters")
	case body.IdleMinutes != nil && !slices.Contains([]int{60, 1440, 4320, 10080}, *body.IdleMinutes):
		return nil, invalid("auto_archive_duration is %d", *body.IdleMinutes)
	case body.Type != publicThread, ch.permissions()&CreatePublicThreads == 0:
		// Without a type it is private, which takes a permission that the bot never has.
		return nil, missingPermission
	}
	thread := s.addChannel(&Channel{Name: body.Name, kind: publicThread, guild: ch.guild, parent: ch})
	text := "started a thread: " + body.Name
	notice := &Message{ID: thread.ID, Text: text, FirstText: text, Silent: true, Written: s.time(), channel: ch, created: s.time(), system: true}
	ch.threads, ch.messages = append(ch.threads, thread), append(ch.messages, notice)
	return thread.json(), nil
}

// Members returns the names of those who were added to a thread, or pinged in it.
func (c *Channel) Members() []string {
	return read(c.s, func() []string {
		names := slices.Clone(c.added)
		for _, m := range c.messages {
			names = append(names, m.Pinged...)
		}
		slices.Sort(names)
		return slices.Compact(names)
	})
}

func (s *Server) addToThread(c *call) (any, *refusal) {
	ch, r := s.accessibleChannel(c)
	switch u := s.users[c.PathValue("user_id")]; {
	case r != nil:
		return nil, r
	case ch.kind != publicThread:
		return nil, wrongChannelType
	case ch.archived:
		return nil, &refusal{http.StatusBadRequest, 50083, "Thread is archived"}
	case ch.permissions()&SendMessagesInThreads == 0:
		return nil, missingPermission
	case u == nil || u.Stranger:
		return nil, &refusal{http.StatusNotFound, 10007, "Unknown Member"}
	default:
		ch.added = append(ch.added, u.Name)
		return nil, nil
	}
}

func (c *Channel) json() object {
	o := object{"id": c.ID, "type": c.kind}
	if c.parent != nil {
		o["parent_id"], o["guild_id"], o["name"] = c.parent.ID, c.GuildID(), c.Name
	}
	return o
}
