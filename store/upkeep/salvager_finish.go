package upkeep

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"mancalabot/store/kv"
)

// finish sets the format and the counters, reports what came of the damage, and commits.
func (r *salvager) finish() error {
	for _, declared := range r.schema.Tables {
		t := r.tables[declared.Bucket]
		if t.adopted > 0 {
			r.report("%s: found again in pages that were cut off (records: %d)", t.Bucket, t.adopted)
		}
		if t.older > 0 {
			r.report("%s: taken from the commit before the last (records: %d)", t.Bucket, t.older)
		}
		if t.sequence > maxSequence {
			t.found, t.sequence = false, 0
		}
		if t == r.main {
			r.accountFor(t)
		} else if last, _ := r.bucket(t.Bucket).Cursor().Last(); t.Noun != "" && last != nil {
			t.sequence = max(t.sequence, kv.Key(last).FirstNumber())
		}
		r.err = cmp.Or(r.err, r.bucket(t.Bucket).SetSequence(t.sequence))
	}
	if format, err := strconv.Atoi(string(r.get(kv.Meta, kv.FormatKey))); err != nil || format < 1 {
		r.put(kv.Meta, kv.FormatKey, []byte(strconv.Itoa(r.schema.Format())))
		r.report("the format is lost, and is taken to be %d", r.schema.Format())
	}
	if r.err != nil {
		return r.err
	}
	return r.tx.Commit()
}

const (
	// maxSequence is more than any counter reaches unless it is damaged.
	maxSequence = 1 << 40
	// minGameSize is fewer bytes than any game takes, and maxGamesInCommit is more than one commit adds.
	minGameSize      = 100
	maxGamesInCommit = 1000
)

// accountFor names the main records that are lost or doubtful, and leaves the
// counter above every number that the original can have given out.
func (r *salvager) accountFor(t *salvagedTable) {
	damaged := len(t.gaps) > 0 || t.unreadable > 0
	var last uint64
	lostBefore := func(next uint64) {
		if damaged && next > last+1 {
			r.report("lost: %s", t.span(last+1, next-1))
		}
	}
	c := r.bucket(t.Bucket).Cursor()
	for k, _ := c.First(); k != nil; k, _ = c.Next() {
		lostBefore(kv.Key(k).FirstNumber())
		last = kv.Key(k).FirstNumber()
	}
	lostBefore(t.sequence + 1)

	doubtful := slices.Sorted(maps.Keys(r.doubtful))
	for len(doubtful) > 0 {
		n := 1
		for n < len(doubtful) && doubtful[n] == doubtful[n-1]+1 {
			n++
		}
		r.report("perhaps an older version: %s", t.span(doubtful[0], doubtful[n-1]))
		doubtful = doubtful[n:]
	}

	known := t.found && r.from.HasLastCommit() && t.sequence >= last
	if t.sequence = max(t.sequence, last); !known {
		r.report("the count of %s is lost, and so is any %s after %d", t.Bucket, t.Noun, t.sequence)
		t.sequence += uint64(r.from.Size()/minGameSize + maxGamesInCommit)
	}
}

func (t *salvagedTable) span(first, last uint64) string {
	if first == last {
		return fmt.Sprintf("%s %d", t.Noun, first)
	}
	return fmt.Sprintf("%s %d to %d", t.Bucket, first, last)
}
