package outbox

import (
	"context"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

// Respond delivers an event's shows and replies through its Responder, which has rate limits
// of its own, and reports whether that posted a new message. The caller must [Outbox.Hold] the shows.
// If the platform's sender is failing in the chat or may not post there, the chat's other shows go too.
func (o *Outbox) Respond(ctx context.Context, ev chat.Event, shows []Request, replies []Reply, parked bool) (posted bool) {
	c := &chatWriter{Outbox: o, sender: ev.Responder, hidesPrivate: ev.Can().HideReply}
	takeOver := false
	o.change(ev.Chat, func(q *chatQueue) {
		c.queue = q
		q.responders++
		if takeOver = parked || !ev.Can().PostUnasked || q.backoff.Failing(); takeOver {
			q.noteEvent()
			q.takeovers++
		}
	})
	if c.queue == nil {
		return false
	}
	defer o.change(ev.Chat, func(q *chatQueue) {
		q.responders--
		if takeOver {
			q.takeovers--
		}
	})

	// Only the responder's first message can replace the pressed one, so a replacement goes first.
	c.sendReplies(ctx, replies, true)
	c.called = false // a reply's failure is only logged, so its call proves nothing
	err := c.reloadShows()
	for err == nil {
		s, t := c.beginNextShow(ctx, shows, takeOver)
		if s == nil {
			break
		}
		err = withTimeoutAndRecover(ctx, func(ctx context.Context) error { return c.deliverShow(ctx, s, t) })
	}
	o.change(ev.Chat, func(q *chatQueue) {
		if err == nil && c.called && q.backoff.Failing() {
			// A success ends the pause that followed the last failure. Only the rate limit still applies.
			q.pausedUntil = o.Now().Add(q.platform.ChatWait(q.chat, 1))
		}
		c.pauseAfter(ctx, err)
	})
	c.sendReplies(ctx, replies, false)
	return c.posted
}

// beginNextShow begins the next show that an event's responder is to deliver, if there is one.
func (c *chatWriter) beginNextShow(ctx context.Context, own []Request, takeOver bool) (*pendingShow, ticket) {
	c.mu.Lock()
	defer c.mu.Unlock()
	isOwn := func(subject store.Subject) bool {
		return slices.ContainsFunc(own, func(r Request) bool { return r.Subject == subject })
	}
	for ctx.Err() == nil {
		var next *pendingShow
		for _, s := range c.queue.shows {
			wanted := s.order != 0 && !s.blocked && s.unsaved == nil && isOwn(s.subject) || takeOver && s.ready(c.Now())
			if wanted && (next == nil || s.class < next.class || s.class == next.class && s.order < next.order) {
				next = s
			}
		}
		switch {
		case next == nil:
			return nil, ticket{}
		case next.sending == nil:
			return next, next.begin()
		}
		c.waitUnlocked(ctx, next.sending)
	}
	return nil, ticket{}
}

func (c *chatWriter) sendReplies(ctx context.Context, replies []Reply, replacing bool) {
	for _, r := range replies {
		if (r.Replaces != "") != replacing || !c.finishReply(ctx, &r) {
			continue
		}
		if err := c.reply(ctx, r); err != nil {
			c.Log.Warn("reply failed", "chat", r.To.Chat, "err", err)
		}
	}
}
