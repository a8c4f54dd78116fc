package kv

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

// draft is what a function has read from a snapshot, and what it would write.
type draft struct {
	values    map[place][]byte
	ranges    map[keyRange]*scanned
	sequences map[Bucket]uint64

	// changed holds nil for a key that is deleted, and taken how many numbers of each sequence are used.
	changed map[Bucket]map[string][]byte
	taken   map[Bucket]uint64
	// steps make the changes, in order.
	steps []func(*Tx)
	// unchecked is set while reads and steps are not to be recorded.
	unchecked bool
}

type place struct {
	bucket Bucket
	key    string
}

type keyRange struct {
	bucket        Bucket
	prefix, start string
}

type entry struct{ key, value []byte }

// scanned is the entries that a range began with. If whole is set, it had no others.
type scanned struct {
	entries []entry
	whole   bool
}

func newDraft() *draft {
	return &draft{
		values: map[place][]byte{}, ranges: map[keyRange]*scanned{}, sequences: map[Bucket]uint64{},
		changed: map[Bucket]map[string][]byte{}, taken: map[Bucket]uint64{},
	}
}

// isCurrent reports whether tx gives the same answers to all that was read.
func (d *draft) isCurrent(tx *Tx) bool {
	for at, was := range d.values {
		if is := tx.Get(at.bucket, Key(at.key)); (is == nil) != (was == nil) || !bytes.Equal(is, was) {
			return false
		}
	}
	for r, was := range d.ranges {
		if !was.matches(tx.ScanFrom(r.bucket, Key(r.prefix), Key(r.start))) {
			return false
		}
	}
	for b, was := range d.sequences {
		if tx.bucket(b).Sequence() != was {
			return false
		}
	}
	return true
}

func (s *scanned) matches(now iter.Seq2[Key, []byte]) bool {
	left := s.entries
	for k, v := range now {
		if len(left) == 0 {
			return !s.whole
		}
		if !bytes.Equal(k, left[0].key) || !bytes.Equal(v, left[0].value) {
			return false
		}
		left = left[1:]
	}
	return len(left) == 0
}

// get returns a key's value in the draft. It calls stored for that in the snapshot, unless it has it already.
func (d *draft) get(b Bucket, k Key, stored func(Bucket, Key) []byte) []byte {
	value, known := d.values[place{b, string(k)}]
	if !known {
		if value = stored(b, k); !d.unchecked {
			d.values[place{b, string(k)}] = bytes.Clone(value)
		}
	}
	if changed, ok := d.changed[b][string(k)]; ok {
		return changed
	}
	return value
}

// scan yields a range in the draft, given that in the snapshot.
func (d *draft) scan(r keyRange, stored iter.Seq2[Key, []byte]) iter.Seq2[Key, []byte] {
	return func(yield func(Key, []byte) bool) {
		seen := d.ranges[r]
		if seen == nil || d.unchecked {
			seen = &scanned{}
		}
		if !d.unchecked {
			d.ranges[r] = seen
		}
		own := d.changedIn(r)
		yieldOwn := func(before Key) bool {
			for ; len(own) > 0 && (before == nil || bytes.Compare(own[0].key, before) <= 0); own = own[1:] {
				if own[0].value != nil && !yield(own[0].key, own[0].value) {
					return false
				}
			}
			return true
		}
		n := 0
		for k, v := range stored {
			if n++; n > len(seen.entries) {
				seen.entries = append(seen.entries, entry{bytes.Clone(k), bytes.Clone(v)})
			}
			if _, changed := d.changed[r.bucket][string(k)]; !yieldOwn(k) || !changed && !yield(k, v) {
				return
			}
		}
		seen.whole = true
		yieldOwn(nil)
	}
}

func (d *draft) changedIn(r keyRange) (own []entry) {
	for k, value := range d.changed[r.bucket] {
		if k >= r.start && strings.HasPrefix(k, r.prefix) {
			own = append(own, entry{[]byte(k), value})
		}
	}
	slices.SortFunc(own, func(a, b entry) int { return bytes.Compare(a.key, b.key) })
	return own
}
