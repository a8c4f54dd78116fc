package store

import (
	"context"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"

	"mancalabot/store/internal/boltfile"
)

// Check examines a database that no bot has open: its pages, every record, and
// whether the indexes are those that the records call for. It tells problem of each
// fault, and returns how many games it read. The error is nil only for a sound file.
// An index that [Open] would rebuild is not compared.
func Check(path string, problem func(error)) (games int, err error) {
	return check(context.Background(), path, problem)
}

func check(ctx context.Context, path string, problem func(error)) (games int, err error) {
	f, err := lockForUpkeep(path)
	if err != nil {
		return 0, err
	}
	defer f.close()
	if err := f.CheckHeader(); err != nil {
		return 0, openError(path, damagedFile(err))
	}
	c := checker{ctx: ctx, problem: problem}
	err = f.Check(ctx, func(g boltfile.Gap) { c.report(gapError(g)) })
	if err == nil && c.problems == 0 {
		err = f.view(c.records)
	}
	if err == nil && c.problems > 0 {
		err = fmt.Errorf("%s is %w (problems: %d); %s", path, ErrDamaged, c.problems, remedy)
	}
	return c.games, err
}

type checker struct {
	ctx             context.Context
	tx              *Tx
	problem         func(error)
	games, problems int
}

func (c *checker) report(err error) {
	// A transaction that has failed finds nothing, which is no fault of the records.
	if c.tx == nil || c.tx.err == nil {
		c.problems++
		c.problem(err)
	}
}

func (c *checker) records(tx *Tx) error {
	c.tx = tx
	for _, t := range tx.schema.tables {
		c.table(t)
	}
	return c.ctx.Err()
}

// table checks each record of a table, and that the indexes hold its rows and no others.
func (c *checker) table(t table) {
	stale := c.tx.staleIndexes(t)
	found := map[bucket]int{}
	damaged := map[string]bool{}
	for k, data := range c.tx.scan(t.bucket, nil) {
		c.tx.fail(c.ctx.Err())
		r, err := t.read(k, data)
		if err != nil {
			c.report(err)
			damaged[string(k)] = true
			continue
		}
		if t.bucket == games {
			c.games++
		}
		if r.check != nil {
			if err := r.check(c.tx); err != nil {
				c.report(err)
			}
		}
		for i, e := range r.rows {
			switch {
			case stale[e.bucket] != 0 || slices.Contains(r.rows[:i], e):
			case c.tx.get(e.bucket, key(e.key)) == nil:
				c.report(fmt.Errorf("%s lacks the row %q of %s %v", e.bucket, e.key, t.bucket, r.Key))
			default:
				found[e.bucket]++
			}
		}
	}
	var overfull []bucket
	for _, index := range slices.Sorted(maps.Keys(t.indexes)) {
		rows := 0
		for range c.tx.scan(index, nil) {
			rows++
		}
		if stale[index] == 0 && rows > found[index] {
			overfull = append(overfull, index)
		}
	}
	if len(overfull) > 0 {
		c.spareRows(t, overfull, damaged)
	}
}

// spareRows reports the rows that no record calls for, except those of the damaged
// records. It reads every record again, and keeps only a hash of each row.
func (c *checker) spareRows(t table, indexes []bucket, damaged map[string]bool) {
	seed, wanted := maphash.MakeSeed(), map[uint64]bool{}
	for k, data := range c.tx.scan(t.bucket, nil) {
		r, _ := t.read(k, data)
		for _, e := range r.rows {
			if slices.Contains(indexes, e.bucket) {
				wanted[maphash.Comparable(seed, e)] = true
			}
		}
	}
	for _, index := range indexes {
		for row := range c.tx.scan(index, nil) {
			if !wanted[maphash.Comparable(seed, indexRow{index, string(row)})] && !endsInAny(row, damaged) {
				c.report(fmt.Errorf("%s has the spare row %q", index, row))
			}
		}
	}
}

func endsInAny(row key, keys map[string]bool) bool {
	for i := range row {
		if keys[string(row[i:])] {
			return true
		}
	}
	return false
}
