package search

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/search/internal/endings"
)

// slowTable takes a second to build, and two fit in a set.
type slowTable struct{ began func() }

func (slowTable) Bytes() int                                  { return tablesBytes / 2 }
func (slowTable) Ready() int                                  { return 0 }
func (slowTable) Probe(engine.Position) (endings.Entry, bool) { return endings.Entry{}, false }

func (s slowTable) Build(ctx context.Context, yield func()) error {
	s.began()
	yield()
	select {
	case <-time.After(time.Second):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// slowTables returns a set of slow tables, and the rulesets whose builds have begun.
func slowTables(t *testing.T) (*Tables, *[]engine.Ruleset) {
	tables, begun := NewTables(nil), new([]engine.Ruleset)
	tables.newTable = func(rules engine.Ruleset) endingTable {
		return slowTable{func() { *begun = append(*begun, rules) }}
	}
	t.Cleanup(tables.Close)
	return tables, begun
}

func TestTablesAreBuiltOnceAndInTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tables, begun := slowTables(t)
		games, start := engine.Games()[:2], time.Now()
		s := New(1)
		s.Tables = tables
		for _, rules := range slices.Repeat(games, 2) {
			must(s.Best(t.Context(), engine.NewGame(rules), Limits{Depth: 1}))
		}
		if waited := time.Since(start); waited != 0 {
			t.Errorf("the searches waited %v", waited)
		}
		if err := tables.Build(t.Context(), games[1]); err != nil || time.Since(start) != 2*time.Second || !slices.Equal(*begun, games) {
			t.Errorf("built %v in %v: %v", *begun, time.Since(start), err)
		}
	})
}

func TestOnlyAnIdleTableIsDisplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tables, begun := slowTables(t)
		games := engine.Games()[:3]
		has := func(i int) bool { return tables.ending(games[i]).table != nil }
		if !has(0) || !has(1) || has(2) {
			t.Fatal("want room for just two tables")
		}
		if err := tables.Build(t.Context(), games[2]); !errors.Is(err, errNoRoom) {
			t.Errorf("displacing an unfinished table: %v", err)
		}
		time.Sleep(minIdle - time.Second)
		if !has(0) || has(2) {
			t.Error("a table was displaced too soon")
		}
		time.Sleep(time.Second)
		if !has(2) || !has(0) || has(1) {
			t.Error("the idle table was not the one displaced")
		}
		time.Sleep(time.Minute)
		if err := tables.Build(t.Context(), games[1]); err != nil || !slices.Equal(*begun, append(games[:3:3], games[1])) {
			t.Errorf("built %v: %v", *begun, err)
		}
	})
}

// The test would also fail if a goroutine were left.
func TestCloseStopsBuilding(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tables, _ := slowTables(t)
		games, start := engine.Games(), time.Now()
		tables.ending(games[0])
		tables.Close()
		for _, rules := range games[:2] {
			if err := tables.Build(t.Context(), rules); !errors.Is(err, ErrTablesClosed) || time.Since(start) != 0 {
				t.Errorf("%v: %v after %v", rules, err, time.Since(start))
			}
		}
	})
}

func TestAStoppedBuildKeepsItsFinishedLayers(t *testing.T) {
	g := parse("oware 1,0,0,0,0,0/1,0,0,0,0,1/23:22/s")
	table := newEndingTable(g.Ruleset())
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	err := table.Build(ctx, func() {
		if table.Ready() == 3 {
			stop()
		}
	})
	if _, ok := table.Probe(g.Position()); !ok || table.Ready() != 3 || !errors.Is(err, context.Canceled) {
		t.Errorf("%d counters are ready, and the position was found: %v; %v", table.Ready(), ok, err)
	}
}

func TestThePlainGamesFitTogether(t *testing.T) {
	total := 0
	for _, rules := range engine.Games() {
		if table := newEndingTable(rules); table != nil {
			total += table.Bytes()
		}
	}
	if total == 0 || total > tablesBytes {
		t.Errorf("the tables take %d bytes", total)
	}
}
