package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"

	"mancalabot/bot/chat"
)

const (
	maxPerChannel    = 64
	maxUnfinished    = 4096
	maxDirectAnswers = 1024
	// answerWithin is how long Discord takes a first response.
	answerWithin = 3 * time.Second
	eventTimeout = time.Minute
	// drainTimeout is how long accepted events may delay a stop.
	drainTimeout = 10 * time.Second
)

// inbox hands a channel's interactions over in order, each once the one before is
// stored. Their answers, and different channels, go on concurrently.
type inbox struct {
	*Adapter
	handler           chat.Handler
	ctx               context.Context // outlives Run's, so that accepted events can finish
	cancel            context.CancelFunc
	workers           sync.WaitGroup
	directAnswerSlots chan struct{} // bounds the answers that wait in no queue

	mu         sync.Mutex
	seen       *lru.Cache[string, struct{}]
	queues     map[string][]*reply // by channel; the first is being stored
	unfinished int                 // queued or being answered
	closed     bool
}

func newInbox(ctx context.Context, a *Adapter, h chat.Handler) *inbox {
	b := &inbox{Adapter: a, handler: h, directAnswerSlots: make(chan struct{}, maxDirectAnswers), seen: newCache[string, struct{}](), queues: map[string][]*reply{}}
	b.ctx, b.cancel = context.WithCancel(context.WithoutCancel(ctx))
	return b
}

// accept never blocks: it runs on the gateway's read loop.
func (b *inbox) accept(self identity, raw json.RawMessage, replayed bool) {
	in := new(interaction)
	if json.Unmarshal(raw, in) != nil || in.ID == "" || in.channel() == "" {
		b.log.Warn("dropped a Discord interaction that could not be read")
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if seen, _ := b.seen.ContainsOrAdd(in.ID, struct{}{}); seen || b.closed {
		return
	}
	in.botAbsent.Store(b.knownAbsent(in.GuildID))
	age := b.rest.clock.age(in.ID)
	r := &reply{
		Adapter: b.Adapter, self: self, in: in, command: b.commandOf(in), mu: make(callLock, 1),
		created: time.Now().Add(-age), late: replayed && age > answerWithin,
	}
	switch in.Type {
	case discordgo.InteractionApplicationCommandAutocomplete:
		b.answerDirectly(func() error { return b.complete(r) })
	case discordgo.InteractionApplicationCommand, discordgo.InteractionMessageComponent:
		b.access.record(in.chat(), in.rights())
		if in.private() {
			b.dms.Add(in.chat(), in.channel())
		}
		b.enqueue(r)
	}
}

func (b *inbox) enqueue(r *reply) {
	channel := r.in.channel()
	if len(b.queues[channel]) >= maxPerChannel || b.unfinished >= maxUnfinished {
		b.log.Warn("turned away a Discord interaction: the queue is full", "chat", chat.Discord.Chat(channel))
		b.answerDirectly(func() error { return r.finish(b.ctx, r.apology(b.apologies.Busy)) })
		return
	}
	r.deferral = time.AfterFunc(b.timing.deferAfter-time.Since(r.created), func() { b.logFailure(r.acknowledge(b.ctx)) })
	r.stored = make(chan struct{})
	b.unfinished++
	b.queues[channel] = append(b.queues[channel], r)
	if len(b.queues[channel]) == 1 {
		b.workers.Go(func() { b.serve(r) })
	}
}

// advance drops the channel's first interaction, and starts on its next.
func (b *inbox) advance(channel string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	close(b.queues[channel][0].stored)
	rest := b.queues[channel][1:]
	if len(rest) == 0 {
		delete(b.queues, channel)
		return
	}
	b.queues[channel] = rest
	b.workers.Go(func() { b.serve(rest[0]) })
}

// awaitStored returns true once every interaction accepted so far is stored, or false if ctx ends first.
func (b *inbox) awaitStored(ctx context.Context) bool {
	b.mu.Lock()
	waiting := slices.Concat(slices.Collect(maps.Values(b.queues))...)
	b.mu.Unlock()
	for _, r := range waiting {
		select {
		case <-r.stored:
		case <-ctx.Done():
			return false
		}
	}
	return true
}

func (b *inbox) answerDirectly(answer func() error) {
	select {
	case b.directAnswerSlots <- struct{}{}:
		b.workers.Go(func() {
			b.logFailure(answer())
			<-b.directAnswerSlots
		})
	default:
		b.logFailure(errors.New("too many answers are under way"))
	}
}

func (b *inbox) serve(r *reply) {
	defer r.deferral.Stop()
	advance := sync.OnceFunc(func() { b.advance(r.in.channel()) })
	b.checkMembership(b.ctx, r.in)
	b.readLabels(r)
	ev := r.in.event(r.self, r.command)
	ev.Responder, ev.Late, ev.Stored, ev.Upload = r, r.late, advance, r.upload()
	answer, err := b.handle(ev, eventTimeout)
	advance()
	if err != nil {
		b.log.Error("could not handle a Discord interaction", "interaction", r.in.ID, "chat", chat.Discord.Chat(r.in.channel()), "err", err)
		if len(answer.Notice) == 0 && !r.hasWrittenMessage() {
			answer.Notice = r.apology(b.apologies.Broken)
		}
	}
	b.logFailure(r.finish(b.ctx, answer.Notice))
	b.logFailure(r.offerInvite(b.ctx))
	b.mu.Lock()
	defer b.mu.Unlock()
	b.unfinished--
}

func (b *inbox) handle(ev chat.Event, timeout time.Duration) (_ chat.Answer, err error) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case runtime.Error:
			err = fmt.Errorf("panic: %w\n%s", p, debug.Stack())
		default: // the value could hold a message's text
			err = fmt.Errorf("panic with a %T\n%s", p, debug.Stack())
		}
	}()
	ctx, cancel := context.WithTimeout(b.ctx, timeout)
	defer cancel()
	return b.handler.Handle(ctx, ev)
}

func (b *inbox) logFailure(err error) {
	if err != nil && codeOf(err) != codeAcknowledged {
		b.log.Warn("could not answer a Discord interaction", "err", err)
	}
}

// drain refuses new interactions and waits for those already accepted.
func (b *inbox) drain() {
	b.mu.Lock()
	b.closed = true
	b.mu.Unlock()
	defer b.cancel()
	defer time.AfterFunc(drainTimeout, b.cancel).Stop()
	b.workers.Wait()
}

func (r *reply) apology(words chat.Localized) chat.Text {
	return chat.Text{{Text: words.In(language(r.in.Locale))}}
}
