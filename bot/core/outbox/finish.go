package outbox

import (
	"context"
	"maps"
	"runtime/debug"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
)

// Slow work shows the typing indicator after typingAfter, and renews it as it expires.
const (
	typingAfter = 500 * time.Millisecond
	typingEvery = 5 * time.Second
)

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
			o.enqueue(r)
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
