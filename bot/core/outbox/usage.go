package outbox

import (
	"maps"
	"math"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

const (
	usageHalfLife = 30 * time.Second
	// Usage below minUsage counts as none, so that whoever has waited some minutes ties with a newcomer.
	minUsage = 0.1
)

// account is whom a call is charged to: a subject for its boards, or a person for what they have asked for.
type account struct {
	subject store.Subject
	person  chat.UserID
}

// usage counts each account's recent calls in one chat. The counts halve every usageHalfLife.
type usage map[account]recentCalls

type recentCalls struct {
	count float64
	at    time.Time
}

func (u usage) of(who account, now time.Time) float64 {
	recent, ok := u[who]
	if !ok {
		return 0
	}
	count := recent.count * math.Exp2(-float64(now.Sub(recent.at))/float64(usageHalfLife))
	if count < minUsage {
		return 0
	}
	return count
}

func (u usage) charge(who account, now time.Time) {
	maps.DeleteFunc(u, func(other account, _ recentCalls) bool { return u.of(other, now) == 0 })
	u[who] = recentCalls{u.of(who, now) + 1, now}
}
