package store

import (
	"bytes"
	"maps"
	"slices"
	"sync"
	"time"

	"mancalabot/engine/match"
)

// suspects are the records that could not be read, and await [Store.SetAside]. They are
// held in memory because the transaction that met one may be read-only, or roll back.
// A nil set holds nothing.
type suspects struct {
	mu   sync.Mutex
	keys map[entry]bool
	// reported is false until the file has been searched for what an earlier run set aside and did not report.
	reported bool
}

func (s *suspects) add(b bucket, k key) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.keys == nil {
		s.keys = map[entry]bool{}
	}
	s.keys[entry{b, string(k)}] = true
}

func (s *suspects) has(b bucket, k key) bool {
	if s == nil {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.keys[entry{b, string(k)}]
}

// asideBatch is how many records one call of [Store.SetAside] deals with.
const asideBatch = 256

// next returns some suspects by bucket, and reports whether there is anything to do.
func (s *suspects) next() (map[bucket][]key, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	batch, n := map[bucket][]key{}, 0
	for e := range s.keys {
		batch[e.bucket] = append(batch[e.bucket], key(e.key))
		if n++; n == asideBatch {
			break
		}
	}
	return batch, n > 0 || !s.reported
}

func (s *suspects) clear(batch map[bucket][]key) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reported = true
	for b, keys := range batch {
		for _, k := range keys {
			delete(s.keys, entry{b, string(k)})
		}
	}
}

// SetAside moves the damaged records that transactions have met out of their buckets and
// indexes, and queues a [DamageKind] for the players of each unfinished game. It returns
// each record once. With nothing to do it opens no transaction, so it can be called often.
func (s *Store) SetAside() (found []Damage, err error) {
	batch, ok := s.suspects.next()
	if !ok {
		return nil, nil
	}
	// The search reads whole indexes, so it keeps no writer waiting.
	rows := map[bucket]map[string][]entry{}
	err = s.View(func(tx *Tx) error {
		for b, keys := range batch {
			rows[b] = tx.rowsOf(*s.schema.table(b), keys)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = s.Update(func(tx *Tx) error {
		for b, keys := range batch {
			for _, k := range keys {
				tx.setAside(*s.schema.table(b), k, rows[b][string(k)])
			}
		}
		found = tx.takeUnreported()
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.suspects.clear(batch)
	return found, nil
}

func (tx *Tx) takeUnreported() (found []Damage) {
	keys, all := tx.damages(nil)
	for i, d := range all {
		if !d.Reported {
			d.Reported = true
			save(tx, aside, keys[i], d)
			found = append(found, d)
		}
	}
	return found
}

// rowsOf finds the index rows of records that cannot say what theirs are.
func (tx *Tx) rowsOf(t table, keys []key) map[string][]entry {
	rows, lengths := map[string][]entry{}, map[int]bool{}
	for _, k := range keys {
		// The end of any row could be taken for a key that has been cut short.
		if len(k) >= 8 {
			rows[string(k)], lengths[len(k)] = nil, true
		}
	}
	if len(rows) == 0 {
		return nil
	}
	suffixes := slices.Collect(maps.Keys(lengths))
	for _, index := range slices.Sorted(maps.Keys(t.indexes)) {
		for row := range tx.scan(index, nil) {
			for _, n := range suffixes {
				end := row[max(0, len(row)-n):]
				if found, wanted := rows[string(end)]; wanted {
					rows[string(end)] = append(found, entry{index, string(row)})
				}
			}
		}
	}
	return rows
}

// damageOf returns a record's bytes, and why they cannot be read if they cannot.
func (tx *Tx) damageOf(t table, k key) (data []byte, why error) {
	if data = tx.get(t.bucket, k); data != nil {
		_, why = t.read(k, data)
	}
	return data, why
}

// rescue sets a record aside at once if it is damaged, for a caller about to replace it.
func (tx *Tx) rescue(t table, k key) {
	if _, why := tx.damageOf(t, k); why != nil {
		tx.suspects.add(t.bucket, k) // to be reported
		tx.setAside(t, k, tx.rowsOf(t, []key{k})[string(k)])
	}
}

// setAside does nothing unless the record is damaged.
func (tx *Tx) setAside(t table, k key, rows []entry) {
	data, why := tx.damageOf(t, k)
	if why == nil {
		return
	}
	d := Damage{Name: recordName(t.bucket, k), Why: why.Error(), Data: bytes.Clone(data)}
	tx.replaceRows(rows, nil)
	tx.delete(t.bucket, k)
	if _, ok := k.split(t.key); ok {
		d = tx.makeUpFor(t.bucket, k, rows, d)
	}
	save(tx, aside, damageKey(t.bucket, k), d)
}

// makeUpFor sees that whatever waited on a lost record still happens. Settings and
// ratings need nothing: they start afresh.
func (tx *Tx) makeUpFor(b bucket, k key, rows []entry, d Damage) Damage {
	switch b {
	case games:
		return tx.closeDamagedGame(k.game(), rows, d)
	case outbox:
		tx.QueueSubject(chatOf(k), shownSubject(k), Post)
	case jobs:
		at := time.Unix(0, 0).UTC()
		if len(rows) > 0 {
			at = keyTime(key(rows[0].key))
		}
		save(tx, jobs, k, at)
	case forgetting:
		save(tx, forgetting, k, []match.ID{})
	}
	return d
}
