package outbox

import (
	"context"
	"errors"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

const (
	// These bound a chat's unsent replies, and one person's among them. Newer ones are dropped.
	maxReplies    = 200
	maxOwnReplies = 20
	// These bound the bytes of pictures and files that wait in all chats, and one person's among them.
	// Beyond either, a picture goes as text. A file is dropped, but only beyond the second.
	maxAttached    = 12 << 20
	maxOwnAttached = 2 << 20
	// maxSentOnce is how many of the latest [Reply.Once] are remembered.
	maxSentOnce = 1024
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
	// For is who asked. Their replies go out in order, and share one place in the chat's queue.
	For   chat.UserID
	Class Class
	// Finish, if set, completes the message before it is queued. Slow work belongs
	// there, where it holds up nothing else. A message left without text is not sent.
	// It must stop when its context ends. If it panics, the message goes out as it was.
	Finish func(context.Context, chat.Message) chat.Message
	// Otherwise is sent instead if the bot may not write to this reply's chat.
	Otherwise *Reply
	// Once, if set, names a notice that its chat needs only one of. A restart forgets which were sent.
	Once string
}

type queuedReply struct {
	Reply
	order   uint64
	expires time.Time
}

// Post queues replies, in order. The first that has slow work, and all after it, wait for that work.
func (o *Outbox) Post(replies ...Reply) {
	for len(replies) > 0 && replies[0].Finish == nil {
		o.enqueue(replies[0])
		replies = replies[1:]
	}
	if len(replies) == 0 {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.running == nil {
		o.unfinished = append(o.unfinished, replies)
	} else {
		o.finishInBackground(replies)
	}
}

// onceKey is a [Reply.Once] in one chat.
type onceKey struct {
	in   chat.ID
	name string
}

func (o *Outbox) enqueue(r Reply) {
	if r.Once != "" {
		if given, _ := o.sentOnce.ContainsOrAdd(onceKey{r.To.Chat, r.Once}, struct{}{}); given {
			return
		}
	}
	o.change(r.To.Chat, func(q *chatQueue) {
		if r.attachedBytes() > 0 {
			all, own := o.attachedFor(r.For)
			if own >= maxOwnAttached && r.Message.File != nil {
				return
			}
			if own >= maxOwnAttached || all >= maxAttached {
				r.Message = r.Message.WithoutImage()
			}
		}
		now, own := o.Now(), 0
		for _, other := range q.replies {
			if other.For != r.For {
				continue
			}
			// While the chat is paused, asking twice gets one answer.
			if own++; now.Before(q.pausedUntil) && r.repeats(other.Reply) {
				return
			}
		}
		if own < maxOwnReplies && len(q.replies) < maxReplies {
			o.lastOrder++
			q.replies = append(q.replies, queuedReply{r, o.lastOrder, now.Add(replyLife)})
		}
	})
}

func (r Reply) attachedBytes() (bytes int) {
	if image := r.Message.Image; image != nil {
		bytes += len(image.Data)
	}
	if file := r.Message.File; file != nil {
		bytes += len(file.Data)
	}
	return bytes
}

// attachedFor returns the bytes of all queued attachments, and of those for who. It is called with mu held.
func (o *Outbox) attachedFor(who chat.UserID) (all, own int) {
	for _, q := range o.queues {
		for _, r := range q.replies {
			if all += r.attachedBytes(); r.For == who {
				own += r.attachedBytes()
			}
		}
	}
	return all, own
}

func (r Reply) repeats(other Reply) bool {
	return r.To == other.To && r.Replaces == "" && other.Replaces == "" && slices.Equal(r.Message.Text, other.Message.Text) &&
		slices.EqualFunc(r.Message.Buttons, other.Message.Buttons, slices.Equal)
}

// deliverReply sends a reply, and puts it back in the queue if that is worth trying again.
func (c *chatWriter) deliverReply(ctx context.Context, r queuedReply) error {
	err := c.reply(ctx, r.Reply)
	switch {
	case err == nil:
	case retryable(err):
		if errors.Is(err, errUneditable) {
			r.Replaces = ""
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.queue.replies = append(c.queue.replies, r)
		return err
	case r.Otherwise != nil:
		other := *r.Otherwise
		other.For, other.Class = r.For, r.Class
		c.enqueue(other)
	default:
		if record := c.chatFailure(err); record != nil {
			return c.Store.Update(func(tx *store.Tx) error { record(tx); return nil })
		}
		c.Log.Error("reply rejected", "chat", r.To.Chat, "err", err)
	}
	return nil
}
