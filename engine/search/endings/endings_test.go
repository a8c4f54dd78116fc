//go:build !race

package endings

import (
	"encoding/binary"
	"hash/crc32"
	"testing"

	"mancalabot/engine"
)

// quietMoves returns the mean number of quiet moves in a sample of the last layer.
func quietMoves(t *Table) float64 {
	const every = 61
	counts, positions, quiet := make([]uint8, t.holes), 0, 0
	counts[t.holes-1] = uint8(t.reach.Counters)
	for i := range layouts(t.holes, t.reach.Counters) {
		if i%every == 0 {
			positions++
			p := t.rules.Arrange(counts, 0, 0)
			for move := range t.rules.Moves(p).All() {
				if next := t.rules.Play(p, move, nil); next.Phase() == engine.Playing && next.Won(engine.South)+next.Won(engine.North) == 0 {
					quiet++
				}
			}
		}
		advance(counts)
	}
	return float64(quiet) / float64(positions)
}

// More edges would be built correctly, but in more memory than ScratchBytes says.
func TestTheScratchHasRoomForEveryQuietMove(t *testing.T) {
	for _, rules := range engine.Rulesets() {
		if reach, ok := UsualReach(rules); ok {
			if got := quietMoves(New(rules, reach)); got == 0 || got > reach.QuietMoves {
				t.Errorf("%v has %.2f quiet moves a position, and room for %.2f", rules, got, reach.QuietMoves)
			}
		}
	}
}

// Package search tests what the entries say. This holds a whole table, whose rounds span many slices of edges.
func TestLamlametasTableIsUnchanged(t *testing.T) {
	rules, err := engine.ParseRuleset("lamlameta")
	if err != nil {
		t.Fatal(err)
	}
	reach, _ := UsualReach(rules)
	table := New(rules, reach)
	if err := table.Build(t.Context(), func() {}); err != nil {
		t.Fatal(err)
	}
	var data []byte
	for n := range table.plain {
		for _, l := range []layer{table.plain[n], table.divided[n]} {
			for _, c := range l.cells {
				data = binary.LittleEndian.AppendUint16(data, uint16(c))
			}
			data = append(data, l.run)
		}
	}
	if got := crc32.ChecksumIEEE(data); got != 0xb55b7876 {
		t.Errorf("the checksum is %#x", got)
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, rules := range engine.Games() {
		reach, ok := UsualReach(rules)
		if !ok {
			continue
		}
		b.Run(rules.Name(), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := New(rules, reach).Build(b.Context(), func() {}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(New(rules, reach).Bytes()+New(rules, reach).ScratchBytes()), "B-planned")
		})
	}
}
