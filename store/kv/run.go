package kv

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"
)

// run is some rows of an index in order, each after its length as a varint.
type run []byte

func newRun(rows []string) run {
	slices.Sort(rows)
	size := 0
	for _, row := range rows {
		size += len(row) + 2
	}
	r := make(run, 0, size)
	for _, row := range rows {
		r = append(binary.AppendUvarint(r, uint64(len(row))), row...)
	}
	return r
}

// at returns the row at an offset, and the offset of the next.
func (r run) at(offset int) (row Key, next int) {
	size, n := binary.Uvarint(r[offset:])
	next = offset + n + int(size)
	return Key(r[offset+n : next]), next
}

// merge yields the rows of runs in order, starting each at its offset. It moves
// the offsets past every row that it yields.
func merge(runs []run, offsets []int) iter.Seq[Key] {
	type head struct {
		row       Key
		run, next int
	}
	return func(yield func(Key) bool) {
		var heads []head // the next row of each run, greatest first
		advance := func(i int) {
			if offsets[i] < len(runs[i]) {
				row, next := runs[i].at(offsets[i])
				place, _ := slices.BinarySearchFunc(heads, row, func(h head, row Key) int { return bytes.Compare(row, h.row) })
				heads = slices.Insert(heads, place, head{row, i, next})
			}
		}
		for i := range runs {
			advance(i)
		}
		for len(heads) > 0 {
			least := heads[len(heads)-1]
			heads = heads[:len(heads)-1]
			offsets[least.run] = least.next
			if !yield(least.row) {
				return
			}
			advance(least.run)
		}
	}
}

var runKey = []byte("rows")

// addRun gives a run a bucket of its own: large values that share a page are
// all written again whenever one is added.
func (tx *Tx) addRun(index Bucket, rows run) {
	own, err := tx.bucket(rebuilding).CreateBucket(Named(index).Number(tx.NextNumber(rebuilding)))
	if err == nil {
		err = own.Put(runKey, rows)
	}
	tx.Fail(err)
}

func (tx *Tx) runs(index Bucket) []run {
	var all []run
	for k := range tx.Scan(rebuilding, Named(index)) {
		all = append(all, tx.bucket(rebuilding).Bucket(k).Get(runKey))
	}
	return all
}

func (tx *Tx) deleteRuns(index Bucket) {
	for _, k := range tx.Keys(rebuilding, Named(index)) {
		tx.Fail(tx.bucket(rebuilding).DeleteBucket(k))
	}
}
