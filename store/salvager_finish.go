package store

import (
	"fmt"
	"maps"
	"slices"

	"mancalabot/engine/match"
)

// finish sets the counters, and reports what came of the damage.
func (r *salvager) finish() {
	for _, declared := range r.to.schema.tables {
		t := r.tables[declared.bucket]
		if t.adopted > 0 {
			r.report("%s: found again in pages that were cut off (records: %d)", t.bucket, t.adopted)
		}
		if t.older > 0 {
			r.report("%s: taken from the commit before the last (records: %d)", t.bucket, t.older)
		}
		if t.sequence > maxSequence {
			t.found, t.sequence = false, 0
		}
		switch t.bucket {
		case games:
			r.accountForGames(t)
		case eventLog:
			for k := range r.tx.scan(eventLog, nil) {
				t.sequence = max(t.sequence, min(k.firstNumber(), maxSequence))
			}
		}
		r.tx.fail(r.tx.bucket(t.bucket).SetSequence(t.sequence))
	}
}

const (
	// maxSequence is more than any counter reaches unless it is damaged.
	maxSequence = 1 << 40
	// minGameSize is fewer bytes than any game takes, and maxGamesInCommit is more than one commit adds.
	minGameSize      = 100
	maxGamesInCommit = 1000
)

// accountForGames names the games that are lost or doubtful, and leaves the
// counter above every number that the original can have given out.
func (r *salvager) accountForGames(t *salvagedTable) {
	damaged := len(t.gaps) > 0 || t.unreadable > 0
	var last match.ID
	lostBefore := func(next match.ID) {
		if damaged && next > last+1 {
			r.report("lost: %s", gameRange(last+1, next-1))
		}
	}
	for k := range r.tx.scan(games, nil) {
		lostBefore(k.game())
		last = k.game()
	}
	lostBefore(match.ID(t.sequence + 1))

	doubtful := slices.Sorted(maps.Keys(r.doubtful))
	for len(doubtful) > 0 {
		n := 1
		for n < len(doubtful) && doubtful[n] == doubtful[n-1]+1 {
			n++
		}
		r.report("perhaps an older version: %s", gameRange(doubtful[0], doubtful[n-1]))
		doubtful = doubtful[n:]
	}

	known := t.found && r.from.HasLastCommit() && t.sequence >= uint64(last)
	if t.sequence = max(t.sequence, uint64(last)); !known {
		r.report("the count of games is lost, and so is any game after %d", t.sequence)
		t.sequence += uint64(r.from.Size()/minGameSize + maxGamesInCommit)
	}
}

func gameRange(first, last match.ID) string {
	if first == last {
		return fmt.Sprintf("game %d", first)
	}
	return fmt.Sprintf("games %d to %d", first, last)
}
