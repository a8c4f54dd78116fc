package outbox

import (
	"context"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

// AnswerVia delivers an event's shows and replies through its own route, whose limits
// are its own, and reports whether that posted a new message. The caller holds the shows.
// Where the platform's route has failed or is closed, the chat's other shows go too.
func (o *Outbox) AnswerVia(ctx context.Context, ev chat.Event, shows []Request, replies []Reply, parked bool) (posted bool) {
	c := &courier{Outbox: o, sender: ev.Responder}
	everything := false
	o.change(ev.Chat, func(l *lane) {
		c.lane = l
		l.routes++
		if everything = parked || !ev.Can().PostUnasked || l.backoff.Failing(); everything {
			l.hear()
			l.rerouting++
		}
	})
	if c.lane == nil {
		return false
	}
	defer o.change(ev.Chat, func(l *lane) {
		l.routes--
		if everything {
			l.rerouting--
		}
	})

	// Only the route's first message can replace the pressed one, so a replacement goes first.
	c.sendReplies(ctx, replies, true)
	c.called = false // a reply's failure is only logged, so its call proves nothing
	err := c.readShows()
	for err == nil {
		s, t := c.nextOwn(ctx, shows, everything)
		if s == nil {
			break
		}
		err = guarded(ctx, func(ctx context.Context) error { return c.deliverShow(ctx, s, t) })
	}
	o.change(ev.Chat, func(l *lane) {
		if err == nil && c.called && l.backoff.Failing() {
			// The rest after the last failure is over. Only the platform's limits still hold.
			l.restUntil = o.Now().Add(l.platform.ChatWait(l.chat, 1))
		}
		c.restAfter(ctx, err)
	})
	c.sendReplies(ctx, replies, false)
	return c.posted
}

// nextOwn begins the next show that an event's route is to deliver, if there is one.
func (c *courier) nextOwn(ctx context.Context, own []Request, everything bool) (*pendingShow, ticket) {
	c.mu.Lock()
	defer c.mu.Unlock()
	isOwn := func(subject store.Subject) bool {
		return slices.ContainsFunc(own, func(r Request) bool { return r.Subject == subject })
	}
	for ctx.Err() == nil {
		var next *pendingShow
		for _, s := range c.lane.shows {
			wanted := s.order != 0 && !s.blocked && s.unsaved == nil && isOwn(s.subject) || everything && s.ready(c.Now())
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

func (c *courier) sendReplies(ctx context.Context, replies []Reply, replacing bool) {
	for _, r := range replies {
		if (r.Replaces != "") != replacing || !c.finishReply(ctx, &r) {
			continue
		}
		if _, err := c.editOrSend(ctx, r.To, r.Replaces, r.Message); err != nil {
			c.Log.Warn("reply failed", "chat", r.To.Chat, "err", err)
		}
	}
}
