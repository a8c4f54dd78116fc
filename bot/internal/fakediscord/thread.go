package fakediscord

import (
	"net/http"
	"slices"
	"strings"
)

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
		return nil, &refusal{http.StatusBadRequest, 50024, "Cannot execute action on this channel type"}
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

func (c *Channel) json() object {
	o := object{"id": c.ID, "type": c.kind}
	if c.parent != nil {
		o["parent_id"], o["guild_id"], o["name"] = c.parent.ID, c.GuildID(), c.Name
	}
	return o
}
