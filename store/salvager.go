package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"

	"mancalabot/engine/match"
	"mancalabot/store/internal/boltfile"
)

// salvager copies records out of a damaged file for [Salvage], best source first: the
// newest commit, then leaves that it no longer leads to, then the commit before.
type salvager struct {
	to     *Store
	from   *boltfile.File
	report func(format string, args ...any)

	tables map[bucket]*salvagedTable
	// doubtful are the games that were copied from a page that may be an old one.
	doubtful map[match.ID]bool

	tx      *Tx
	pending int // bytes in tx
}

type salvagedTable struct {
	table
	// found is set if the newest commit has the bucket, and sequence is then its counter.
	found    bool
	sequence uint64
	gaps     []boltfile.Gap
	// unreadable is how many records were reached and could not be decoded.
	unreadable int
	// adopted and older count the records from loose leaves, and from the commit before.
	adopted, older int
}

func newSalvager(to *Store, from *boltfile.File, report func(string, ...any)) *salvager {
	r := &salvager{to: to, from: from, report: report, tables: map[bucket]*salvagedTable{}, doubtful: map[match.ID]bool{}}
	for _, t := range to.schema.tables {
		r.tables[t.bucket] = &salvagedTable{table: t}
	}
	return r
}

func (r *salvager) run(ctx context.Context) error {
	btx, err := r.to.db.Begin(true)
	if err != nil {
		return err
	}
	r.tx = r.to.newTx(btx)
	defer func() { _ = r.tx.bolt.Rollback() }() // it fails only after a commit
	for b := range r.tables {
		r.tx.createBucket(b)
	}

	if err := r.from.CheckHeader(); err != nil {
		r.report("the file is damaged: %v", err)
	}
	pages := r.from.Scavenge(ctx)
	if err := r.copyNewest(pages); err != nil {
		return err
	}
	if r.incomplete() {
		pages.Loose(r.adopt)
		pages.Previous(boltfile.Visitor{Bucket: r.enterPrevious, Record: r.fillGap, Gap: func(boltfile.Gap) {}})
	}
	if err := cmp.Or(ctx.Err(), r.tx.err); err != nil {
		return err
	}
	if !r.from.HasCommit() && !r.tx.has(games, nil) {
		return errors.New("nothing in it can be read; restore a backup")
	}
	r.finish()
	if r.tx.err != nil {
		return r.tx.err
	}
	return r.tx.bolt.Commit()
}

func (r *salvager) incomplete() bool {
	for _, t := range r.tables {
		if len(t.gaps) > 0 {
			return true
		}
	}
	return !r.from.HasLastCommit()
}

// put stores a record, in transactions of a bounded size.
func (r *salvager) put(b bucket, k key, data []byte) {
	r.tx.put(b, k, data)
	if r.pending += len(k) + len(data) + recordOverhead; r.pending < compactStep || r.tx.err != nil {
		return
	}
	r.pending = 0
	if r.tx.fail(r.tx.bolt.Commit()); r.tx.err != nil {
		return
	}
	btx, err := r.to.db.Begin(true)
	if r.tx.fail(err); err == nil {
		r.tx = r.to.newTx(btx)
	}
}

// recordOverhead is roughly the memory that a record takes in a transaction, beyond its bytes.
const recordOverhead = 200

func (r *salvager) copyNewest(pages *boltfile.Scavenger) error {
	listDamaged, unknown := false, []string(nil)
	pages.Newest(boltfile.Visitor{
		Bucket: func(name string, sequence uint64) bool {
			if t := r.tables[bucket(name)]; t != nil {
				t.found, t.sequence = true, sequence
			} else if !r.to.schema.derives(bucket(name)) {
				unknown = append(unknown, name)
				return false // its name may be all that is damaged, so its leaves are left loose
			}
			return true
		},
		Record: func(name string, k, data []byte) {
			t := r.tables[bucket(name)]
			if t == nil || len(k) > bolt.MaxKeySize {
				return
			}
			if _, err := t.read(k, data); err != nil {
				t.unreadable++
				r.report("left out: %v", err)
			} else {
				r.put(t.bucket, k, data)
			}
		},
		Gap: func(g boltfile.Gap) {
			if t := r.tables[bucket(g.Bucket)]; t != nil {
				t.gaps = append(t.gaps, g)
				r.report("%s may lack records%s: %v", t.bucket, t.describe(g), g.Cause)
			} else if g.Bucket == "" {
				listDamaged = true
				r.report("the list of buckets is damaged, so any may lack records: %v", g.Cause)
			}
		},
	})
	if !listDamaged && !r.tables[games].found && !r.tables[eventLog].found {
		return errForeign
	}
	for _, name := range unknown {
		r.report("left out: the unknown bucket %.40q", name)
	}
	for _, declared := range r.to.schema.tables {
		if t := r.tables[declared.bucket]; !t.found && len(t.gaps) == 0 && (t.required || listDamaged || len(unknown) > 0) {
			if t.gaps = []boltfile.Gap{{}}; !listDamaged {
				r.report("%s may lack records: the bucket is missing", t.bucket)
			}
		}
	}
	return nil
}

func (t *salvagedTable) describe(g boltfile.Gap) (words string) {
	bound := func(word string, k key) {
		if parts, ok := k.split(t.key); ok && k != nil {
			words += fmt.Sprintf(" %s %.60s", word, fmt.Sprint(parts))
		}
	}
	bound("from", g.From)
	bound("up to", g.To)
	return words
}

// adopt copies a loose leaf's records, if it is clear where they belong. A game
// names itself, and so can be taken even from a page that may be old.
func (r *salvager) adopt(leaf boltfile.Leaf) {
	if t := r.tables[games]; len(t.gaps) > 0 || !r.from.HasLastCommit() {
		ofGames := false
		for _, record := range leaf.Records {
			ofGames = r.offerGame(record.Key, record.Value, leaf.Current) || ofGames
		}
		if ofGames {
			return
		}
	}
	var candidates []*salvagedTable
	for _, t := range r.tables {
		if leaf.Current && len(t.gaps) > 0 && t.fits(leaf) {
			candidates = append(candidates, t)
		}
	}
	if len(candidates) != 1 {
		return
	}
	for _, record := range leaf.Records {
		if r.putIfNew(candidates[0], record.Key, record.Value) {
			candidates[0].adopted++
		}
	}
}

// fits reports whether most of a leaf's records could be this table's.
func (t *salvagedTable) fits(leaf boltfile.Leaf) bool {
	if t.bucket == meta { // any bytes pass for one of its records
		return slices.ContainsFunc(leaf.Records, func(r boltfile.Record) bool { return bytes.Equal(r.Key, formatKey) })
	}
	readable := 0
	for _, record := range leaf.Records {
		if _, err := t.read(record.Key, record.Value); err == nil && (t.bucket != events || len(record.Value) == 0) {
			readable++
		}
	}
	return 2*readable > len(leaf.Records)
}

func (r *salvager) putIfNew(t *salvagedTable, k key, data []byte) bool {
	if _, err := t.read(k, data); err != nil || len(k) > bolt.MaxKeySize || r.tx.get(t.bucket, k) != nil {
		return false
	}
	r.put(t.bucket, k, data)
	return true
}

// offerGame copies a game unless a later version has been, and reports whether it was one.
func (r *salvager) offerGame(k key, data []byte, current bool) bool {
	t := r.tables[games]
	record, err := t.read(k, data)
	if err != nil {
		return false
	}
	g := record.Value.(Game)
	if !current && r.tx.get(aside, damageKey(games, k)) != nil { // its players have been told that it is over
		return true
	}
	if held := r.tx.get(games, k); held != nil {
		have, _ := decodeGame(k, held)
		switch {
		case !r.doubtful[g.ID] && (r.from.HasLastCommit() || g.Rev <= have.Rev):
			return true
		// Of two versions of one revision, the shorter may be the one that has forgotten a player.
		case !current && cmp.Or(cmp.Compare(g.Rev, have.Rev), cmp.Compare(len(held), len(data))) <= 0:
			return true
		}
	}
	if r.doubtful[g.ID] = true; current {
		delete(r.doubtful, g.ID)
		t.adopted++
	}
	r.put(games, k, data)
	return true
}

func (r *salvager) enterPrevious(name string, sequence uint64) bool {
	t := r.tables[bucket(name)]
	if t != nil && !t.found {
		t.sequence = sequence
	}
	return t != nil && len(t.gaps) > 0
}

// fillGap copies a record of the commit before, if it is one that the newest cannot show.
func (r *salvager) fillGap(name string, k, data []byte) {
	t := r.tables[bucket(name)]
	// The gaps are in order, since a walk is.
	after, _ := slices.BinarySearchFunc(t.gaps, k, func(g boltfile.Gap, k []byte) int { return cmp.Or(bytes.Compare(g.From, k), -1) })
	switch {
	case after == 0 || t.gaps[after-1].To != nil && bytes.Compare(k, t.gaps[after-1].To) >= 0:
	case t.bucket == games:
		r.offerGame(k, data, false)
	case r.putIfNew(t, k, data):
		t.older++
	}
}
