package boltfile

import (
	"context"
	"errors"
	"hash/fnv"
	"io"
	"math/bits"
)

// ErrNotBolt is the error for a file that shows no sign of being bbolt's.
var ErrNotBolt = errors.New("not a bbolt file")

const (
	magic   = 0xED0CDAED
	version = 2
	// metaSize is the part of a meta page that is in use.
	metaSize                 = headerSize + 64
	minPageSize, maxPageSize = 1 << 10, 64 << 10
	usualPageSize            = 4 << 10
)

// meta is what a commit writes last. A file has those of its last two commits.
type meta struct {
	pageSize            int
	root, freelist, end PageID
	commit              uint64
}

func parseMeta(p []byte) (m meta, ok bool) {
	if len(p) < metaSize {
		return meta{}, false
	}
	p = p[headerSize:]
	sum := fnv.New64a()
	sum.Write(p[:56])
	size := order.Uint32(p[8:])
	m = meta{
		pageSize: int(size), root: PageID(order.Uint64(p[16:])), freelist: PageID(order.Uint64(p[32:])),
		end: PageID(order.Uint64(p[40:])), commit: order.Uint64(p[48:]),
	}
	return m, order.Uint32(p) == magic && order.Uint32(p[4:]) == version && order.Uint64(p[56:]) == sum.Sum64() &&
		size >= minPageSize && size <= maxPageSize && bits.OnesCount32(size) == 1 && m.end < 1<<40
}

// File is a file that nothing is writing. It is read without a map, so that a cut is an error.
type File struct {
	r        io.ReaderAt
	size     int64
	pageSize int
	// metas are those that are sound, newest first.
	metas []meta
}

// Open reads a file's meta pages. It does not fail for damage: see [File.CheckHeader].
func Open(r io.ReaderAt, size int64) (*File, error) {
	head := make([]byte, min(size, 2*maxPageSize))
	if _, err := r.ReadAt(head, 0); err != nil {
		return nil, err
	}
	f := &File{r: r, size: size, pageSize: usualPageSize}
	recognised := false
	for offset := 0; offset+headerSize+4 <= len(head) && offset <= maxPageSize; offset = max(2*offset, minPageSize) {
		p := page(head[offset:])
		recognised = recognised || order.Uint32(p[headerSize:]) == magic
		if m, ok := parseMeta(p); ok && (offset == 0 || offset == m.pageSize) && (f.metas == nil || m.pageSize == f.pageSize) {
			f.metas, f.pageSize = append(f.metas, m), m.pageSize
		}
	}
	for id := firstPage; !recognised && int(id+1)*usualPageSize <= len(head); id++ {
		recognised = page(head[int(id)*usualPageSize:]).id() == id
	}
	if !recognised {
		return nil, ErrNotBolt
	}
	if len(f.metas) == 2 && f.metas[1].commit > f.metas[0].commit {
		f.metas[0], f.metas[1] = f.metas[1], f.metas[0]
	}
	return f, nil
}

// Size is how many bytes the newest commit uses, or the file's size if that is not known.
func (f *File) Size() int64 {
	if len(f.metas) == 0 {
		return f.size
	}
	return int64(f.metas[0].end) * int64(f.pageSize)
}

// HasCommit reports whether either meta page is sound.
func (f *File) HasCommit() bool { return len(f.metas) > 0 }

// HasLastCommit reports whether the newest commit that can be found is sure to be the last.
func (f *File) HasLastCommit() bool { return len(f.metas) == 2 }

// CheckHeader requires both meta pages, and all the bytes that they call for.
// With one meta page bbolt would carry on in silence, perhaps a commit behind.
func (f *File) CheckHeader() error {
	switch {
	case f.size < f.Size():
		return damagef("cut short, at %d bytes of %d", f.size, f.Size())
	case f.size < 2*int64(f.pageSize):
		return damagef("cut short, at %d bytes", f.size)
	case !f.HasLastCommit():
		return Damage("a header page is unreadable")
	}
	return nil
}

// pages returns a reader for one pass over the file. It fails once it has read the
// file several times over, so that no bytes can make a pass take long.
func (f *File) pages(ctx context.Context, end PageID) *pages {
	allowance := 4*f.size + maxSpan
	ps := &pages{pageSize: f.pageSize, end: end}
	ps.read = func(offset int64, size int) ([]byte, error) {
		if offset+int64(size) > f.size {
			return nil, damagef("page %d is past the end of the file", offset/int64(f.pageSize))
		}
		if allowance -= int64(size); allowance < 0 {
			return nil, Damage("too many pages overlap")
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var data []byte
		if n := len(ps.spare) - 1; n >= 0 && size == f.pageSize {
			data, ps.spare = ps.spare[n], ps.spare[:n]
		} else {
			data = make([]byte, size)
		}
		_, err := f.r.ReadAt(data, offset)
		return data, err
	}
	return ps
}

// pageSet has a bit for each page that is in the file.
type pageSet []uint64

func (f *File) newPageSet() pageSet { return make(pageSet, f.size/int64(f.pageSize)/64+1) }

func (s pageSet) has(id PageID) bool { return id/64 < PageID(len(s)) && s[id/64]&(1<<(id%64)) != 0 }

func (s pageSet) add(id PageID) {
	if id/64 < PageID(len(s)) {
		s[id/64] |= 1 << (id % 64)
	}
}
