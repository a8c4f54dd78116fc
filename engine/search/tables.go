package search

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/search/endings"
	"mancalabot/engine/search/solver"
)

// An endingTable knows the positions of a ruleset that have few counters on the board.
// Its other methods may be called while Build runs.
type endingTable interface {
	// Bytes returns the size of the finished table.
	Bytes() int
	// ScratchBytes returns how much more Build takes until it returns.
	ScratchBytes() int
	// Build fills the table, fewest counters first. It calls yield every fraction of a
	// millisecond, and stops when ctx ends.
	Build(ctx context.Context, yield func()) error
	// Ready returns the most counters of a position that can be probed so far.
	Ready() int
	Probe(engine.Position) (endings.Entry, bool)
}

// tableRules returns the ruleset whose table serves rules.
func tableRules(rules engine.Ruleset) engine.Ruleset {
	if rules.Name() == "oware" {
		return rules.Base() // no entry depends on which repetition is the stalemate
	}
	// The seeds at the start make no difference to a position's value.
	if game, ok := solver.GameOf(rules); ok {
		return game.Ruleset()
	}
	return rules
}

// newEndingTable returns an empty table, which takes no memory yet, or nil if the game has none.
func newEndingTable(rules engine.Ruleset) endingTable {
	if game, ok := solver.GameOf(rules); ok {
		return newSolvedTable(game)
	}
	if reach, ok := endings.UsualReach(rules); ok {
		return endings.New(rules, reach)
	}
	return nil
}

// hasPriority reports whether a table is built next, and may displace others that are still in
// use. These are the bot's own two games, whose tables are small once they are built.
func hasPriority(rules engine.Ruleset) bool {
	return rules.String() == "mangala" || rules.Name() == "lamlameta"
}

const (
	// PlainTablesBytes is room for the tables of every game without house rules, built in any order.
	PlainTablesBytes = 125_000_000
	// minIdle is how long a table must go unused before a search for another game may
	// displace it. Otherwise busy games would rebuild each other's tables all day.
	minIdle = 15 * time.Minute
)

var (
	errTablesClosed = errors.New("the ending tables are closed")
	errNoRoom       = errors.New("there is no room for another ending table")
)

// Tables is a set of ending tables for any number of searchers to share. A ruleset's
// table is built in the background when it is first wanted, one table at a time, and
// searches use as much as is ready.
type Tables struct {
	// Built, if set before the first search, is told of each finished table, and how many are still to be built.
	Built func(rules engine.Ruleset, waiting int)

	yield    func()
	newTable func(engine.Ruleset) endingTable
	capacity int

	ctx     context.Context
	stop    context.CancelFunc
	builder sync.WaitGroup

	mu   sync.Mutex
	held []*heldTable
	// queue holds the unfinished tables. The builder runs while there are any.
	queue []*heldTable
}

type heldTable struct {
	endingTable
	rules engine.Ruleset
	used  time.Time
	// done is closed when the build has ended, with err.
	done chan struct{}
	err  error
}

// NewTables returns an empty set, which takes at most so many bytes, building included. While
// it builds a table it calls yield, if that is not nil, every fraction of a millisecond, to
// let other work run.
func NewTables(bytes int, yield func()) *Tables {
	if yield == nil {
		yield = func() {}
	}
	t := &Tables{yield: yield, newTable: newEndingTable, capacity: bytes}
	t.ctx, t.stop = context.WithCancel(context.Background())
	return t
}

// Close stops all building, and waits for that. What is ready can still be used.
func (t *Tables) Close() {
	t.mu.Lock()
	t.stop()
	t.mu.Unlock()
	t.builder.Wait()
}

// Build returns once the table for rules is whole, or at once if the game has none. If
// ctx ends first, the building goes on in the background.
func (t *Tables) Build(ctx context.Context, rules engine.Ruleset) error {
	h, err := t.want(rules, 0)
	if h == nil {
		return err
	}
	select {
	case <-h.done:
		return h.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// want returns the table for rules, or nil. If there is none yet it starts to build one,
// and makes room by dropping tables that have gone unused for idle.
func (t *Tables) want(rules engine.Ruleset, idle time.Duration) (*heldTable, error) {
	rules = tableRules(rules)
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, h := range t.held {
		if h.rules == rules {
			h.used = time.Now()
			return h, nil
		}
	}
	table := t.newTable(rules)
	switch {
	case table == nil:
		return nil, nil
	case t.ctx.Err() != nil:
		return nil, errTablesClosed
	case !t.makeRoom(rules, table, idle):
		return nil, errNoRoom
	}
	h := &heldTable{endingTable: table, rules: rules, used: time.Now(), done: make(chan struct{})}
	place := len(t.queue)
	if hasPriority(rules) {
		place = min(place, 1) // the first is being built
	}
	t.held, t.queue = append(t.held, h), slices.Insert(t.queue, place, h)
	if len(t.queue) == 1 {
		t.builder.Go(func() { t.buildFrom(h) })
	}
	return h, nil
}

// makeRoom drops the least recently used tables, unless that would not free enough.
func (t *Tables) makeRoom(rules engine.Ruleset, table endingTable, idle time.Duration) bool {
	// Tables are built one at a time, so only the largest scratch counts.
	scratch := table.ScratchBytes()
	for _, h := range t.queue {
		scratch = max(scratch, h.ScratchBytes())
	}
	bytes := table.Bytes() + scratch
	for _, h := range t.held {
		bytes += h.Bytes()
	}
	slices.SortStableFunc(t.held, func(a, b *heldTable) int { return a.used.Compare(b.used) })
	var kept []*heldTable
	for _, h := range t.held {
		givesWay := time.Since(h.used) >= idle || hasPriority(rules) && !hasPriority(h.rules)
		if bytes > t.capacity && givesWay && !slices.Contains(t.queue, h) {
			bytes -= h.Bytes()
		} else {
			kept = append(kept, h)
		}
	}
	if bytes > t.capacity {
		return false
	}
	t.held = kept
	return true
}

// buildFrom builds the queue's tables, of which h is the first.
func (t *Tables) buildFrom(h *heldTable) {
	for h != nil {
		runtime.GC() // so that the last scratch and any dropped tables are reused, and not added to
		if h.Build(t.ctx, t.yield) != nil {
			h.err = errTablesClosed // nothing else stops a build
		}
		next, waiting := t.finish(h)
		if h.err == nil && t.Built != nil {
			t.Built(h.rules, waiting)
		}
		h = next
	}
}

// finish takes h from the front of the queue, and returns the next table or nil, and how many are left.
func (t *Tables) finish(h *heldTable) (next *heldTable, waiting int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	close(h.done)
	if t.queue = slices.Delete(t.queue, 0, 1); len(t.queue) == 0 {
		return nil, 0
	}
	return t.queue[0], len(t.queue)
}
