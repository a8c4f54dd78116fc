package endings

import (
	"math/bits"
	"slices"

	"mancalabot/engine"
)

// builder fills a table, one graph at a time.
type builder struct {
	*Table
	graph
}

func (b *builder) buildLayer(n int) error {
	size := layouts(b.holes, n)
	b.plain[n] = layer{cells: make([]cell, size)}
	if err := b.buildPart(n, false, []int{0}); err != nil || n > b.reach.ByWinnings {
		return err
	}
	b.divided[n] = layer{cells: make([]cell, size*divisions(n))}
	for lead := n % 2; lead <= n; lead += 2 {
		if err := b.buildPart(n, true, slices.Compact([]int{lead, -lead})); err != nil {
			return err
		}
	}
	return nil
}

// buildPart fills a stretch of a layer that no quiet move leaves. leads are the mover's leads in winnings.
func (b *builder) buildPart(counters int, byWinnings bool, leads []int) error {
	l, size := &b.plain[counters], layouts(b.holes, counters)
	if byWinnings {
		l = &b.divided[counters]
	}
	offset := division(leads[0]) * size
	b.reset(l.cells[offset:][:size*len(leads)], counters)
	for _, lead := range leads {
		// Without winnings, nobody can win enough to stop the game.
		var own, other int
		if byWinnings {
			won := b.rules.Counters() - counters
			own, other = (won+lead)/2, (won-lead)/2
		}
		counts := make([]uint8, b.holes)
		counts[b.holes-1] = uint8(counters)
		for range size {
			if err := b.step(); err != nil {
				return err
			}
			b.addPosition(b.rules.Arrange(counts, own, other), byWinnings, offset)
			advance(counts)
		}
	}
	run, err := b.solve()
	l.run = max(l.run, uint8(run))
	return err
}

// addPosition adds the node for p, in which south is to move.
func (b *builder) addPosition(p engine.Position, byWinnings bool, offset int) {
	before := p.WonLead(engine.South)
	exit, edges := noChoice, make([]edge, 0, noMove)
	for moves, place := b.rules.Moves(p), uint8(0); moves != 0; moves, place = moves&(moves-1), place+1 {
		next := b.rules.Play(p, engine.Move(bits.TrailingZeros16(uint16(moves))), nil)
		if next.Phase() != engine.Playing {
			exit = exit.or(value{}.plus(int8(next.Lead(engine.South)-before)), exitTag|place)
			continue
		}
		left := next.OnBoard()
		l, i := b.locate(next, left, byWinnings)
		if left == b.counters {
			edges = append(edges, newEdge(i-offset, place, next.Turn() == engine.South))
			continue
		}
		v := l.cells[i].value(left)
		if next.Turn() != engine.South {
			v = v.negated()
		}
		exit = exit.or(v.plus(int8(next.WonLead(engine.South)-before)), exitTag|place)
	}
	b.addNode(edges, exit, int8(p.Lead(engine.South)-before))
}
