package throttle

import (
	"context"
	"math"
	"sync"

	"golang.org/x/sync/semaphore"
)

// MaxInHand is how many pieces of slow work one person may have running or waiting. docs/operating.md states it.
const MaxInHand = 8

// Shares runs each person's slow work one piece at a time, so that nobody takes more than one core,
// or more than one place in a queue that others use. The zero value is ready, and safe for concurrent use.
type Shares[Who comparable] struct {
	mu     sync.Mutex
	people map[Who]*share
}

type share struct {
	turn   *semaphore.Weighted
	inHand int
}

// Do runs work in who's turn. It reports false, without running it, if they have too much in hand or ctx ends first.
func (s *Shares[Who]) Do(ctx context.Context, who Who, work func()) bool {
	return s.do(ctx, who, MaxInHand, work)
}

// Queue is [Shares.Do] for work that must not be refused, however much they have in hand.
func (s *Shares[Who]) Queue(ctx context.Context, who Who, work func()) bool {
	return s.do(ctx, who, math.MaxInt, work)
}

func (s *Shares[Who]) do(ctx context.Context, who Who, most int, work func()) bool {
	own, inHand := s.join(who)
	defer s.leave(who, own)
	if inHand > most || own.turn.Acquire(ctx, 1) != nil {
		return false
	}
	defer own.turn.Release(1)
	work()
	return true
}

func (s *Shares[Who]) join(who Who) (own *share, inHand int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.people == nil {
		s.people = map[Who]*share{}
	}
	if own = s.people[who]; own == nil {
		own = &share{turn: semaphore.NewWeighted(1)}
		s.people[who] = own
	}
	own.inHand++
	return own, own.inHand
}

func (s *Shares[Who]) leave(who Who, own *share) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if own.inHand--; own.inHand == 0 {
		delete(s.people, who)
	}
}
