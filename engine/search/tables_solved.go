package search

import (
	"context"
	"sync"

	"mancalabot/engine"
	"mancalabot/engine/search/endings"
	"mancalabot/engine/search/solver"
)

// solvedTable is the ending table of a game without circles, with all else that is proven of it.
type solvedTable struct {
	counters    int
	boundsBytes int64
	// known takes its memory when it is first called.
	known func() *solver.Knowledge
}

func newSolvedTable(game solver.Game) *solvedTable {
	t := &solvedTable{counters: 15, boundsBytes: 4 << 20}
	if game == solver.Kalah {
		t.counters, t.boundsBytes = 17, 8<<20
	}
	t.known = sync.OnceValue(func() *solver.Knowledge {
		k := solver.NewKnowledge(game, t.boundsBytes)
		if game == solver.Kalah {
			k.Book = solver.KalahBook()
		}
		return k
	})
	return t
}

func (t *solvedTable) Bytes() int { return int(solver.EndingsSize(t.counters) + t.boundsBytes) }

// ScratchBytes is for the rows that the solver prepares, some 20,000 at a time.
func (t *solvedTable) ScratchBytes() int { return 6_000_000 }

func (t *solvedTable) Build(ctx context.Context, yield func()) error {
	for e := t.known().Endings; e.Counters() < t.counters; {
		if err := e.Extend(ctx, 1, yield); err != nil {
			return err
		}
	}
	return nil
}

func (t *solvedTable) Ready() int { return t.known().Endings.Counters() }

func (t *solvedTable) Probe(p engine.Position) (endings.Entry, bool) {
	gain := int8(t.known().Endings.Gain(p))
	return endings.Entry{Low: gain, High: gain, Estimate: gain}, true
}
