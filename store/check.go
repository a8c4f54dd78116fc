package store

import (
	"bytes"
	"fmt"
	"slices"

	"mancalabot/engine/match"
)

// Check examines a database that no bot has open: its pages, every record, and
// whether the indexes are those that the games call for. It tells problem of each
// fault, and returns how many games it read. The error is nil only for a sound file.
func Check(path string, problem func(error)) (games int, err error) {
	c := checker{problem: problem, found: map[bucket]int{}}
	// A file that is cut short, or not ours to read, is told as such.
	if err := inspect(path, false, func(*Tx) error { return nil }); err != nil {
		return 0, err
	}
	err = inspect(path, true, func(tx *Tx) error {
		c.tx = tx
		if c.pages(); c.problems == 0 {
			c.records()
			c.spareRows()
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
	// found counts the rows of each index that a game accounts for.
	found map[bucket]int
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
	for _, b := range buckets {
		if c.tx.bucket(b) == nil {
			continue
		}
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

func (c *checker) records() {
	for r, err := range c.tx.records() {
		if err != nil {
			c.report(err)
		} else if g, ok := r.Value.(Game); ok {
			c.game(g)
		}
	}
}

func (c *checker) game(g Game) {
	c.games++
	if last := c.tx.bucket(games).Sequence(); g.ID > match.ID(last) {
		c.report(fmt.Errorf("game %d would be overwritten: new games are numbered from %d", g.ID, last+1))
	}
	entries := g.entries()
	for i, e := range entries {
		switch {
		case slices.Contains(entries[:i], e):
		case c.tx.get(e.bucket, key(e.key)) == nil:
			c.report(fmt.Errorf("%s lacks the row %q of game %d", e.bucket, e.key, g.ID))
		default:
			c.found[e.bucket]++
		}
	}
}

// spareRows finds the rows that no game calls for. Reading a game replays it, so
// an index is searched only if it has too many.
func (c *checker) spareRows() {
	for _, index := range []bucket{byPlayer, byChat, byMessage, byDue, byCode, byResult} {
		rows := 0
		for range c.tx.scan(index, nil) {
			rows++
		}
		if rows == c.found[index] {
			continue
		}
		for k := range c.tx.scan(index, nil) {
			if c.spare(index, k) {
				c.report(fmt.Errorf("%s has the spare row %q", index, k))
			}
		}
	}
}

func (c *checker) spare(index bucket, k key) bool {
	if len(k) < 8 || c.tx.get(games, numbered(k.game())) == nil {
		return true
	}
	// A damaged game has been reported already.
	g, err := c.tx.gameAlone(k.game())
	return err == nil && !slices.Contains(g.entries(), entry{index, string(k)})
}
