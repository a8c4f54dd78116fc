package store

import (
	"fmt"
	"slices"

	"mancalabot/engine/match"
)

// Check examines a database that no bot has open: its pages, every record, and
// whether the indexes are those that the games call for. It tells problem of each
// fault, and returns how many games it read. The error is nil only for a sound file.
func Check(path string, problem func(error)) (games int, err error) {
	c := checker{problem: problem, found: map[bucket]int{}}
	err = inspect(path, func(tx *Tx) error {
		c.tx = tx
		c.records()
		c.spareRows()
		// Last, because bbolt walks the pages in a goroutine of its own, where a
		// wild pointer could not be recovered from.
		for err := range tx.bolt.Check() {
			c.report(err)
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
	for _, index := range indexes {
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
