package store

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
)

// Check examines a database that no bot has open: its pages, every record, and
// whether the indexes are those that the records call for. It tells problem of each
// fault, and returns how many games it read. The error is nil only for a sound file.
// An index that [Open] would rebuild is not compared.
func Check(path string, problem func(error)) (games int, err error) {
	c := checker{problem: problem}
	// A file that is cut short, or not ours to read, is told as such.
	if err := inspect(path, false, func(*Tx) error { return nil }); err != nil {
		return 0, err
	}
	err = inspect(path, true, func(tx *Tx) error {
		c.tx = tx
		if c.pages(); c.problems == 0 {
			for _, t := range tx.schema.tables {
				c.table(t)
			}
		}
		return nil
	})
	if err == nil && c.problems > 0 {
		err = fmt.Errorf("%s is damaged (problems: %d); restore a backup", path, c.problems)
	}
	return c.games, err
}

type checker struct {
	tx              *Tx
	problem         func(error)
	games, problems int
}

func (c *checker) report(err error) {
	c.problems++
	c.problem(err)
}

// pages runs bbolt's check. That trusts lengths and offsets, in a goroutine whose
// faults cannot be recovered from, so they are tried here first.
func (c *checker) pages() {
	btx := c.tx.bolt
	end := int(btx.Size()) / btx.DB().Info().PageSize
	for id := 2; id < end; id++ { // after the two meta pages
		page, err := btx.Page(id)
		if err != nil {
			c.report(err)
			return
		}
		if page.Type == "free" {
			continue
		}
		if id += page.OverflowCount; id >= end {
			c.report(fmt.Errorf("page %d runs past the end of the file", page.ID))
			return
		}
	}
	top := btx.Cursor()
	for name, _ := top.First(); name != nil; name, _ = top.Next() {
		b := bucket(name)
		cursor := c.tx.bucket(b).Cursor()
		for k, value := range c.tx.scan(b, nil) {
			if int64(len(k))+int64(len(value)) > btx.Size() {
				c.report(fmt.Errorf("%s has a record longer than the file", b))
				return
			}
			if found, _ := cursor.Seek(k); !bytes.Equal(found, k) {
				c.report(fmt.Errorf("%s is out of order at %.64q", b, k))
				return
			}
		}
	}
	for err := range btx.Check() {
		c.report(err)
	}
}

// table checks each record of a table, and that the indexes hold its rows and no others.
func (c *checker) table(t table) {
	stale := c.tx.staleIndexes(t)
	found := map[bucket]int{}
	damaged := map[string]bool{}
	for k, data := range c.tx.scan(t.bucket, nil) {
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
		for i, e := range r.entries {
			switch {
			case stale[e.bucket] != 0 || slices.Contains(r.entries[:i], e):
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
		for _, e := range r.entries {
			if slices.Contains(indexes, e.bucket) {
				wanted[maphash.Comparable(seed, e)] = true
			}
		}
	}
	for _, index := range indexes {
		for row := range c.tx.scan(index, nil) {
			if !wanted[maphash.Comparable(seed, entry{index, string(row)})] && !endsInAny(row, damaged) {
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
