package kv

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"
)

const (
	// indexVersions holds the version of each index that is complete.
	indexVersions Bucket = "index_versions"
	// rebuilding exists only during a rebuild, and holds its state and its runs.
	rebuilding Bucket = "rebuilding"
)

var rebuildKey = Key("state")

// indexVersions returns the version of each index that the file has complete.
func (tx *Tx) indexVersions() Versions {
	if string(tx.Get(Meta, FormatKey)) == "1" {
		return maps.Clone(tx.Schema().Format1Indexes)
	}
	stored := Versions{}
	for index, text := range tx.Scan(indexVersions, nil) {
		// An unreadable version is zero, which no index has, so the index is rebuilt.
		stored[Bucket(index)], _ = strconv.Atoi(string(text))
	}
	return stored
}

// SetIndexVersion records that an index is complete in a version. It is for migrations.
func (tx *Tx) SetIndexVersion(index Bucket, version int) {
	tx.CreateBucket(indexVersions)
	tx.Put(indexVersions, Key(index), []byte(strconv.Itoa(version)))
}

// staleIndexes returns those of t's indexes that the file lacks, or has in another version.
func (tx *Tx) staleIndexes(t Table) Versions {
	stored, stale := tx.indexVersions(), maps.Clone(t.Indexes)
	maps.DeleteFunc(stale, func(index Bucket, version int) bool {
		return stored[index] == version && tx.bucket(index) != nil
	})
	return stale
}

// clearIndex leaves an index empty, and not complete.
func (tx *Tx) clearIndex(index Bucket) {
	tx.Delete(indexVersions, Key(index))
	tx.DeleteBucket(index)
	tx.CreateBucket(index)
}

// rebuild is how far the rebuilding of one table's indexes has come.
//
// It is a merge sort inside the file. Each batch of records leaves sorted runs of
// rows, and each index is then filled in key order from its runs. Inserting a batch's
// rows directly would rewrite most of the index's pages for every batch.
type rebuild struct {
	// Pending are the indexes that are not complete yet.
	Pending Versions `json:"pending"`
	// Next is the key of the first record that has not been read.
	Next    []byte `json:"next"`
	Read    int    `json:"read"`
	AllRead bool   `json:"all_read"`
	// Merged is how many bytes of each run are in the index that is being filled.
	Merged []int `json:"merged"`
}

// rebuild makes t's stale indexes afresh from its records.
func (u *upgrader) rebuild(ctx context.Context, t Table) error {
	var r rebuild
	if err := u.step(ctx, func(tx *Tx) { r = tx.beginRebuild(t) }); err != nil || len(r.Pending) == 0 {
		return err
	}
	if err := u.db.verifyWhole(ctx); err != nil {
		return err
	}
	start, indexes := time.Now(), slices.Sorted(maps.Keys(r.Pending))
	u.log.Warn("rebuilding indexes", "indexes", indexes)
	for !r.AllRead {
		var damaged []Key
		err := u.step(ctx, func(tx *Tx) {
			damaged = r.readBatch(tx, t, u.batch)
			rows := tx.rowsOf(t.Bucket, damaged)
			for _, k := range damaged {
				tx.setAside(t.Bucket, k, rows[string(k)])
			}
			r.save(tx)
		})
		if err != nil {
			return err
		}
		if len(damaged) > 0 {
			u.log.Warn("set aside damaged records, which the bot will name", "bucket", t.Bucket, "records", len(damaged))
		}
		u.progress("reading records to rebuild indexes", "bucket", t.Bucket, "read", r.Read)
	}
	for _, index := range indexes {
		for r.Pending[index] != 0 {
			err := u.step(ctx, func(tx *Tx) {
				r.mergeBatch(tx, index, rowsPerRecord*u.batch)
				r.save(tx)
			})
			if err != nil {
				return err
			}
			u.progress("writing an index", "index", index)
		}
	}
	u.log.Info("rebuilt indexes", "records", r.Read, "took", time.Since(start).Round(time.Millisecond))
	return nil
}

// beginRebuild resumes the stored rebuild if it is of the same indexes, and otherwise starts one.
func (tx *Tx) beginRebuild(t Table) rebuild {
	stale := tx.staleIndexes(t)
	if len(stale) == 0 {
		return rebuild{}
	}
	var stored rebuild
	if json.Unmarshal(tx.Get(rebuilding, rebuildKey), &stored) == nil && maps.Equal(stored.Pending, stale) {
		return stored
	}
	tx.DeleteBucket(rebuilding)
	tx.CreateBucket(rebuilding)
	for index := range stale {
		tx.clearIndex(index)
	}
	r := rebuild{Pending: stale}
	r.save(tx)
	return r
}

func (r *rebuild) save(tx *Tx) {
	data, err := json.Marshal(r)
	tx.Fail(err)
	tx.Put(rebuilding, rebuildKey, data)
}

type rawRecord struct{ key, data []byte }

// readBatch stores the runs of the next records, and returns the keys of any that are damaged.
// Decoding a game replays it, so the batch is shared between the processors.
func (r *rebuild) readBatch(tx *Tx, t Table, limit int) (damaged []Key) {
	var batch []rawRecord
	c := tx.bucket(t.Bucket).Cursor()
	k, data := c.Seek(r.Next)
	for ; k != nil && len(batch) < limit; k, data = c.Next() {
		batch = append(batch, rawRecord{k, data})
	}
	r.Next, r.AllRead, r.Read = bytes.Clone(k), k == nil, r.Read+len(batch)

	shares := slices.Collect(slices.Chunk(batch, len(batch)/runtime.GOMAXPROCS(0)+1))
	runs, unread := make([]map[Bucket]run, len(shares)), make([][]Key, len(shares))
	var workers sync.WaitGroup
	for i, share := range shares {
		workers.Go(func() { runs[i], unread[i] = runsOf(t, r.Pending, share) })
	}
	workers.Wait()
	for _, share := range runs {
		for index, rows := range share {
			tx.addRun(index, rows)
		}
	}
	return slices.Concat(unread...)
}

// runsOf returns the rows that some records have in each of the wanted indexes.
func runsOf(t Table, wanted Versions, records []rawRecord) (runs map[Bucket]run, damaged []Key) {
	rows := map[Bucket][]string{}
	for _, raw := range records {
		r, err := t.Read(raw.key, raw.data)
		if err != nil {
			damaged = append(damaged, bytes.Clone(raw.key))
		}
		for _, e := range r.Rows {
			if wanted[e.Index] != 0 {
				rows[e.Index] = append(rows[e.Index], e.Key)
			}
		}
	}
	runs = map[Bucket]run{}
	for index, keys := range rows {
		runs[index] = newRun(keys)
	}
	return runs, damaged
}

// rowsPerRecord is how many rows can be written with the memory that reading one record takes.
const rowsPerRecord = 4

// rebuiltFill is how full a rebuilt index's pages are. bbolt's default of a half
// suits inserts at random, and would double the size of an index filled in order.
const rebuiltFill = 0.9

// mergeBatch writes an index's next rows, and marks it complete after the last.
func (r *rebuild) mergeBatch(tx *Tx, index Bucket, limit int) {
	runs := tx.runs(index)
	if r.Merged == nil {
		r.Merged = make([]int, len(runs))
	}
	in := tx.bucket(index)
	in.FillPercent = rebuiltFill
	written := 0
	for row := range merge(runs, r.Merged) {
		tx.Fail(in.Put(row, []byte{}))
		if written++; written == limit {
			return
		}
	}
	tx.deleteRuns(index)
	tx.SetIndexVersion(index, r.Pending[index])
	delete(r.Pending, index)
	r.Merged = nil
}
