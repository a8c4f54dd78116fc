package search

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"mancalabot/engine"
	"mancalabot/engine/search/endings"
)

// slowTable takes a second to build.
type slowTable struct{ began func() }

const slowBytes, slowScratch = 10, 5

func (slowTable) Bytes() int                                  { return slowBytes }
func (slowTable) ScratchBytes() int                           { return slowScratch }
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

// slowTables returns a set with room for so many slow tables, and the rulesets whose builds have begun.
func slowTables(t *testing.T, room int) (*Tables, *[]engine.Ruleset) {
	tables, begun := NewTables(room*slowBytes+slowScratch, nil), new([]engine.Ruleset)
	tables.newTable = func(rules engine.Ruleset) endingTable {
		return &slowTable{func() { *begun = append(*begun, rules) }}
	}
	t.Cleanup(tables.Close)
	return tables, begun
}

func rulesets(names ...string) (all []engine.Ruleset) {
	for _, name := range names {
		all = append(all, must(engine.ParseRuleset(name)))
	}
	return all
}

func TestTablesAreBuiltOnceAndInTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tables, begun := slowTables(t, 2)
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
		tables, begun := slowTables(t, 2)
		games := rulesets("mangala-modern", "kalah", "oware")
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

func TestMangalaAndLamlametaGoFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tables, begun := slowTables(t, 3)
		for _, rules := range rulesets("kalah", "oware", "mangala") {
			tables.ending(rules)
		}
		time.Sleep(time.Minute)
		for _, rules := range rulesets("mangala+six", "lamlameta", "kalah") {
			tables.ending(rules)
		}
		time.Sleep(time.Minute)
		synctest.Wait()
		if want := rulesets("kalah", "mangala", "oware", "lamlameta"); !slices.Equal(*begun, want) {
			t.Errorf("built %v, want %v", *begun, want)
		}
	})
}

func TestAnIdleSearcherKeepsNoDroppedTable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tables, _ := slowTables(t, 1)
		g, chooser, ranker := parse("kalah"), New(1), New(1)
		chooser.Tables, ranker.Tables = tables, tables
		must(chooser.Best(t.Context(), g, Limits{Depth: 1}))
		must(ranker.Rank(t.Context(), g, Limits{Depth: 1}))
		dropped := weak.Make(tables.ending(g.Ruleset()).table.(*slowTable))
		time.Sleep(time.Minute)
		if err := tables.Build(t.Context(), rulesets("oware")[0]); err != nil {
			t.Fatal(err)
		}
		if runtime.GC(); dropped.Value() != nil {
			t.Error("the table is still in memory")
		}
		runtime.KeepAlive([]*Searcher{chooser, ranker})
	})
}

// The test would also fail if a goroutine were left.
func TestCloseStopsBuilding(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tables, _ := slowTables(t, 2)
		games, start := engine.Games(), time.Now()
		tables.ending(games[0])
		tables.Close()
		for _, rules := range games[:2] {
			if err := tables.Build(t.Context(), rules); !errors.Is(err, errTablesClosed) || time.Since(start) != 0 {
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

// smallReach keeps the tests' tables quick to build. Oware's has layers of both kinds.
var smallReach = map[string]endings.Reach{
	"mangala":   {Counters: 5},
	"lamlameta": {Counters: 4},
	"oware":     {Counters: 6, ByWinnings: 4},
	"kalah":     {Counters: 8},
}

// smallTables returns a set of tables of smallReach. Kalah's has its book.
func smallTables(t *testing.T) *Tables {
	tables := NewTables(PlainTablesBytes, nil)
	tables.newTable = func(rules engine.Ruleset) endingTable {
		reach := smallReach[rules.Name()]
		if table, ok := newEndingTable(rules).(*solvedTable); ok {
			table.counters = reach.Counters
			return table
		}
		return endings.New(rules, reach)
	}
	t.Cleanup(tables.Close)
	return tables
}

// The bot's searchers share a table, and use it before it is whole. The race detector checks how.
func TestSearchesShareATableWhileItIsBuilt(t *testing.T) {
	for _, record := range []string{"kalah 1,0,2,0,1,0/0,1,0,0,2,1/20:20/s", "mangala 1,0,0,1,0,0,0/0,1,0,0,0,0,1/33:33/s"} {
		g, tables := parse(record), smallTables(t)
		want := must(New(1).Best(t.Context(), g, Limits{}))
		var searchers sync.WaitGroup
		for range 2 {
			searchers.Go(func() {
				s := New(1)
				s.Tables = tables
				for whole := false; !whole; {
					whole = tables.ending(g.Ruleset()).table.Ready() == smallReach[g.Ruleset().Name()].Counters
					if got := must(s.Best(t.Context(), g, Limits{})); !got.Exact || got.Score != want.Score {
						t.Errorf("%s: got %+v, and without a table %+v", record, got, want)
						return
					}
				}
			})
		}
		searchers.Wait()
	}
}

// unbuiltTable has a real table's sizes, and is never finished.
type unbuiltTable struct{ endingTable }

func (unbuiltTable) Build(ctx context.Context, _ func()) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestLessMemoryHoldsFewerTables(t *testing.T) {
	games := rulesets("mangala", "lamlameta", "oware", "mangala-modern", "kalah")
	for bytes, want := range map[int]int{PlainTablesBytes: 5, 100e6: 4, 70e6: 3, 50e6: 2, 5e6: 0} {
		tables := NewTables(bytes, nil)
		tables.newTable = func(rules engine.Ruleset) endingTable { return unbuiltTable{newEndingTable(rules)} }
		var held []engine.Ruleset
		for _, rules := range games {
			if h, _ := tables.want(rules, minIdle); h != nil {
				held = append(held, rules)
			}
		}
		if tables.Close(); !slices.Equal(held, games[:want]) {
			t.Errorf("%d bytes hold %v, want %v", bytes, held, games[:want])
		}
	}
}
