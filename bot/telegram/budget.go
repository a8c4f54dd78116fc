package telegram

import (
	"slices"
	"time"

	"mancalabot/bot/chat"
)

const (
	chatInterval = time.Second
	chatBurst    = 3
	// A group takes 20 calls a minute. The extra second allows for the network.
	groupCalls  = 20
	groupWindow = time.Minute + time.Second
	// After groupBurst calls the rest are spread over the window, under 4 s apart, so
	// that two people who ask at once in a busy group are both answered within 10 s.
	groupBurst = 6
)

// budget is one chat's use of its limits. It is a value, so that later calls can
// be worked out without being counted.
type budget struct {
	blockedUntil time.Time
	// rested is when the chat may again take a whole chatBurst.
	rested time.Time
	// recent has the times of a group's last calls, oldest first. A token bucket
	// cannot both allow a burst and use all of a strict window.
	recent []time.Time
}

// afterWrite returns the budget that a write to the chat would leave.
func (b budget) afterWrite(id chat.ID, at time.Time) budget {
	b.rested = latest(b.rested, at).Add(chatInterval)
	// An inline message may well be in a group.
	if isGroup(id) || isGuest(id) {
		b.recent = append(slices.Clip(b.recent[max(0, len(b.recent)+1-groupCalls):]), at)
	}
	return b
}

// nextWrite returns the earliest time for another write, which may be past.
func (b budget) nextWrite() time.Time {
	next := b.rested.Add(-(chatBurst - 1) * chatInterval)
	for i, opened := range b.recent {
		spent := len(b.recent) - i
		if spent < groupBurst {
			break
		}
		// The calls left in this window, and the first after it, come at even gaps.
		last := b.recent[len(b.recent)-1]
		gap := opened.Add(groupWindow).Sub(last) / time.Duration(groupCalls-spent+1)
		next = latest(next, last.Add(gap))
	}
	return next
}
