package endings

import (
	"testing"

	"mancalabot/engine"
)

func TestRankNumbersTheLayoutsInOrder(t *testing.T) {
	for _, rules := range engine.Games() {
		holes := 2 * rules.Start().Columns()
		for counters := 1; counters <= 4; counters++ {
			counts := make([]uint8, holes)
			counts[holes-1] = uint8(counters)
			for want := range layouts(holes, counters) {
				if got := rank(rules.Arrange(counts, 0, 0)); got != want {
					t.Fatalf("%v: %v has rank %d, want %d", rules, counts, got, want)
				}
				advance(counts)
			}
			if int(counts[0]) != counters {
				t.Errorf("%v: the last layout of %d counters is %v", rules, counters, counts)
			}
		}
	}
}

func TestCellKeepsItsValueAndMove(t *testing.T) {
	for _, c := range []struct {
		counters int
		value    value
		move     uint8
	}{
		{maxCounters, value{-maxCounters, 0, maxCounters}, 6},
		{maxCounters, value{maxCounters, maxCounters, maxCounters}, 0},
		{12, value{-12, -12, -10}, noMove},
	} {
		if got := newCell(c.value, c.move, c.counters); got.value(c.counters) != c.value || got.move() != c.move {
			t.Errorf("%+v came back as %+v and move %d", c, got.value(c.counters), got.move())
		}
	}
}

func TestBytesIsWhatABuildKeeps(t *testing.T) {
	for name, reach := range map[string]Reach{"oware": {Counters: 4, ByWinnings: 3}, "lamlameta": {Counters: 2}} {
		rules, err := engine.ParseRuleset(name)
		if err != nil {
			t.Fatal(err)
		}
		table, kept := New(rules, reach), 0
		if err := table.Build(t.Context(), func() {}); err != nil {
			t.Fatal(err)
		}
		for n := range table.plain {
			kept += cellBytes * (cap(table.plain[n].cells) + cap(table.divided[n].cells))
		}
		if kept != table.Bytes() {
			t.Errorf("%s: the table keeps %d bytes, and says %d", name, kept, table.Bytes())
		}
	}
}
