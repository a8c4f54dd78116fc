package telegram

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"mancalabot/bot/chat"
)

const (
	// callInterval uses 98% of the 30 calls that a bot may make in any second. The
	// 20 ms left over allow for calls that take unequal times to arrive.
	callInterval = 34 * time.Millisecond
	// pacedChats is far more than can be written to in one groupWindow.
	pacedChats = 10_000
	// A 429 does not say whose limit was met. It is taken for the whole bot's when
	// floodChats chats get one within floodSpan.
	floodChats = 3
	floodSpan  = time.Second
)

var _ chat.Paced = (*Adapter)(nil)

// CallInterval implements [chat.Paced]. It is zero unless [Config.Pace] is set.
func (a *Adapter) CallInterval() time.Duration {
	if !a.pacer.on {
		return 0
	}
	return callInterval
}

// ChatWait implements [chat.Paced]. It includes any wait that Telegram has asked for.
func (a *Adapter) ChatWait(in chat.ID, n int) time.Duration {
	p := a.pacer
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.wait(in, n, p.now())
}

// How many of a chat's writes a call counts as.
const writing, deleting = 1, 0

var errPaced = errors.New("this chat's limit is reached")

// pacer keeps calls within Telegram's limits. Switched off, it still blocks a
// chat, or all of them, for as long as Telegram has asked.
type pacer struct {
	on      bool
	now     func() time.Time
	overall *rate.Limiter

	mu           sync.Mutex
	chats        *simplelru.LRU[chat.ID, budget]
	blockedUntil time.Time
	nextTyping   time.Time
	// refusals are the 429s of the last floodSpan, one for each chat.
	refusals []refusal
}

type refusal struct {
	chat      chat.ID
	at, until time.Time
}

func newPacer(on bool, now func() time.Time) *pacer {
	chats, _ := simplelru.NewLRU[chat.ID, budget](pacedChats, nil) // fails only for a size below 1
	return &pacer{on: on, now: now, overall: rate.NewLimiter(rate.Every(callInterval), 1), chats: chats}
}

// admit returns nil when a call may go. It waits for the overall limit, but
// refuses at a chat's own, so that the caller can send something newer later.
func (p *pacer) admit(ctx context.Context, id chat.ID, writes int) error {
	if err := p.check(id, writes, false); err != nil || !p.on {
		return err
	}
	if err := p.overall.Wait(ctx); err != nil {
		return &chat.SendError{Fault: chat.Transient, Err: err}
	}
	// The call is counted after the wait, when it is really made.
	return p.check(id, writes, true)
}

func (p *pacer) check(id chat.ID, writes int, spend bool) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.now()
	if wait := p.wait(id, writes, now); wait > 0 {
		return &chat.SendError{Fault: chat.Throttled, RetryAfter: wait, Err: errPaced}
	}
	if spend && writes > 0 {
		b, _ := p.chats.Peek(id)
		p.chats.Add(id, b.afterWrite(id, now))
	}
	return nil
}

// wait returns how long until a chat is not blocked and the last of n writes may go.
func (p *pacer) wait(id chat.ID, n int, now time.Time) time.Duration {
	b, _ := p.chats.Peek(id)
	at := latest(now, p.blockedUntil, b.blockedUntil)
	for ; p.on && n > 0; n-- {
		if at = latest(at, b.nextWrite()); n > 1 {
			b = b.afterWrite(id, at)
		}
	}
	return at.Sub(now)
}

// block stops all calls to a chat for d, after a 429. If that seems to be for the
// whole bot, it stops all others too, for the shortest wait that was asked.
func (p *pacer) block(id chat.ID, d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.now()
	b, _ := p.chats.Peek(id)
	b.blockedUntil = latest(b.blockedUntil, now.Add(d))
	p.chats.Add(id, b)

	p.refusals = slices.DeleteFunc(p.refusals, func(r refusal) bool { return r.chat == id || now.Sub(r.at) > floodSpan })
	p.refusals = append(p.refusals, refusal{chat: id, at: now, until: now.Add(d)})
	if len(p.refusals) >= floodChats {
		shortest := slices.MinFunc(p.refusals, func(a, b refusal) int { return a.until.Compare(b.until) })
		p.blockedUntil = latest(p.blockedUntil, shortest.until)
	}
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }
