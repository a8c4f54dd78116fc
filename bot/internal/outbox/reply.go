package outbox

import (
	"context"
	"runtime/debug"
	"slices"
	"time"

	"mancalabot/bot/chat"
)

const (
	// maxReplies bounds a chat's unsent replies. Newer ones are dropped.
	maxReplies = 100
	// replyLife is how long a reply is worth sending.
	replyLife = 10 * time.Minute
)

// Reply is a direct answer, such as help or a refusal. It is not stored: whoever
// misses one can ask again.
type Reply struct {
	To      chat.Place
	Message chat.Message
	// Replaces is the message to edit, if the reply is not a new one.
	Replaces chat.MessageID
	// Finish, if set, completes the message just before it is first sent. Slow work
	// belongs there, where it holds up only this chat. A message left without text is not sent.
	// It must stop when its context ends. If it panics, the message goes out as it was.
	Finish func(context.Context, chat.Message) chat.Message
	// Otherwise is sent instead if the bot may not write to this reply's chat.
	Otherwise *Reply

	expires time.Time
}

// send leaves r finished, so that a retry does not repeat the work.
func (o *Outbox) send(ctx context.Context, sender chat.Sender, r *Reply) error {
	if r.Finish != nil {
		if o.finish(ctx, r); len(r.Message.Text) == 0 {
			return nil
		}
	}
	if r.Replaces != "" {
		if err := sender.Edit(ctx, r.To, r.Replaces, r.Message); faultOf(err) != chat.Frozen {
			return err
		}
	}
	_, err := sender.Send(ctx, r.To, r.Message)
	return err
}

func (o *Outbox) finish(ctx context.Context, r *Reply) {
	defer func() {
		r.Finish = nil
		if v := recover(); v != nil {
			o.Log.Error("panic while finishing a reply", "chat", r.To.Chat, "panic", v, "stack", string(debug.Stack()))
		}
	}()
	r.Message = r.Finish(ctx, r.Message)
}

// post queues a reply in its chat's lane.
func (o *Outbox) post(r Reply) {
	r.expires = o.Now().Add(replyLife)
	o.touch(r.To.Chat, func(l *lane) {
		if len(l.replies) < maxReplies {
			l.replies = append(l.replies, r)
		}
	})
}

// stepReplyOr sends a lane's oldest reply, or returns otherwise if it has none.
func (o *Outbox) stepReplyOr(ctx context.Context, l *lane, sender chat.Sender, otherwise error) (more bool, err error) {
	now := o.Now()
	o.mu.Lock()
	l.replies = slices.DeleteFunc(l.replies, func(r Reply) bool { return now.After(r.expires) })
	if len(l.replies) == 0 {
		o.mu.Unlock()
		return false, otherwise
	}
	reply := l.replies[0]
	l.replies = l.replies[1:]
	o.mu.Unlock()

	err = o.send(ctx, sender, &reply)
	switch fault := faultOf(err); {
	case err == nil:
		return true, nil
	case fault == chat.Transient || fault == chat.Throttled:
		o.mu.Lock()
		l.replies = slices.Insert(l.replies, 0, reply)
		o.mu.Unlock()
		return false, err
	case reply.Otherwise != nil:
		o.post(*reply.Otherwise)
		return true, nil
	case fault == chat.Unreachable || fault == chat.Relocated:
		return true, o.divert(l, err)
	default:
		o.Log.Error("reply rejected", "chat", l.chat, "err", err)
		return true, nil
	}
}

// answerVia sends through an event's own route. Only its first message can
// replace the pressed one, so a replacement goes first, and then the boards.
func (o *Outbox) answerVia(ctx context.Context, ev chat.Event, replies []Reply) (answered bool) {
	via := &route{Sender: ev.Via}
	send := func(replacing bool) {
		for _, r := range replies {
			if (r.Replaces != "") != replacing {
				continue
			}
			if err := o.send(ctx, via, &r); err != nil {
				o.Log.Warn("reply failed", "chat", ev.Chat, "err", err)
			}
		}
	}
	send(true)
	l := o.claim(ev.Chat)
	o.mu.Lock()
	l.heard = true
	o.mu.Unlock()
	o.serve(ctx, l, via, 0)
	send(false)
	return via.used
}

// route notes whether a message was sent through it.
type route struct {
	chat.Sender
	used bool
}

func (r *route) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	id, err := r.Sender.Send(ctx, to, m)
	r.used = r.used || err == nil
	return id, err
}
