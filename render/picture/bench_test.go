package picture

import (
	"testing"

	"mancalabot/engine"
)

// heavy are moves that cost the most to draw, each in its own way.
var heavy = map[string]string{
	"opening":   "lamlameta k",
	"endless":   "lamlameta 6,0,0,0,3,3,0,10,1,2,2,2/1,0,4,1,0,7,2,0,1,2,0,1/0:0/n a",
	"long":      "lamlameta 0,2,0,2,1,6,2,1,0,5,0,0/6,0,3,6,3,2,1,2,1,0,1,2/2:0/n d",
	"sweep":     "lamlameta k k a g c",
	"seventy":   "mangala 70,0,0,0,0,0,0/0,0,0,0,0,0,0/0:0/s a",
	"fifty-two": "mangala+six 52,1,1,1,1,1/1,1,1,0,0,0/0:0/s a",
}

func BenchmarkPosition(b *testing.B) {
	benchmark(b, func(t turn) ([]byte, error) { return Position(t.rules, t.moves[0].After, &t.moves[0], engine.South) })
}

func BenchmarkTurn(b *testing.B) {
	benchmark(b, func(t turn) ([]byte, error) { return Turn(t.rules, t.moves, engine.South) })
}

func benchmark(b *testing.B, draw func(turn) ([]byte, error)) {
	turns := map[string]turn{"extra turns": turnOf(longTurn, 17)}
	for name, record := range heavy {
		turns[name] = turnOf(record, 1)
	}
	for name, t := range turns {
		b.Run(name, func(b *testing.B) {
			size := len(must(draw(t))) // and builds the layout
			b.ReportAllocs()
			for b.Loop() {
				must(draw(t))
			}
			b.ReportMetric(float64(size)/1000, "kB")
		})
	}
}

// BenchmarkLayout is the extra cost of the first picture of a board.
func BenchmarkLayout(b *testing.B) {
	thePalette()
	for b.Loop() {
		newLayout(plan{columns: maxColumns})
	}
}
