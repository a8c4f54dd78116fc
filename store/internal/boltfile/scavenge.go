package boltfile

import "context"

// Record is a key and its value.
type Record struct{ Key, Value []byte }

// Leaf is what can be read from a leaf that no tree leads to. Nothing says which bucket it was in.
type Leaf struct {
	Records []Record
	// Current is set if the page is known not to be free. A free page holds an old version.
	Current bool
}

// Scavenger reads what it can from a damaged file.
type Scavenger struct {
	file *File
	ctx  context.Context
	// used are the pages that Newest has reached.
	used pageSet
}

// Scavenge returns a scavenger whose methods return early once ctx has ended.
func (f *File) Scavenge(ctx context.Context) *Scavenger {
	return &Scavenger{file: f, ctx: ctx, used: f.newPageSet()}
}

// Newest visits the newest commit. It has no need of the list of free pages.
func (s *Scavenger) Newest(v Visitor) {
	if len(s.file.metas) == 0 {
		v.Gap(Gap{Cause: Damage("both header pages are unreadable")})
		return
	}
	w := s.file.newWalk(s.ctx, s.file.metas[0], v)
	w.used = s.used
	w.tree(s.file.metas[0].root, place{})
}

// Previous visits the commit before the newest, whose pages no finished commit has reused.
func (s *Scavenger) Previous(v Visitor) {
	if len(s.file.metas) == 2 {
		s.file.newWalk(s.ctx, s.file.metas[1], v).tree(s.file.metas[1].root, place{})
	}
}

// maxLooseSpan bounds what is read of a page whose length cannot be trusted.
const maxLooseSpan = 4 << 20

// Loose visits each leaf that [Scavenger.Newest] did not reach or could not trust,
// unless it is known to be free.
func (s *Scavenger) Loose(visit func(Leaf)) {
	f := s.file
	end := PageID(min(f.size, f.Size()) / int64(f.pageSize))
	var free pageSet
	if !f.HasLastCommit() {
		end = PageID(f.size / int64(f.pageSize)) // the last commit may have written to any page
	} else {
		if w := f.newWalk(s.ctx, f.metas[0], Visitor{}); w.readFreelist(f.metas[0].freelist) == nil {
			free = w.free
		}
	}
	ps := f.pages(s.ctx, end)
	for id := firstPage; id < end && s.ctx.Err() == nil; id++ {
		if s.used.has(id) || free.has(id) {
			continue
		}
		if records := ps.looseRecords(id); len(records) > 0 {
			visit(Leaf{records, free != nil})
		}
	}
}

// looseRecords returns the elements of a leaf that lie within it. Either its id or its kind may be wrong.
func (ps *pages) looseRecords(id PageID) []Record {
	offset := int64(id) * int64(ps.pageSize)
	data, err := ps.read(offset, ps.pageSize)
	p := page(data)
	if err != nil || p.kind() == branchPage || p.kind() == freelistPage || p.id() != id && !p.isLeaf() {
		return nil
	}
	count := min(p.count(), (ps.pageSize-headerSize)/elementSize)
	if first, _, _ := p.bounds(0, true); first%elementSize == 0 && first > headerSize && first < uint64(ps.pageSize) {
		count = max(count, int(first-headerSize)/elementSize) // the first key follows the last element
	}
	limit, size := min(maxLooseSpan, uint64(ps.end-id)*uint64(ps.pageSize)), uint64(0)
	for i := range count {
		if _, _, end := p.bounds(i, true); end <= limit {
			size = max(size, end)
		}
	}
	if size > uint64(len(p)) {
		if whole, err := ps.read(offset, int(size)); err == nil {
			p = whole
		}
	}
	var records []Record
	allowance := 2 * uint64(len(p)) // damaged elements can overlap
	for i := range count {
		if key, value, end := p.bounds(i, true); key < value && end <= uint64(len(p)) && end-key <= allowance {
			records = append(records, Record{p[key:value], p[value:end]})
			allowance -= end - key
		}
	}
	return records
}
