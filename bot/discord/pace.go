package discord

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
)

const (
	// callInterval gives 48.8 calls a second. Discord's 50 are broken only if one
	// call takes 25 ms longer to arrive than another.
	callInterval = 20500 * time.Microsecond
	// maxSlotWait is how long a call may wait for the overall limit. The core spaces
	// its own calls, so only those it cannot count cause a wait, such as opening a DM.
	maxSlotWait = 250 * time.Millisecond
)

// bucketID names one of Discord's rate limits.
type bucketID string

const dmBucket bucketID = "dm"

func channelBucket(method, channel string) bucketID { return bucketID(method + " " + channel) }

var _ chat.Paced = (*Adapter)(nil)

// CallInterval implements [chat.Paced]. It is longer while calls are waiting for their turn.
func (a *Adapter) CallInterval() time.Duration {
	p := a.rest.pacer
	if p == nil {
		return 0
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return max(callInterval, time.Until(p.nextSlot))
}

// ChatWait implements [chat.Paced]. Discord limits posts and edits separately, and
// this is the longer of the two waits.
func (a *Adapter) ChatWait(in chat.ID, n int) time.Duration {
	p := a.rest.pacer
	if p == nil || a.access.rightsIn(in).guest {
		return 0
	}
	channel := in.Local()
	if _, direct := in.DirectWith(); direct {
		var open bool
		if channel, open = a.dms.Peek(in); !open {
			return p.wait(dmBucket, 1)
		}
	}
	return max(p.wait(channelBucket(http.MethodPost, channel), n), p.wait(channelBucket(http.MethodPatch, channel), n))
}

// pacer keeps calls within the overall limit, and within those that Discord's replies state.
type pacer struct {
	mu           sync.Mutex
	nextSlot     time.Time // when the overall limit lets another call start
	blockedUntil time.Time // the end of a global 429
	buckets      *lru.Cache[bucketID, *bucket]
}

// wait returns how long it is until a bucket lets through the last of n more calls.
func (p *pacer) wait(id bucketID, n int) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	wait := max(0, time.Until(p.blockedUntil))
	if b, ok := p.buckets.Peek(id); ok {
		wait = max(wait, b.wait(time.Now(), n))
	}
	return wait
}

// admit counts a call that may start now, and whose end must be given to observe.
// Otherwise it returns how long to wait.
func (p *pacer) admit(ctx context.Context, id bucketID) (_ *bucket, retryAfter time.Duration) {
	slot, retryAfter := p.takeSlot(id)
	if retryAfter > 0 {
		return nil, retryAfter
	}
	backoff.Sleep(ctx, time.Until(slot)) // if ctx has ended, the call itself says so

	p.mu.Lock()
	defer p.mu.Unlock()
	b, ok := p.buckets.Get(id)
	if !ok {
		b = new(bucket)
		p.buckets.Add(id, b)
	}
	// A reply may have come during the sleep.
	if wait := max(time.Until(p.blockedUntil), b.wait(time.Now(), 1)); wait > 0 {
		return nil, wait
	}
	b.underWay++
	return b, 0
}

func (p *pacer) takeSlot(id bucketID) (slot time.Time, retryAfter time.Duration) {
	if wait := p.wait(id, 1); wait > 0 {
		return slot, wait
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	wait := max(0, p.nextSlot.Sub(now))
	if wait > maxSlotWait {
		return slot, wait
	}
	p.nextSlot = now.Add(wait + callInterval)
	return now.Add(wait), 0
}

// observe ends a call, and records the limits that its reply states. The header and the refusal may be nil.
func (p *pacer) observe(b *bucket, header http.Header, r *refusal) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	b.underWay--
	b.read(now, header)
	// The limit on editing old messages is Uneditable, and does not bind the bucket's new ones.
	if r == nil || r.fault(true) != chat.Throttled {
		return
	}
	until := &b.blockedUntil
	if r.global {
		until = &p.blockedUntil
	}
	if end := now.Add(r.wait()); end.After(*until) {
		*until = end
	}
}

// bucket is what is known of one limit: so many calls in a window that the first of them opens.
type bucket struct {
	limit, remaining int // the limit is 0 until a reply states it
	window           time.Duration
	resetAt          time.Time
	blockedUntil     time.Time // the end of a 429
	underWay         int       // calls that remaining may not include
}

func (b *bucket) wait(now time.Time, n int) time.Duration {
	blocked := max(0, b.blockedUntil.Sub(now))
	remaining, reset := b.remaining, b.resetAt.Sub(now)
	if reset <= 0 {
		remaining, reset = b.limit, b.window
	}
	excess := n + b.underWay - remaining
	if b.limit == 0 || excess <= 0 {
		return blocked
	}
	return max(blocked, reset+time.Duration((excess-1)/b.limit)*b.window)
}

func (b *bucket) read(now time.Time, header http.Header) {
	remaining, err := strconv.Atoi(header.Get("X-RateLimit-Remaining"))
	if err != nil {
		// Discord may have counted a call whose reply was lost.
		if !now.Before(b.resetAt) {
			b.remaining, b.resetAt = b.limit, now.Add(b.window)
		}
		b.remaining = max(0, b.remaining-1)
		return
	}
	limit, _ := strconv.Atoi(header.Get("X-RateLimit-Limit"))
	reset := seconds(header.Get("X-RateLimit-Reset-After"))
	b.limit, b.window = cmp.Or(max(limit, 0), remaining+1), max(b.window, reset)
	// Replies overtake each other, so within one window the lowest count is the latest.
	if now.Before(b.resetAt) && now.Add(reset).Sub(b.resetAt) < b.window/2 {
		remaining = min(remaining, b.remaining)
	}
	b.remaining, b.resetAt = remaining, now.Add(reset)
}
