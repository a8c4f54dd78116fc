package kv

import (
	"context"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"

	"mancalabot/store/internal/boltfile"
)

// Check examines a database that no bot has open: its pages, every record, and whether
// the indexes are those that the records call for. It tells problem of each fault, and
// returns how many records of [Schema.Main] it read. The error is nil only for a sound file.
// An index that [Open] would rebuild is not compared.
func Check(ctx context.Context, path string, schema *Schema, problem func(error)) (count int, err error) {
	f, err := Lock(path)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	if err := f.Pages.CheckHeader(); err != nil {
		return 0, OpenError(path, DamagedFile(err))
	}
	c := checker{ctx: ctx, problem: problem}
	err = f.Pages.Check(ctx, func(g boltfile.Gap) { c.report(gapError(g)) })
	if err == nil && c.problems == 0 {
		err = f.View(schema, c.records)
	}
	if err == nil && c.problems > 0 {
		err = fmt.Errorf("%s is %w (problems: %d); %s", path, ErrDamaged, c.problems, remedy)
	}
	return c.count, err
}

type checker struct {
	ctx             context.Context
	tx              *Tx
	problem         func(error)
	count, problems int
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
	for _, t := range tx.Schema().Tables {
		c.table(t)
	}
	return c.ctx.Err()
}

// table checks each record of a table, and that the indexes hold its rows and no others.
func (c *checker) table(t Table) {
	stale := c.tx.staleIndexes(t)
	found := map[Bucket]int{}
	damaged := map[string]bool{}
	for k, data := range c.tx.Scan(t.Bucket, nil) {
		c.tx.Fail(c.ctx.Err())
		r, err := t.Read(k, data)
		if err != nil {
			c.report(err)
			damaged[string(k)] = true
			continue
		}
		if t.Bucket == c.tx.Schema().Main {
			c.count++
		}
		if last := c.tx.LastNumber(t.Bucket); t.Noun != "" && k.FirstNumber() > last {
			c.report(fmt.Errorf("%s %d would be overwritten: new %s are numbered from %d", t.Noun, k.FirstNumber(), t.Bucket, last+1))
		}
		for i, e := range r.Rows {
			switch {
			case stale[e.Index] != 0 || slices.Contains(r.Rows[:i], e):
			case c.tx.Get(e.Index, Key(e.Key)) == nil:
				c.report(fmt.Errorf("%s lacks the row %q of %s %v", e.Index, e.Key, t.Bucket, r.Key))
			default:
				found[e.Index]++
			}
		}
	}
	var overfull []Bucket
	for _, index := range slices.Sorted(maps.Keys(t.Indexes)) {
		rows := 0
		for range c.tx.Scan(index, nil) {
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
func (c *checker) spareRows(t Table, indexes []Bucket, damaged map[string]bool) {
	seed, wanted := maphash.MakeSeed(), map[uint64]bool{}
	for k, data := range c.tx.Scan(t.Bucket, nil) {
		r, _ := t.Read(k, data)
		for _, e := range r.Rows {
			if slices.Contains(indexes, e.Index) {
				wanted[maphash.Comparable(seed, e)] = true
			}
		}
	}
	for _, index := range indexes {
		for row := range c.tx.Scan(index, nil) {
			if !wanted[maphash.Comparable(seed, Row{index, string(row)})] && !endsInAny(row, damaged) {
				c.report(fmt.Errorf("%s has the spare row %q", index, row))
			}
		}
	}
}

func endsInAny(row Key, keys map[string]bool) bool {
	for i := range row {
		if keys[string(row[i:])] {
			return true
		}
	}
	return false
}
