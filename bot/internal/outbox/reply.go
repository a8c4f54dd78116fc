package outbox

import (
	"context"
	"maps"
	"runtime/debug"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/backoff"
)

const (
	// These bound a chat's unsent replies, and one person's among them. Newer ones are dropped.
	maxReplies    = 200
	maxOwnReplies = 20
	// maxNotices is how many of the latest [Reply.Once] are remembered.
	maxNotices = 1024
	// replyLife is how long a reply is worth sending.
	replyLife = 10 * time.Minute
	// Work that takes longer than typingAfter is announced, and again as each announcement fades.
	typingAfter = 500 * time.Millisecond
	typingEvery = 5 * time.Second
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
		o.queue(replies[0])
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

// finishInBackground is called with mu held, during Run.
func (o *Outbox) finishInBackground(replies []Reply) {
	ctx, done := o.running, make(chan struct{})
	o.finishing[done] = true
	o.workers.Go(func() {
		stopTyping := o.showTyping(ctx, replies[0].To)
		o.finishAndQueue(ctx, replies)
		stopTyping()
		o.mu.Lock()
		defer o.mu.Unlock()
		delete(o.finishing, done)
		close(done)
	})
}

// showTyping shows that an answer is being prepared, unless stop is called soon.
func (o *Outbox) showTyping(ctx context.Context, at chat.Place) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	if typist, ok := o.Senders[at.Chat.Platform()].(chat.Typist); ok {
		o.workers.Go(func() {
			for wait := typingAfter; backoff.Sleep(ctx, wait); wait = typingEvery {
				typist.Typing(ctx, at)
			}
		})
	}
	return stop
}

// finishAll returns once every reply posted so far is queued.
func (o *Outbox) finishAll(ctx context.Context) {
	o.mu.Lock()
	for _, done := range slices.Collect(maps.Keys(o.finishing)) {
		o.waitUnlocked(ctx, done)
	}
	groups := o.unfinished
	o.unfinished = nil
	o.mu.Unlock()
	for _, replies := range groups {
		o.finishAndQueue(ctx, replies)
	}
}

func (o *Outbox) finishAndQueue(ctx context.Context, replies []Reply) {
	for _, r := range replies {
		if o.finishReply(ctx, &r) {
			o.queue(r)
		}
	}
}

// finishReply does a reply's slow work, if it has any, and reports whether it is to be sent.
func (o *Outbox) finishReply(ctx context.Context, r *Reply) (send bool) {
	if r.Finish == nil {
		return true
	}
	defer func() {
		if v := recover(); v != nil {
			o.Log.Error("panic while finishing a reply", "chat", r.To.Chat, "panic", v, "stack", string(debug.Stack()))
		}
		r.Finish, send = nil, len(r.Message.Text) > 0
	}()
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	r.Message = r.Finish(ctx, r.Message)
	return
}

// notice is a [Reply.Once] in one chat.
type notice struct {
	in   chat.ID
	name string
}

func (o *Outbox) queue(r Reply) {
	if r.Once != "" {
		if given, _ := o.notices.ContainsOrAdd(notice{r.To.Chat, r.Once}, struct{}{}); given {
			return
		}
	}
	o.change(r.To.Chat, func(l *lane) {
		now, own := o.Now(), 0
		for _, other := range l.replies {
			if other.For != r.For {
				continue
			}
			// Where calls are short, asking twice gets one answer.
			if own++; now.Before(l.restUntil) && r.repeats(other.Reply) {
				return
			}
		}
		if own < maxOwnReplies && len(l.replies) < maxReplies {
			o.count++
			l.replies = append(l.replies, queuedReply{r, o.count, now.Add(replyLife)})
		}
	})
}

func (r Reply) repeats(other Reply) bool {
	return r.To == other.To && r.Replaces == "" && other.Replaces == "" && slices.Equal(r.Message.Text, other.Message.Text) &&
		slices.EqualFunc(r.Message.Buttons, other.Message.Buttons, slices.Equal)
}

// deliverReply sends a reply, and puts it back in its lane if that is worth trying again.
func (c *courier) deliverReply(ctx context.Context, r queuedReply) error {
	_, err := c.editOrSend(ctx, r.To, r.Replaces, r.Message)
	switch {
	case err == nil:
	case retryable(err):
		c.mu.Lock()
		defer c.mu.Unlock()
		c.lane.replies = append(c.lane.replies, r)
		return err
	case r.Otherwise != nil:
		other := *r.Otherwise
		other.For, other.Class = r.For, r.Class
		c.queue(other)
	default:
		if record := c.chatFailure(err); record != nil {
			return c.Store.Update(record)
		}
		c.Log.Error("reply rejected", "chat", r.To.Chat, "err", err)
	}
	return nil
}
