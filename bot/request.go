package bot

import (
	"context"
	"errors"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/outbox"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// request is one event being handled. An action checks everything before it
// saves anything, so that a refusal changes nothing.
type request struct {
	bot   *Bot
	ev    chat.Event
	who   match.Player
	rank  rank
	now   time.Time
	voice render.Voice

	// tx is valid only while the action runs.
	tx   *store.Tx
	room store.Chat

	// What is to be said once the transaction has committed.
	replies   []outbox.Reply
	later     []outbox.Reply // go by the platform's own route, never the event's
	notice    chat.Text
	elsewhere []chat.ID
	// computerToMove is the game that the request has left to the computer, if any.
	computerToMove match.ID
	repeated       bool
	moves          uint64
}

func (b *Bot) newRequest(ev chat.Event) *request {
	r := &request{bot: b, ev: ev, who: player(ev.From), now: b.now()}
	r.speak()
	return r
}

func (r *request) begin(tx *store.Tx) {
	r.tx, r.room = tx, tx.Chat(r.ev.Chat)
	r.speak()
}

func player(u chat.User) match.Player {
	return match.Player{ID: match.PlayerID(u.ID), Name: u.Name, Handle: u.Handle}
}

func (r *request) pressed() bool { return r.ev.Kind == chat.Pressed }

// reply answers with a message of its own.
func (r *request) reply(m chat.Message) {
	if r.ev.Kind == chat.Said && !r.ev.Private {
		m.ReplyTo = r.ev.Message
	}
	r.replies = append(r.replies, outbox.Reply{To: r.ev.Place, Message: m})
}

// whisper answers with a message that only the asker needs to see.
func (r *request) whisper(text chat.Text, buttons ...[]chat.Button) {
	r.reply(chat.Message{Text: text, Buttons: buttons, Private: true})
}

// replace answers a press by rewriting the pressed message, and words with a new one.
func (r *request) replace(m chat.Message) {
	r.reply(m)
	if r.pressed() {
		r.replies[len(r.replies)-1].Replaces = r.ev.Message
	}
}

// finishWith has the latest reply completed after the transaction.
func (r *request) finishWith(finish func(context.Context, chat.Message) chat.Message) {
	r.replies[len(r.replies)-1].Finish = finish
}

// confide answers with a message that nobody else may see. Where that takes a
// private message which the bot may not send, it gives a link that says start.
func (r *request) confide(m chat.Message, start string) {
	m.Private = true
	if r.ev.Private || r.ev.Via != nil {
		r.reply(m)
		return
	}
	why := r.voice.Say("confide.closed", render.With("Player", r.voice.Name(r.who)))
	if r.ev.Chat.Platform().HasStartLinks() {
		why = r.voice.Say("confide.link", render.With("Player", r.voice.Name(r.who)), render.StartLink(start))
	}
	r.replies = append(r.replies, outbox.Reply{
		To: chat.Place{Chat: r.ev.From.ID.Direct()}, Message: m,
		Otherwise: &outbox.Reply{To: r.ev.Place, Message: chat.Message{Text: why}},
	})
}

// tell gives the asker a short word, as quietly as the event allows.
func (r *request) tell(text chat.Text) {
	switch r.ev.Kind {
	case chat.Pressed:
		r.notice = text
	case chat.Said:
		r.whisper(text)
	}
}

// tellLacking names the permission for want of which the chat was parked. It
// comes first in a notice, which a platform may cut short.
func (r *request) tellLacking() {
	r.tell(render.Join(" ", r.voice.Say("lacking", render.Word("Permission", r.room.Lacking)), r.notice))
}

// refusal is an error that is already worded for the asker.
type refusal struct{ why chat.Text }

func (refusal) Error() string { return "refused" }

func (r *request) refuse(key render.Key, args ...render.Arg) error {
	return refusal{r.voice.Say(key, args...)}
}

// refuseFor words what a match refused. It returns any other error as it is.
func (r *request) refuseFor(g store.Game, err error) error {
	if why, ok := r.voice.Refusal(g.Match, err); ok {
		return refusal{why}
	}
	return err
}

func (r *request) explain(err error) (chat.Text, bool) {
	refused, ok := errors.AsType[refusal](err)
	return refused.why, ok
}
