// Package boltfile reads the pages of a bbolt file without trusting them.
//
// bbolt follows every pointer and length as it finds it, so a damaged page can make it
// fault, recurse for ever or free pages that are in use. Its own check does the same.
// This package knows version 2 of its layout, and never writes.
//
// Two kinds of damage escape it. Unless every leaf is checked, a list of free pages can name the later
// part of a long leaf, which a commit or a sweep could then overwrite. And a changed byte inside a key
// or a value shows here only if it breaks the order of keys.
package boltfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

// PageID is a page's place in the file.
type PageID uint64

// Damage is a fault in the structure of a file.
type Damage string

func (d Damage) Error() string { return string(d) }

func damagef(format string, args ...any) error { return Damage(fmt.Sprintf(format, args...)) }

const (
	headerSize       = 16 // of a page
	elementSize      = 16
	bucketHeaderSize = 16

	branchPage   = 0x01
	leafPage     = 0x02
	freelistPage = 0x10
	bucketFlag   = 0x01 // of a leaf's element

	// firstPage follows the two meta pages.
	firstPage PageID = 2
	// maxDepth is more than any tree has, with two keys or more in each branch.
	maxDepth = 64
	// maxSpan bounds the memory that one page and its overflow can ask for.
	maxSpan = 128 << 20
)

// bbolt writes its structures as they lie in memory.
var order = binary.NativeEndian

// page is a page with its overflow, or the page inside a small bucket's value.
type page []byte

func (p page) id() PageID       { return PageID(order.Uint64(p)) }
func (p page) kind() uint16     { return order.Uint16(p[8:]) }
func (p page) count() int       { return int(order.Uint16(p[10:])) }
func (p page) overflow() PageID { return PageID(order.Uint32(p[12:])) }
func (p page) isLeaf() bool     { return p.kind() == leafPage }

func (p page) element(i int) []byte { return p[headerSize+i*elementSize:][:elementSize] }
func (p page) child(i int) PageID   { return PageID(order.Uint64(p.element(i)[8:])) }
func (p page) isBucket(i int) bool  { return order.Uint32(p.element(i))&bucketFlag != 0 }

// bounds returns where an element's key starts, where its value starts, and where that ends.
func (p page) bounds(i int, leaf bool) (key, value, end uint64) {
	e := p.element(i)
	var valueSize uint64
	if leaf {
		valueSize, e = uint64(order.Uint32(e[12:])), e[4:]
	}
	key = uint64(headerSize+i*elementSize) + uint64(order.Uint32(e))
	value = key + uint64(order.Uint32(e[4:]))
	return key, value, value + valueSize
}

func (p page) key(i int) []byte {
	key, value, _ := p.bounds(i, p.isLeaf())
	return p[key:value]
}

func (p page) value(i int) []byte {
	_, value, end := p.bounds(i, true)
	return p[value:end]
}

// checkLayout makes key and value safe to call. bbolt packs elements end to end
// into as few pages as will hold them, so nearly any changed length or offset shows.
func (p page) checkLayout(pageSize int) error {
	leaf, count := p.isLeaf(), p.count()
	next := uint64(headerSize + count*elementSize)
	switch {
	case !leaf && p.kind() != branchPage:
		return Damage("is neither a branch nor a leaf")
	case next > uint64(len(p)), !leaf && count == 0:
		return Damage("has a wrong count of keys")
	}
	for i := range count {
		key, value, end := p.bounds(i, leaf)
		if key != next || value == key || end > uint64(len(p)) {
			return Damage("has a key or value of a wrong length or place")
		}
		if leaf && p.isBucket(i) && !bucketValue(p[value:end]).wellFormed() {
			return Damage("has a malformed bucket")
		}
		next = end
	}
	if next+uint64(pageSize) < uint64(len(p)) {
		return Damage("is longer than its contents")
	}
	return nil
}

// checkKeys requires keys to rise, and to stay below limit unless that is nil.
func (p page) checkKeys(limit []byte) error {
	var last []byte
	for i := range p.count() {
		key := p.key(i)
		if bytes.Compare(last, key) >= 0 {
			return Damage("has keys out of order")
		}
		last = key
	}
	if limit != nil && bytes.Compare(last, limit) >= 0 {
		return Damage("has a key that belongs to a later page")
	}
	return nil
}

// bucketValue is the value that a bucket has in its parent.
type bucketValue []byte

func (b bucketValue) root() PageID     { return PageID(order.Uint64(b)) }
func (b bucketValue) sequence() uint64 { return order.Uint64(b[8:]) }

// inline is the bucket's only page, if its root is zero.
func (b bucketValue) inline() page { return page(b[bucketHeaderSize:]) }

func (b bucketValue) wellFormed() bool {
	if len(b) == bucketHeaderSize {
		return b.root() != 0
	}
	return len(b) >= bucketHeaderSize+headerSize && b.root() == 0 && b.inline().isLeaf() && b.inline().id() == 0
}

func (b bucketValue) check(pageSize int) error {
	switch {
	case !b.wellFormed():
		return Damage("is malformed")
	case b.root() == 0:
		return b.inline().checkLayout(pageSize)
	}
	return nil
}

// pages reads the pages of one commit.
type pages struct {
	pageSize int
	// end is the first page that the commit does not have.
	end  PageID
	read func(offset int64, size int) ([]byte, error)
	// spare holds buffers of one page that read may use again.
	spare [][]byte
	// checked, unless it is nil, holds the pages whose layout has been checked.
	checked map[PageID]bool
}

// span returns a page with its overflow.
func (ps *pages) span(id PageID) (page, error) {
	if id < firstPage || id >= ps.end {
		return nil, damagef("a pointer leads outside the file, to page %d", id)
	}
	offset := int64(id) * int64(ps.pageSize)
	data, err := ps.read(offset, ps.pageSize)
	if err != nil {
		return nil, err
	}
	switch p := page(data); {
	case p.id() != id:
		return nil, damagef("page %d has been overwritten", id)
	case p.overflow() == 0:
		return p, nil
	case p.overflow() >= ps.end-id || p.overflow() >= PageID(maxSpan/ps.pageSize):
		return nil, damagef("page %d has an impossible length", id)
	default:
		return ps.read(offset, int(p.overflow()+1)*ps.pageSize)
	}
}

// node returns a branch or leaf that is safe to read. first is the key under which
// its parent has it, or nil for a root.
func (ps *pages) node(id PageID, first []byte) (page, error) {
	p, err := ps.span(id)
	if err != nil {
		return nil, err
	}
	if !ps.checked[id] {
		if err := p.checkLayout(ps.pageSize); err != nil {
			return nil, damagef("page %d %v", id, err)
		}
		if ps.checked != nil {
			ps.checked[id] = true
		}
	}
	if first != nil && (p.count() == 0 || !bytes.Equal(p.key(0), first)) {
		return nil, damagef("page %d is not the one that its parent names", id)
	}
	return p, nil
}

// freelist returns the page that lists the free ones, and their ids, eight bytes each.
func (ps *pages) freelist(id PageID) (p page, ids []byte, err error) {
	if p, err = ps.span(id); err != nil {
		return nil, nil, err
	}
	count, ids := uint64(p.count()), p[headerSize:]
	if count == 0xFFFF { // too many for the header
		count, ids = order.Uint64(ids), ids[8:]
	}
	if p.kind() != freelistPage || count > uint64(len(ids)/8) {
		return nil, nil, damagef("page %d is not a list of free pages", id)
	}
	return p, ids[:count*8], nil
}
