// Package outage keeps track, for an adapter, of whether its platform's events are getting through.
package outage

import (
	"context"
	"sync"
	"time"
)

// Meter starts in an outage, since nothing has been heard yet. It is safe for concurrent use.
type Meter struct {
	now func() time.Time

	mu sync.Mutex
	// heard is the time up to which every event is known to have been handled. An outage is taken to
	// have begun then, because a connection can be dead for a while before anything fails.
	heard   time.Time
	ongoing bool
	// earlier is the length of the outages that are over.
	earlier time.Duration
	// wanted is the latest time that a caller of Await has asked for, and changed is closed when heard advances.
	wanted  time.Time
	changed chan struct{}
}

// New returns a meter that goes by the given clock.
func New(now func() time.Time) *Meter {
	return &Meter{now: now, heard: now(), ongoing: true, changed: make(chan struct{})}
}

// Heard records that every event up to a time has been handled, which ends any outage.
func (m *Meter) Heard(until time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ongoing {
		// The time since until is counted once, even if the next outage follows at once.
		until = m.now()
		m.earlier, m.ongoing = m.earlier+max(0, until.Sub(m.heard)), false
	}
	m.heard = until
	close(m.changed)
	m.changed = make(chan struct{})
}

// Lost records that events have stopped arriving.
func (m *Meter) Lost() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ongoing = true
}

// Outage is that of a [chat.Listener].
func (m *Meter) Outage() (total time.Duration, ongoing bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.ongoing {
		return m.earlier + max(0, m.now().Sub(m.heard)), true
	}
	return m.earlier, false
}

// Awaited reports whether the adapter should ask its platform at once, and not wait to be told.
func (m *Meter) Awaited() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.ongoing || m.heard.Before(m.wanted)
}

// Await returns true once the platform has been heard up to now, or false if ctx ends first.
// If it has to wait, it calls ask, which must not.
func (m *Meter) Await(ctx context.Context, ask func()) bool {
	m.mu.Lock()
	m.wanted = m.now()
	m.mu.Unlock()
	for ask = sync.OnceFunc(ask); ; {
		m.mu.Lock()
		changed := m.changed
		m.mu.Unlock()
		if !m.Awaited() {
			return true
		}
		ask()
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}
