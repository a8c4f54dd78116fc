package script

import (
	"bytes"
	"errors"
	"strings"

	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// coreSteps are those that only the core's driver can play.
var coreSteps = []step{
	deliver(`(\pL+) replies to (\w+): (.*)`, func(c *Conversation, core *bottest.Core, room string, a []string) chat.Event {
		ev := core.Said(a[0], room, a[2])
		ev.ReplyTo = &chat.Quote{Message: "theirs", From: core.User(a[1], room)}
		if board, ok := c.marked[a[1]]; ok {
			ev.ReplyTo = &chat.Quote{Message: chat.MessageID(board.ID), From: core.User("mancalabot", room)}
		}
		return ev
	}),
	deliver(`the event is repeated`, func(_ *Conversation, core *bottest.Core, _ string, _ []string) chat.Event { return core.Last }),
	deliver(`the bot is (added|removed)`, func(_ *Conversation, core *bottest.Core, room string, a []string) chat.Event {
		return core.Event(map[string]chat.EventKind{"added": chat.Joined, "removed": chat.Left}[a[0]], "admin", room)
	}),
	deliver(`the chat was (\w+)`, func(_ *Conversation, core *bottest.Core, room string, a []string) chat.Event {
		ev := core.Event(chat.Moved, "admin", a[0])
		ev.MovedTo = core.Place(room).Chat
		return ev
	}),
	on(`(\pL+) forges (.*) on (\w+)`, func(c *Conversation, a []string) { c.send(a[0], c.marked[a[2]], a[1]) }),

	onCore(`(\pL+) has a client in (\S+)`, func(_ *Conversation, core *bottest.Core, _ string, a []string) { core.Languages[a[0]] = a[1] }),
	onCore(`admins cannot be checked`, func(_ *Conversation, core *bottest.Core, _ string, _ []string) { core.AdminErr = errors.New("502") }),
	onCore(`(\w+) is deleted`, func(c *Conversation, core *bottest.Core, room string, a []string) {
		core.Hall.Remove(core.Place(room).Chat, chat.MessageID(c.marked[a[0]].ID))
	}),
	onCore(`down (\S+)`, func(c *Conversation, core *bottest.Core, _ string, a []string) {
		core.Clock.Advance(c.duration(a[0]))
		c.restart()
	}),
	onCore(`(\pL+) has just said (.+)`, func(_ *Conversation, core *bottest.Core, room string, a []string) {
		core.Handle(core.Said(a[0], room, a[1]))
	}),
	on(`before any job, (\w+) gets (.+) and never (\w+) from (.+)`, func(c *Conversation, a []string) {
		c.speaker = a[0]
		ev := c.core().Said(a[0], c.here().room, a[3])
		ev.Responder = c.core().Hall
		c.happen(func() { c.core().Handle(ev) })
		c.expect(func() bool { return c.last.has(a[1]) && !c.last.has(a[2]) })
	}),

	on(`game (\d+) is played 250 times more`, (*Conversation).copyGame),
	onCore(`in (game \d+|\w+), (\S+) becomes (\S+)`, damage),
	check(`set aside: (.+)`, func(c *Conversation, a []string) bool {
		damaged, err := c.core().Bot.Damaged()
		return err == nil && damaged.String() == a[0]
	}),
	on(`the file lacks (.+)`, func(c *Conversation, a []string) {
		c.core().Check()
		c.expect(func() bool { return !strings.Contains(strings.ToLower(c.core().Dump()), a[0]) })
		c.restart()
	}),
}

func (c *Conversation) core() *bottest.Core {
	core, ok := c.people.(*bottest.Core)
	if !ok {
		c.fail("only the core can play this")
	}
	return core
}

// actor returns the person whom a step starts with, or else the latest speaker.
func (c *Conversation) actor(pattern string, args []string) string {
	if strings.HasPrefix(pattern, `(\pL+)`) {
		return args[0]
	}
	return c.speaker
}

func onCore(pattern string, do func(c *Conversation, core *bottest.Core, room string, args []string)) step {
	return on(pattern, func(c *Conversation, args []string) {
		c.act(c.actor(pattern, args), func(room string) bottest.Receipt { do(c, c.core(), room, args); return nil })
	})
}

// deliver makes a step that gives the bot an event.
func deliver(pattern string, event func(c *Conversation, core *bottest.Core, room string, args []string) chat.Event) step {
	return on(pattern, func(c *Conversation, args []string) {
		c.act(c.actor(pattern, args), func(room string) bottest.Receipt { return c.core().Deliver(event(c, c.core(), room, args)) })
	})
}

// copyGame makes a long history out of one finished game.
func (c *Conversation) copyGame(args []string) {
	c.core().Update(func(tx *store.Tx) {
		g, _ := tx.Game(match.ID(c.number(args[0])))
		g.Boards[0].Message = ""
		for range 250 {
			tx.AddGame(g)
		}
	})
}

// damage replaces some bytes of a game, or of a bucket's first record, while the bot is stopped.
func damage(c *Conversation, core *bottest.Core, _ string, args []string) {
	c.stop()
	bucket, start := kv.Bucket(args[0]), kv.Key(nil)
	if number, ok := strings.CutPrefix(args[0], "game "); ok {
		bucket, start = "games", kv.Numbered(uint64(c.number(number)))
	}
	core.Update(func(tx *store.Tx) {
		key := tx.KV().FirstFrom(bucket, start)
		tx.KV().Put(bucket, key, bytes.Replace(tx.KV().Get(bucket, key), []byte(args[1]), []byte(args[2]), 1))
	})
	c.restart()
}
