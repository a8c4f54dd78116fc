package bottest

import (
	"sync"
	"time"
)

// Epoch is the time at which a rig's clock starts.
var Epoch = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)

// Clock is a time that moves only when a test says so. It is safe for concurrent use.
type Clock struct {
	mu sync.Mutex
	at time.Time
}

// Now returns the time.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.at
}

// Advance moves the time on, or back if d is negative.
func (c *Clock) Advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.at = c.at.Add(d)
}
