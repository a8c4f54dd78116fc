package script

import (
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

// sendCard has somebody send the first card of an inline query, which Discord does not have.
func (c *Conversation) sendCard(args []string) {
	who, query := args[0], args[1]
	c.act(who, func(room string) bottest.Receipt {
		if tg, ok := c.people.(*bottest.Telegram); ok {
			tg.User(who).Share(tg.Room(room), tg.User(who).Query(query)[0])
			tg.Await()
			return nil
		}
		core := c.core()
		answer := core.Handle(chat.Event{Kind: chat.Inline, From: core.User(who, room), Text: query, IsAdmin: chat.EveryoneIsAdmin})
		_, err := core.Hall.Send(c.t.Context(), core.Place(room), answer.Cards[0].Message)
		c.must(err)
		return nil
	})
}

// setSending changes what becomes of the bot's posts in the room. A fake server has only three of the ways.
func (c *Conversation) setSending(args []string) {
	how, detail, room := args[0], args[1], c.here().room
	if how != "works" && how != "fails" && how != "is blocked" {
		c.core()
	}
	c.happen(func() {
		switch people := c.people.(type) {
		case *bottest.Core:
			people.Hall.Fail(people.Place(room).Chat, map[string]error{
				"fails":        &chat.SendError{Fault: chat.Transient},
				"is throttled": &chat.SendError{Fault: chat.Throttled, RetryAfter: 40 * time.Second},
				"is blocked":   &chat.SendError{Fault: chat.Unreachable},
				"lacks":        &chat.SendError{Fault: chat.Unreachable, Permission: detail},
				"points to":    &chat.SendError{Fault: chat.Relocated, MovedTo: people.Place(detail).Chat},
			}[how])
		case *bottest.Telegram:
			if how == "fails" {
				people.Server.Fail("sendMessage", faketelegram.TooManyRequests(int(time.Hour.Seconds())))
			} else {
				people.Room(room).Mute(people.User(c.speaker), how == "is blocked")
				people.Await()
			}
		case *bottest.Discord:
			people.Server.SetTrouble(map[string][]fakediscord.Trouble{"fails": {{In: people.Room(room), Failed: 1}}}[how]...)
			people.Room(room).Deny(map[string]fakediscord.Permission{"is blocked": fakediscord.SendMessages}[how])
		}
	})
}
