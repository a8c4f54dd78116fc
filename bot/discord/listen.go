package discord

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"mancalabot/bot/chat/outage"
)

// Outage implements [chat.Listener]. There is one while any shard is down, or REST calls fail.
func (a *Adapter) Outage() (total time.Duration, ongoing bool) { return a.events.Outage() }

// CatchUp implements [chat.Listener]. A connection keeps its order, so the answer to a
// heartbeat comes after every interaction from before it.
func (a *Adapter) CatchUp(ctx context.Context) bool {
	heard := a.events.Await(ctx, func() {
		if gw := a.gateway.Load(); gw != nil {
			gw.live.askForHeartbeats()
		}
	})
	gw := a.gateway.Load()
	return heard && gw != nil && gw.inbox.awaitStored(ctx)
}

// liveShards holds each established connection, and the time up to which it has been heard.
type liveShards struct {
	events *outage.Meter

	mu sync.Mutex
	// count is how many there should be.
	count int
	heard map[*connection]time.Time
	// restDown counts as a lost shard: nobody can play a bot that cannot answer.
	restDown bool
}

func (l *liveShards) expect(count int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.count, l.heard = count, map[*connection]time.Time{}
}

func (l *liveShards) all() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.up()
}

func (l *liveShards) up() bool { return l.count > 0 && len(l.heard) == l.count && !l.restDown }

func (l *liveShards) hear(c *connection, until time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.heard[c] = until; l.up() {
		l.events.Heard(slices.MinFunc(slices.Collect(maps.Values(l.heard)), time.Time.Compare))
	}
}

func (l *liveShards) lose(c *connection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.heard, c)
	l.events.Lost()
}

// setRESTDown reports whether that is a change. The outage lasts until the next heartbeat is answered.
func (l *liveShards) setRESTDown(down bool) (changed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if changed, l.restDown = l.restDown != down, down; down {
		l.events.Lost()
	}
	return changed
}

func (l *liveShards) askForHeartbeats() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for c := range l.heard {
		c.askForHeartbeat()
	}
}
