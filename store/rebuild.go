package store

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
	indexVersions bucket = "index_versions"
	// rebuilding exists only during a rebuild, and holds its state and its runs.
	rebuilding bucket = "rebuilding"
)

var rebuildKey = key("state")

// indexVersions returns the version of each index that the file has complete.
func (tx *Tx) indexVersions() versions {
	if string(tx.get(meta, formatKey)) == "1" {
		return maps.Clone(format1Indexes)
	}
	stored := versions{}
	for index, text := range tx.scan(indexVersions, nil) {
		// An unreadable version is zero, which no index has, so the index is rebuilt.
		stored[bucket(index)], _ = strconv.Atoi(string(text))
	}
	return stored
}

func (tx *Tx) setIndexVersion(index bucket, version int) {
	tx.put(indexVersions, key(index), []byte(strconv.Itoa(version)))
}

// staleIndexes returns those of t's indexes that the file lacks, or has in another version.
func (tx *Tx) staleIndexes(t table) versions {
	stored, stale := tx.indexVersions(), maps.Clone(t.indexes)
	maps.DeleteFunc(stale, func(index bucket, version int) bool {
		return stored[index] == version && tx.bucket(index) != nil
	})
	return stale
}

// clearIndex leaves an index empty, and not complete.
func (tx *Tx) clearIndex(index bucket) {
	tx.delete(indexVersions, key(index))
	tx.deleteBucket(index)
	tx.createBucket(index)
}

// rebuild is how far the rebuilding of one table's indexes has come.
//
// It is a merge sort inside the file. Each batch of records leaves sorted runs of
// rows, and each index is then filled in key order from its runs. Inserting a batch's
// rows directly would rewrite most of the index's pages for every batch.
type rebuild struct {
	// Pending are the indexes that are not complete yet.
	Pending versions `json:"pending"`
	// Next is the key of the first record that has not been read.
	Next    []byte `json:"next"`
	Read    int    `json:"read"`
	AllRead bool   `json:"all_read"`
	// Merged is how many bytes of each run are in the index that is being filled.
	Merged []int `json:"merged"`
}

// rebuild makes t's stale indexes afresh from its records.
func (u *upgrader) rebuild(ctx context.Context, t table) error {
	var r rebuild
	if err := u.step(ctx, func(tx *Tx) { r = tx.beginRebuild(t) }); err != nil || len(r.Pending) == 0 {
		return err
	}
	if err := u.store.verifyWhole(ctx); err != nil {
		return err
	}
	start, indexes := time.Now(), slices.Sorted(maps.Keys(r.Pending))
	u.log.Warn("rebuilding indexes", "indexes", indexes)
	for !r.AllRead {
		var damaged []key
		err := u.step(ctx, func(tx *Tx) {
			damaged = r.readBatch(tx, t, u.recordBatch)
			rows := tx.rowsOf(t, damaged)
			for _, k := range damaged {
				tx.setAside(t, k, rows[string(k)])
			}
			r.save(tx)
		})
		if err != nil {
			return err
		}
		if len(damaged) > 0 {
			u.log.Warn("set aside damaged records, which the bot will name", "bucket", t.bucket, "records", len(damaged))
		}
		u.progress("reading records to rebuild indexes", "bucket", t.bucket, "read", r.Read)
	}
	for _, index := range indexes {
		for r.Pending[index] != 0 {
			err := u.step(ctx, func(tx *Tx) {
				r.mergeBatch(tx, index, u.rowBatch)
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
func (tx *Tx) beginRebuild(t table) rebuild {
	stale := tx.staleIndexes(t)
	if len(stale) == 0 {
		return rebuild{}
	}
	stored, err := decodeJSON[rebuild](rebuildKey, tx.get(rebuilding, rebuildKey))
	if err == nil && maps.Equal(stored.Pending, stale) {
		return stored
	}
	tx.deleteBucket(rebuilding)
	tx.createBucket(rebuilding)
	for index := range stale {
		tx.clearIndex(index)
	}
	r := rebuild{Pending: stale}
	r.save(tx)
	return r
}

func (r *rebuild) save(tx *Tx) {
	data, err := json.Marshal(r)
	tx.fail(err)
	tx.put(rebuilding, rebuildKey, data)
}

type rawRecord struct{ key, data []byte }

// readBatch stores the runs of the next records, and returns the keys of any that are damaged.
// Decoding a game replays it, so the batch is shared between the processors.
func (r *rebuild) readBatch(tx *Tx, t table, limit int) (damaged []key) {
	var batch []rawRecord
	c := tx.bucket(t.bucket).Cursor()
	k, data := c.Seek(r.Next)
	for ; k != nil && len(batch) < limit; k, data = c.Next() {
		batch = append(batch, rawRecord{k, data})
	}
	r.Next, r.AllRead, r.Read = bytes.Clone(k), k == nil, r.Read+len(batch)

	shares := slices.Collect(slices.Chunk(batch, len(batch)/runtime.GOMAXPROCS(0)+1))
	runs, unread := make([]map[bucket]run, len(shares)), make([][]key, len(shares))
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
func runsOf(t table, wanted versions, records []rawRecord) (runs map[bucket]run, damaged []key) {
	rows := map[bucket][]string{}
	for _, raw := range records {
		r, err := t.read(raw.key, raw.data)
		if err != nil {
			damaged = append(damaged, bytes.Clone(raw.key))
		}
		for _, e := range r.rows {
			if wanted[e.bucket] != 0 {
				rows[e.bucket] = append(rows[e.bucket], e.key)
			}
		}
	}
	runs = map[bucket]run{}
	for index, keys := range rows {
		runs[index] = newRun(keys)
	}
	return runs, damaged
}

// rebuiltFill is how full a rebuilt index's pages are. bbolt's default of a half
// suits inserts at random, and would double the size of an index filled in order.
const rebuiltFill = 0.9

// mergeBatch writes an index's next rows, and marks it complete after the last.
func (r *rebuild) mergeBatch(tx *Tx, index bucket, limit int) {
	runs := tx.runs(index)
	if r.Merged == nil {
		r.Merged = make([]int, len(runs))
	}
	in := tx.bucket(index)
	in.FillPercent = rebuiltFill
	written := 0
	for row := range merge(runs, r.Merged) {
		tx.fail(in.Put(row, []byte{}))
		if written++; written == limit {
			return
		}
	}
	tx.deleteRuns(index)
	tx.setIndexVersion(index, r.Pending[index])
	delete(r.Pending, index)
	r.Merged = nil
}
