package solver

import "context"

// Most moves change each row in a way that does not depend on the other row. Working that
// out once for a row, and not once for each board, makes the endings three times as fast to build.

// rowMove is what sowing a hole does to the mover's row.
type rowMove struct {
	left                  rowID
	hole, stored, crosses uint8
	again                 bool
	// whole is set if the move must be played on the whole board, and mayTake masks the
	// opponent's hole that makes it so by not being empty.
	whole   bool
	mayTake row
}

type preparedRow struct {
	row   row
	id    rowID
	moves []rowMove
	// received is the row after so many counters of the opponent's have crossed into it, and after any capture.
	received [columns + 1]rowID
}

func (g Game) prepare(total int) []preparedRow {
	rows := rowsOf(total)
	prepared, moves := make([]preparedRow, len(rows)), make([]rowMove, 0, columns*len(rows))
	for i, r := range rows {
		p, first := &prepared[i], len(moves)
		p.row, p.id, p.received[0] = r, idOf(r), idOf(r)
		for holes := r.occupied(); holes != 0; holes &= holes - 1 {
			moves = append(moves, g.rowMove(r, firstHole(holes)))
		}
		p.moves = moves[first:]
		for hole := range columns {
			r += 1 << (hole * 8)
			left, _ := g.takeEven(r, hole)
			p.received[hole+1] = idOf(left)
		}
	}
	return prepared
}

func (g Game) rowMove(r row, hole int) rowMove {
	s := g.sowing(r, hole)
	left := r.without(hole) + s.own
	m := rowMove{left: idOf(left), hole: uint8(hole), stored: uint8(s.stored), again: s.last == columns}
	if m.whole = left == 0 || s.other.total() != max(0, s.last-columns); !m.whole {
		m.crosses = uint8(s.other.total())
	}
	if s.last < columns && left.count(s.last) == 1 {
		m.whole, m.mayTake = m.whole || g == KalahEmpty, 0xff<<((columns-1-s.last)*8)
	}
	return m
}

// fillBlocks values the boards whose rows hold these totals, with either side to move. A move
// that wins nothing keeps both totals and lowers its row's rank, so rising ranks meet only
// boards that are done. Going tile by tile keeps those boards in the cache.
func (e *Endings) fillBlocks(ctx context.Context, total, otherTotal int, yield func()) error {
	const tile = 60
	rows, otherRows := e.game.prepare(total), e.game.prepare(otherTotal)
	// With equal totals, both sides' boards are in one block, and half the pairs give all of it.
	end := func(rank int) int {
		if total == otherTotal {
			return rank + 1
		}
		return len(otherRows)
	}
	for i := 0; i < len(rows); i += tile {
		for j := 0; j < end(i); j += tile {
			for a := i; a < min(i+tile, len(rows)); a++ {
				for b := j; b < min(j+tile, end(a)); b++ {
					e.fill(&otherRows[b], &rows[a])
					e.fill(&rows[a], &otherRows[b])
				}
			}
			yield()
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (e *Endings) fill(own, other *preparedRow) {
	best, total := 0, int(own.id.total+other.id.total)
	for i := range own.moves {
		m := &own.moves[i]
		switch theirs := other.received[m.crosses]; {
		case m.whole || other.row&m.mayTake != 0 || theirs.total == 0:
			best = max(best, e.shareBy(board{own.row, other.row}, int(m.hole)))
		case m.again:
			best = max(best, int(m.stored)+e.share(indexOf(m.left, theirs)))
		default:
			best = max(best, total-e.share(indexOf(theirs, m.left)))
		}
	}
	index, _ := indexOf(own.id, other.id)
	index -= blockStarts[total][0]
	e.layers[total][index/sharesPerWord] |= uint64(best) << (index % sharesPerWord * shareBits)
}

// shareBy returns the mover's share if they sow hole.
func (e *Endings) shareBy(b board, hole int) int {
	next, won, again := e.game.play(b, hole)
	if again {
		return won + e.share(next.index())
	}
	return won + next.total() - e.share(next.index())
}
