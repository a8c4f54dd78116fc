package boltfile

import (
	"bytes"
	"context"
)

// Gap is a range of a bucket's keys that cannot be reached.
type Gap struct {
	// Bucket is empty if the fault is in the list of buckets, or in none.
	Bucket string
	// From is the first key, and To the one after the last. Nil is no bound.
	From, To []byte
	Cause    error
}

// Visitor is told what a walk finds. Only Gap must be set.
type Visitor struct {
	// Bucket reports whether to enter a top-level bucket.
	Bucket func(name string, sequence uint64) bool
	Record func(bucket string, key, value []byte)
	Gap    func(Gap)
}

// walk visits each page of a commit at most once.
type walk struct {
	*pages
	Visitor
	ctx        context.Context
	used, free pageSet
	// skipLeaves leaves most leaves of top-level buckets unread.
	skipLeaves bool
}

func (f *File) newWalk(ctx context.Context, m meta, v Visitor) *walk {
	return &walk{pages: f.pages(ctx, m.end), Visitor: v, ctx: ctx, used: f.newPageSet(), free: f.newPageSet()}
}

// Check tells gap of each fault in the pages of the newest commit. The error is ctx's.
func (f *File) Check(ctx context.Context, gap func(Gap)) error { return f.check(ctx, false, gap) }

// CheckBranches is [File.Check] for all but the leaves, which are most of a file.
func (f *File) CheckBranches(ctx context.Context, gap func(Gap)) error {
	return f.check(ctx, true, gap)
}

func (f *File) check(ctx context.Context, skipLeaves bool, gap func(Gap)) error {
	if err := f.CheckHeader(); err != nil {
		gap(Gap{Cause: err})
		return ctx.Err()
	}
	m, sound := f.metas[0], true
	w := f.newWalk(ctx, m, Visitor{Gap: func(g Gap) { sound = false; gap(g) }})
	w.skipLeaves = skipLeaves
	if err := w.readFreelist(m.freelist); err != nil {
		clear(w.free)
		w.gap(place{}, err)
	}
	w.tree(m.root, place{})
	for id := firstPage; sound && !skipLeaves && id < m.end && ctx.Err() == nil; id++ {
		if !w.used.has(id) && !w.free.has(id) {
			w.gap(place{}, damagef("page %d is neither in use nor free", id))
		}
	}
	return ctx.Err()
}

func (w *walk) readFreelist(at PageID) error {
	p, ids, err := w.freelist(at)
	if err != nil {
		return err
	}
	for last := firstPage - 1; len(ids) > 0; ids = ids[8:] {
		id := PageID(order.Uint64(ids))
		if id <= last || id >= w.end {
			return damagef("the list of free pages is out of order at %d", id)
		}
		w.free.add(id)
		last = id
	}
	return w.claim(at, p.overflow())
}

func (w *walk) claim(first, overflow PageID) error {
	for id := first; id <= first+overflow; id++ {
		switch {
		case id < firstPage || id >= w.end:
			return damagef("a pointer leads outside the file, to page %d", id)
		case w.used.has(id):
			return damagef("page %d is pointed at twice", id)
		case w.free.has(id):
			return damagef("page %d is both in use and free", id)
		}
	}
	for id := first; id <= first+overflow; id++ {
		w.used.add(id)
	}
	return nil
}

// place is where in the file's trees a page is expected.
type place struct {
	bucket   string
	nested   bool
	from, to []byte
	depth    int
}

func (w *walk) gap(at place, cause error) {
	if w.ctx.Err() == nil {
		w.Gap(Gap{at.bucket, bytes.Clone(at.from), bytes.Clone(at.to), cause})
	}
}

func (w *walk) enter(id PageID, at place) (page, error) {
	if w.used.has(id) {
		return nil, damagef("page %d is pointed at twice", id)
	}
	if at.depth > maxDepth {
		return nil, damagef("page %d lies too deep", id)
	}
	p, err := w.node(id, at.from)
	if err != nil {
		return nil, err
	}
	if err := p.checkKeys(at.to); err != nil {
		return nil, damagef("page %d %v", id, err)
	}
	return p, w.claim(id, p.overflow())
}

// tree visits a page and all below it, and reports whether it is a sound leaf.
func (w *walk) tree(id PageID, at place) (leaf bool) {
	p, err := w.enter(id, at)
	if err != nil {
		w.gap(at, err)
		return false
	}
	if w.Record == nil && len(p) == w.pageSize { // nothing keeps its bytes
		defer func() { w.spare = append(w.spare, p) }()
	}
	if p.isLeaf() {
		w.leaf(p, at)
		return true
	}
	skip := false
	for i := range p.count() {
		below := place{at.bucket, at.nested, p.key(i), at.to, at.depth + 1}
		if i+1 < p.count() {
			below.to = p.key(i + 1)
		}
		if !skip {
			// A tree is balanced, so the siblings of a leaf are leaves.
			skip = w.tree(p.child(i), below) && w.skipLeaves && at.bucket != ""
		} else if err := w.claim(p.child(i), 0); err != nil {
			w.gap(below, err)
		}
	}
	return false
}

func (w *walk) leaf(p page, at place) {
	for i := range p.count() {
		switch {
		case p.isBucket(i):
			w.bucket(string(p.key(i)), p.value(i), at)
		case at.bucket == "":
			w.gap(place{bucket: string(p.key(i))}, Damage("the bucket is not marked as one"))
		case w.Record != nil && !at.nested:
			w.Record(at.bucket, p.key(i), p.value(i))
		}
	}
}

func (w *walk) bucket(name string, b bucketValue, parent place) {
	at := place{bucket: name, depth: parent.depth + 1}
	if parent.bucket != "" {
		at.bucket, at.nested = parent.bucket, true
	}
	err := b.check(w.pageSize)
	if err == nil && b.root() == 0 {
		err = b.inline().checkKeys(nil)
	}
	switch {
	case err != nil:
		w.gap(at, damagef("the bucket %v", err))
	case at.depth > maxDepth:
		w.gap(at, Damage("buckets are nested too deep"))
	case !at.nested && w.Bucket != nil && !w.Bucket(name, b.sequence()):
	case b.root() == 0:
		w.leaf(b.inline(), at)
	default:
		w.tree(b.root(), at)
	}
}
