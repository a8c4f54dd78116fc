package action

import (
	"context"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/core/throttle"
	"mancalabot/render"
	"mancalabot/store"
)

// Reply answers with a message of its own.
func (r *Request) Reply(m chat.Message) {
	if r.Event.Kind == chat.MessageEvent && !r.InOwnChat() {
		m.ReplyTo = r.Event.Message
	}
	r.replies = append(r.replies, outbox.Reply{To: r.Event.Place, Message: m})
}

// ReplyEphemeral answers with a message that only the asker needs to see. Others
// see it too where the platform has no way to hide it.
func (r *Request) ReplyEphemeral(text chat.Text, buttons ...[]chat.Button) {
	r.Reply(chat.Message{Text: text, Buttons: buttons, Private: true})
}

// ReplyPrivate answers with a message that nobody else may see. Where that takes a
// private message which the bot may not send, it gives the link instead.
func (r *Request) ReplyPrivate(m chat.Message, link startlink.Link) {
	m.Private = true
	if r.Can.ReplyPrivately {
		r.Reply(m)
		return
	}
	player := render.With("Player", r.Voice.Name(r.Who))
	why := r.Voice.Say("confide.closed", player)
	if r.Event.Chat.Platform().HasStartLinks() {
		why = r.Voice.Say("confide.link", player, render.StartLink(link.String()))
	}
	r.replies = append(r.replies, outbox.Reply{
		To: chat.Place{Chat: r.Event.From.ID.Direct()}, Message: m,
		Otherwise: &outbox.Reply{To: r.Event.Place, Message: chat.Message{Text: why}},
	})
}

// PostPrivately writes to the asker's private chat. Nothing shows if the bot may not.
func (r *Request) PostPrivately(m chat.Message) {
	r.posts = append(r.posts, outbox.Reply{To: chat.Place{Chat: r.Event.From.ID.Direct()}, Message: m})
}

// ConfirmIfUndelivered follows a [Request.ReplyPrivate] that confirms a change. If that cannot be
// delivered, the chat is told that the command has worked, and no more.
func (r *Request) ConfirmIfUndelivered() {
	for _, reply := range r.replies {
		if other := reply.Otherwise; other != nil {
			other.Message.Text = render.Join(" ", r.Voice.Say("done"), other.Message.Text)
		}
	}
}

// Replace answers a press by rewriting the pressed message, and words with a new one.
// A live board is never rewritten.
func (r *Request) Replace(m chat.Message) {
	r.Reply(m)
	if _, live := r.Tx.SubjectAt(r.Event.Chat, r.Event.Message); r.Pressed() && !live {
		r.replies[len(r.replies)-1].Replaces = r.Event.Message
	}
}

// Rewrite edits a message of the bot's, in any chat.
func (r *Request) Rewrite(at chat.Place, id chat.MessageID, m chat.Message) {
	r.posts = append(r.posts, outbox.Reply{To: at, Replaces: id, Message: m})
}

// FinishWith has the latest reply completed after the transaction. Slow work belongs there.
// If the asker has too much of that in hand, the reply goes out as it is.
func (r *Request) FinishWith(finish func(context.Context, chat.Message) chat.Message) {
	r.replies[len(r.replies)-1].Finish = func(ctx context.Context, m chat.Message) chat.Message {
		r.dispatcher.slowReplies.Do(ctx, throttle.Sender(r.Event), func() { m = finish(ctx, m) })
		return m
	}
}

// View lets slow work read the store, once the handler's own transaction has ended.
func (r *Request) View(fn func(*play.Tx) error) error { return r.dispatcher.Games.View(fn) }

// Tell gives the asker a short word, as quietly as the event allows.
func (r *Request) Tell(text chat.Text) {
	switch r.Event.Kind {
	case chat.PressEvent:
		r.notice = text
	case chat.MessageEvent:
		r.ReplyEphemeral(text)
	}
}

// Summarise sets what the presser is told at once, if the board must wait.
func (r *Request) Summarise(summary func() chat.Text) { r.summary = summary }

// TellRefusal words what a match refused, for a handler whose own changes are to stand.
func (r *Request) TellRefusal(g store.Game, err error) {
	why, _ := r.Voice.Refusal(g.Match, err)
	r.Tell(why)
}
