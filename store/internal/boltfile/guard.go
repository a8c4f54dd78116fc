package boltfile

import (
	"bytes"
	"sort"
	"unsafe"

	bolt "go.etcd.io/bbolt"
)

// Guard checks the pages that bbolt is about to use, in bbolt's own map. Until a
// transaction commits, its branches are those in the file, so both take the same path.
// It remembers nothing between transactions: damage can come at any time.
type Guard struct {
	pages
	tx *bolt.Tx
	// free has the ids of the free pages, in a transaction that writes.
	free []byte
	// scratch holds the path of a search that no cursor outlives.
	scratch [4]step
}

// NewGuard returns a guard that is valid until tx commits or rolls back, having
// checked the list of buckets. If the file has been cut since it was opened, it and
// its methods fault as bbolt would: see [runtime/debug.SetPanicOnFault].
func NewGuard(tx *bolt.Tx) (*Guard, error) {
	info := tx.DB().Info()
	// The map is not Go's memory, so its address is good as a pointer.
	data := unsafe.Slice(*(**byte)(unsafe.Pointer(&info.Data)), tx.Size())
	g := &Guard{tx: tx, pages: pages{
		pageSize: info.PageSize,
		end:      PageID(len(data) / info.PageSize),
		read:     func(offset int64, size int) ([]byte, error) { return data[offset:][:size], nil },
	}}
	if tx.Writable() {
		// The writes that share a commit pass the same pages many times. A reader seldom does.
		g.checked = map[PageID]bool{}
		if err := g.checkFreelist(data); err != nil {
			return nil, err
		}
	}
	return g, g.checkBuckets()
}

// checkFreelist checks the page that a commit frees, and a rollback reads again.
func (g *Guard) checkFreelist(data []byte) (err error) {
	for _, offset := range []int{0, g.pageSize} {
		if m, ok := parseMeta(data[offset:]); ok && m.commit+1 == uint64(g.tx.ID()) {
			_, g.free, err = g.freelist(m.freelist)
			return err
		}
	}
	return Damage("a header page is unreadable")
}

// End returns the first page that the last commit does not have.
func (g *Guard) End() PageID { return g.end }

// Free returns, in order, the pages that the last commit lists as free, or none in a transaction that only
// reads. Older snapshots may still use some. The list is part of the map, and must not be kept.
func (g *Guard) Free() []PageID {
	return unsafe.Slice((*PageID)(unsafe.Pointer(unsafe.SliceData(g.free))), len(g.free)/8)
}

func (g *Guard) checkBuckets() error {
	c := Cursor{guard: g, path: g.scratch[:0]}
	err := c.descend(PageID(g.tx.Cursor().Bucket().Root()), nil, nil)
	for ; err == nil && c.leaf != nil; err = c.nextLeaf() {
		for i := range c.leaf.count() {
			if err := bucketValue(c.leaf.value(i)).check(g.pageSize); err != nil {
				return damagef("the bucket %.40q %v", c.leaf.key(i), err)
			}
		}
	}
	return err
}

// Cursor keeps ahead of one of bbolt's.
type Cursor struct {
	guard  *Guard
	bucket *bolt.Bucket
	path   []step
	// leaf is the last one checked, or nil once there are no more.
	leaf page
	// safe is a key that the bucket has, up to which all is checked.
	safe []byte
}

// step is a branch, and which of its children was taken.
type step struct {
	branch page
	index  int
}

// Key checks the pages that reading or writing key in a top-level bucket will use.
func (g *Guard) Key(b *bolt.Bucket, key []byte) error {
	c, err := g.find(b, key, g.scratch[:0])
	if err == nil && c.leaf != nil && bytes.Compare(c.lastKey(), key) < 0 {
		return c.nextLeaf() // a damaged key in a branch may have led here instead of there
	}
	return err
}

// Deletion is [Guard.Key] with the neighbours, into which the commit may merge a page.
func (g *Guard) Deletion(b *bolt.Bucket, key []byte) error {
	c, err := g.find(b, key, g.scratch[:0])
	for _, s := range c.path {
		for _, i := range [...]int{s.index - 1, s.index + 1} {
			if err == nil && i >= 0 && i < s.branch.count() {
				_, err = g.node(s.branch.child(i), s.branch.key(i))
			}
		}
	}
	return err
}

// Seek checks the pages that seeking key will use, and the step after.
func (g *Guard) Seek(b *bolt.Bucket, key []byte) (Cursor, error) {
	c, err := g.find(b, key, nil)
	if err == nil {
		err = c.Pass(key)
	}
	return c, err
}

// Pass checks the pages that the step from key to the next will use.
func (c *Cursor) Pass(key []byte) error {
	for c.leaf != nil && bytes.Compare(c.safe, key) <= 0 {
		// bbolt steps over keys that this transaction has deleted.
		last := c.lastKey()
		if bytes.Compare(last, key) > 0 && (!c.guard.tx.Writable() || c.stillHas(last)) {
			c.safe = last
		} else if err := c.nextLeaf(); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cursor) stillHas(key []byte) bool {
	return c.guard.Key(c.bucket, key) == nil && c.bucket.Get(key) != nil
}

func (g *Guard) find(b *bolt.Bucket, key []byte, path []step) (Cursor, error) {
	c := Cursor{guard: g, bucket: b, path: path}
	if b.Root() == 0 { // new, or inside the list of buckets
		return c, nil
	}
	err := c.descend(PageID(b.Root()), nil, key)
	return c, err
}

func (c *Cursor) lastKey() []byte {
	if c.leaf.count() == 0 {
		return nil
	}
	return c.leaf.key(c.leaf.count() - 1)
}

// descend goes from a page to the leaf in which key belongs.
func (c *Cursor) descend(id PageID, first, key []byte) error {
	for len(c.path) < maxDepth {
		p, err := c.guard.node(id, first)
		if err != nil || p.isLeaf() {
			c.leaf = p
			return err
		}
		i := childFor(p, key)
		if c.path == nil {
			c.path = make([]step, 0, 4)
		}
		c.path = append(c.path, step{p, i})
		id, first = p.child(i), p.key(i)
	}
	return damagef("page %d leads back to itself", id)
}

// childFor searches as bbolt does, so that they agree even if the keys are out of order.
func childFor(p page, key []byte) int {
	exact := false
	i := sort.Search(p.count(), func(i int) bool {
		sign := bytes.Compare(p.key(i), key)
		exact = exact || sign == 0
		return sign >= 0
	})
	if !exact && i > 0 {
		i--
	}
	return i
}

func (c *Cursor) nextLeaf() error {
	for ; len(c.path) > 0; c.path = c.path[:len(c.path)-1] {
		s := &c.path[len(c.path)-1]
		if s.index++; s.index == s.branch.count() {
			continue
		}
		// Rising keys are what keeps a scan from visiting a page twice.
		first := s.branch.key(s.index)
		if bytes.Compare(c.leaf.key(0), first) >= 0 || bytes.Compare(c.lastKey(), first) >= 0 {
			return damagef("page %d has keys out of order", s.branch.id())
		}
		return c.descend(s.branch.child(s.index), first, nil)
	}
	c.leaf = nil
	return nil
}
