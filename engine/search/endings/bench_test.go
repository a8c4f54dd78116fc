package endings

import (
	"testing"

	"mancalabot/engine"
)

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
