package telegram

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"mancalabot/bot/chat"
)

const (
	chatRate  = 1
	chatBurst = 3
	// A group takes 20 calls a minute. The extra second allows for the network.
	groupCalls  = 20
	groupWindow = time.Minute + time.Second
	// After groupBurst calls the rest are spread over the window. Spent at once,
	// they would leave a quick game's board frozen for 40 seconds.
	groupBurst = 10
	// Rate and burst add up to the 30 calls that a bot may make in any second.
	overallRate  = 28
	overallBurst = 2
	// pacedChats is far more than can be written to in one groupWindow.
	pacedChats = 10_000
)

// callKind says whether a call counts towards a chat's limit.
type callKind int

const (
	writing callKind = iota
	deleting
)

var errPaced = errors.New("this chat's limit is reached")

// pacer keeps calls within Telegram's limits. Switched off, it still blocks a
// chat for as long as Telegram has asked.
type pacer struct {
	on      bool
	now     func() time.Time
	overall *rate.Limiter

	mu    sync.Mutex
	chats *simplelru.LRU[chat.ID, *budget]
}

// budget is one chat's use of its limits.
type budget struct {
	blockedUntil time.Time
	perSecond    *rate.Limiter
	// recent has the times of a group's last calls, oldest first. A token bucket
	// cannot both allow a burst and use all of a strict window.
	recent []time.Time
}

func newPacer(on bool, now func() time.Time) *pacer {
	chats, _ := simplelru.NewLRU[chat.ID, *budget](pacedChats, nil) // fails only for a size below 1
	return &pacer{on: on, now: now, overall: rate.NewLimiter(overallRate, overallBurst), chats: chats}
}

// admit returns nil when a call may go. It waits for the overall limit, but
// refuses at a chat's own, so that the caller can send something newer later.
func (p *pacer) admit(ctx context.Context, id chat.ID, kind callKind) error {
	if err := p.check(id, kind, false); err != nil || !p.on {
		return err
	}
	if err := p.overall.Wait(ctx); err != nil {
		return &chat.SendError{Fault: chat.Transient, Err: err}
	}
	// The call is counted after the wait, when the call is really made.
	return p.check(id, kind, true)
}

func (p *pacer) check(id chat.ID, kind callKind, spend bool) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	counted := p.on && kind == writing
	if !counted && !p.chats.Contains(id) {
		return nil
	}
	b, now := p.budget(id), p.now()
	wait := b.blockedUntil.Sub(now)
	if counted {
		wait = max(wait, b.wait(now))
	}
	if wait > 0 {
		return &chat.SendError{Fault: chat.Throttled, RetryAfter: wait, Err: errPaced}
	}
	if counted && spend {
		b.perSecond.ReserveN(now, 1)
		// An inline message may well be in a group.
		if isGroup(id) || isGuest(id) {
			b.recent = append(b.recent, now)
			b.recent = b.recent[max(0, len(b.recent)-groupCalls):]
		}
	}
	return nil
}

// block stops all calls to a chat for d.
func (p *pacer) block(id chat.ID, d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if b, until := p.budget(id), p.now().Add(d); until.After(b.blockedUntil) {
		b.blockedUntil = until
	}
}

func (p *pacer) budget(id chat.ID) *budget {
	b, ok := p.chats.Get(id)
	if !ok {
		b = &budget{perSecond: rate.NewLimiter(chatRate, chatBurst)}
		p.chats.Add(id, b)
	}
	return b
}

// wait returns how long until the next write. It is not positive if that is now.
func (b *budget) wait(now time.Time) time.Duration {
	wait := time.Duration((1 - b.perSecond.TokensAt(now)) / chatRate * float64(time.Second))
	for i, opened := range b.recent {
		spent := len(b.recent) - i
		if spent < groupBurst {
			break
		}
		// The calls left in this window, and the first after it, come at even gaps.
		last := b.recent[len(b.recent)-1]
		gap := opened.Add(groupWindow).Sub(last) / time.Duration(groupCalls-spent+1)
		wait = max(wait, last.Add(gap).Sub(now))
	}
	return wait
}
