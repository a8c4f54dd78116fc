package upkeep

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"

	"mancalabot/store/internal/boltfile"
	"mancalabot/store/kv"
)

// salvager copies records out of a damaged file for [Salvage], best source first: the
// newest commit, then leaves that it no longer leads to, then the commit before.
type salvager struct {
	from   *boltfile.File
	schema *kv.Schema
	report func(format string, args ...any)

	tables map[kv.Bucket]*salvagedTable
	main   *salvagedTable
	// doubtful are the numbers of the main records that were copied from a page that may be an old one.
	doubtful map[uint64]bool

	// tx writes the new file, and has pending bytes. err is its first failure.
	tx      *bolt.Tx
	pending int
	err     error
}

type salvagedTable struct {
	kv.Table
	// found is set if the newest commit has the bucket, and sequence is then its counter.
	found    bool
	sequence uint64
	gaps     []boltfile.Gap
	// unreadable is how many records were reached and could not be decoded.
	unreadable int
	// adopted and older count the records from loose leaves, and from the commit before.
	adopted, older int
}

func newSalvager(from *boltfile.File, schema *kv.Schema, report func(string, ...any)) *salvager {
	r := &salvager{from: from, schema: schema, report: report, tables: map[kv.Bucket]*salvagedTable{}, doubtful: map[uint64]bool{}}
	for _, t := range schema.Tables {
		r.tables[t.Bucket] = &salvagedTable{Table: t}
	}
	r.main = r.tables[schema.Main]
	return r
}

// copyTo fills the empty file at path with records. The caller syncs it.
func (r *salvager) copyTo(ctx context.Context, path string) (err error) {
	db, err := bolt.Open(path, 0o600, &bolt.Options{NoSync: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if r.tx, err = db.Begin(true); err != nil {
		return err
	}
	defer func() { _ = r.tx.Rollback() }() // it fails only after a commit
	for b := range r.tables {
		if _, err := r.tx.CreateBucket([]byte(b)); err != nil {
			return err
		}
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
	if err := cmp.Or(ctx.Err(), r.err); err != nil {
		return err
	}
	if first, _ := r.bucket(r.main.Bucket).Cursor().First(); first == nil && !r.from.HasCommit() {
		return errors.New("nothing in it can be read; restore a backup")
	}
	return r.finish()
}

func (r *salvager) incomplete() bool {
	for _, t := range r.tables {
		if len(t.gaps) > 0 {
			return true
		}
	}
	return !r.from.HasLastCommit()
}

func (r *salvager) bucket(b kv.Bucket) *bolt.Bucket { return r.tx.Bucket([]byte(b)) }

func (r *salvager) get(b kv.Bucket, k kv.Key) []byte {
	if r.err != nil {
		return nil
	}
	return r.bucket(b).Get(k)
}

// put stores a record, in transactions of a bounded size.
func (r *salvager) put(b kv.Bucket, k kv.Key, data []byte) {
	if r.err != nil {
		return
	}
	r.err = r.bucket(b).Put(k, data)
	if r.pending += len(k) + len(data) + recordOverhead; r.pending < compactStep || r.err != nil {
		return
	}
	db := r.tx.DB()
	if r.pending, r.err = 0, r.tx.Commit(); r.err == nil {
		var next *bolt.Tx
		next, r.err = db.Begin(true)
		r.tx = cmp.Or(next, r.tx)
	}
}

// recordOverhead is roughly the memory that a record takes in a transaction, beyond its bytes.
const recordOverhead = 200

func (r *salvager) copyNewest(pages *boltfile.Scavenger) error {
	listDamaged, unknown := false, []string(nil)
	pages.Newest(boltfile.Visitor{
		Bucket: func(name string, sequence uint64) bool {
			if t := r.tables[kv.Bucket(name)]; t != nil {
				t.found, t.sequence = true, sequence
			} else if !r.schema.Derives(kv.Bucket(name)) {
				unknown = append(unknown, name)
				return false // its name may be all that is damaged, so its leaves are left loose
			}
			return true
		},
		Record: func(name string, k, data []byte) {
			t := r.tables[kv.Bucket(name)]
			if t == nil || len(k) > bolt.MaxKeySize {
				return
			}
			if _, err := t.Read(k, data); err != nil {
				t.unreadable++
				r.report("left out: %v", err)
			} else {
				r.put(t.Bucket, k, data)
			}
		},
		Gap: func(g boltfile.Gap) {
			if t := r.tables[kv.Bucket(g.Bucket)]; t != nil {
				t.gaps = append(t.gaps, g)
				r.report("%s may lack records%s: %v", t.Bucket, t.describe(g), g.Cause)
			} else if g.Bucket == "" {
				listDamaged = true
				r.report("the list of buckets is damaged, so any may lack records: %v", g.Cause)
			}
		},
	})
	if !listDamaged && !r.schema.Recognises(func(b kv.Bucket) bool { return r.tables[b].found }) {
		return kv.ErrForeign
	}
	for _, name := range unknown {
		r.report("left out: the unknown bucket %.40q", name)
	}
	for _, declared := range r.schema.Tables {
		if t := r.tables[declared.Bucket]; !t.found && len(t.gaps) == 0 && (t.Required || listDamaged || len(unknown) > 0) {
			if t.gaps = []boltfile.Gap{{}}; !listDamaged {
				r.report("%s may lack records: the bucket is missing", t.Bucket)
			}
		}
	}
	return nil
}

func (t *salvagedTable) describe(g boltfile.Gap) (words string) {
	bound := func(word string, k kv.Key) {
		if parts, ok := k.Split(t.Key); ok && k != nil {
			words += fmt.Sprintf(" %s %.60s", word, fmt.Sprint(parts))
		}
	}
	bound("from", g.From)
	bound("up to", g.To)
	return words
}

// adopt copies a loose leaf's records, if it is clear where they belong. One of the main
// kind is valid nowhere else, and so can be taken even from a page that may be old.
func (r *salvager) adopt(leaf boltfile.Leaf) {
	if len(r.main.gaps) > 0 || !r.from.HasLastCommit() {
		ofMain := false
		for _, record := range leaf.Records {
			ofMain = r.offerMain(record.Key, record.Value, leaf.Current) || ofMain
		}
		if ofMain {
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
	if t.Bucket == kv.Meta { // any bytes pass for one of its records
		return slices.ContainsFunc(leaf.Records, func(r boltfile.Record) bool { return bytes.Equal(r.Key, kv.FormatKey) })
	}
	readable := 0
	for _, record := range leaf.Records {
		if _, err := t.Read(record.Key, record.Value); err == nil {
			readable++
		}
	}
	return 2*readable > len(leaf.Records)
}

func (r *salvager) putIfNew(t *salvagedTable, k kv.Key, data []byte) bool {
	if _, err := t.Read(k, data); err != nil || len(k) > bolt.MaxKeySize || r.get(t.Bucket, k) != nil {
		return false
	}
	r.put(t.Bucket, k, data)
	return true
}

// offerMain copies a record of the main kind unless a later version has been, and reports whether it was one.
func (r *salvager) offerMain(k kv.Key, data []byte, current bool) bool {
	offered, err := r.main.Read(k, data)
	if err != nil {
		return false
	}
	if !current && r.get(kv.SetAside, kv.SetAsideKey(r.main.Bucket, k)) != nil { // its players have been told that it is over
		return true
	}
	n := k.FirstNumber()
	if held := r.get(r.main.Bucket, k); held != nil {
		have, _ := r.main.Read(k, held)
		newer := cmp.Compare(r.schema.Revision(offered), r.schema.Revision(have))
		switch {
		case !r.doubtful[n] && (r.from.HasLastCommit() || newer <= 0):
			return true
		// Of two versions of one revision, the shorter may be the one that has forgotten a player.
		case !current && cmp.Or(newer, cmp.Compare(len(held), len(data))) <= 0:
			return true
		}
	}
	if r.doubtful[n] = true; current {
		delete(r.doubtful, n)
		r.main.adopted++
	}
	r.put(r.main.Bucket, k, data)
	return true
}

func (r *salvager) enterPrevious(name string, sequence uint64) bool {
	t := r.tables[kv.Bucket(name)]
	if t != nil && !t.found {
		t.sequence = sequence
	}
	return t != nil && len(t.gaps) > 0
}

// fillGap copies a record of the commit before, if it is one that the newest cannot show.
func (r *salvager) fillGap(name string, k, data []byte) {
	t := r.tables[kv.Bucket(name)]
	// The gaps are in order, since a walk is.
	after, _ := slices.BinarySearchFunc(t.gaps, k, func(g boltfile.Gap, k []byte) int { return cmp.Or(bytes.Compare(g.From, k), -1) })
	switch {
	case after == 0 || t.gaps[after-1].To != nil && bytes.Compare(k, t.gaps[after-1].To) >= 0:
	case t == r.main:
		r.offerMain(k, data, false)
	case r.putIfNew(t, k, data):
		t.older++
	}
}
