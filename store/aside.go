package store

import (
	"bytes"
	"maps"
	"slices"
	"time"

	"mancalabot/engine/match"
)

// SetAside moves the damaged records that transactions have met out of their buckets and
// indexes, and queues a [DamageKind] for the players of each unfinished game. It returns
// each record once. With nothing to do it opens no transaction, so it can be called often.
func (s *Store) SetAside() (found []Damage, err error) {
	batch, ok := s.suspects.next()
	if !ok {
		return nil, nil
	}
	// The search reads whole indexes, so it keeps no writer waiting.
	rows := map[bucket]map[string][]indexRow{}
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
func (tx *Tx) rowsOf(t table, keys []key) map[string][]indexRow {
	rows, lengths := map[string][]indexRow{}, map[int]bool{}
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
					rows[string(end)] = append(found, indexRow{index, string(row)})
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

// setAsideNow sets a record aside at once if it is damaged, for a caller about to replace it.
func (tx *Tx) setAsideNow(t table, k key) {
	if _, why := tx.damageOf(t, k); why != nil {
		tx.suspects.add(t.bucket, k) // to be reported
		tx.setAside(t, k, tx.rowsOf(t, []key{k})[string(k)])
	}
}

// setAside does nothing unless the record is damaged.
func (tx *Tx) setAside(t table, k key, rows []indexRow) {
	data, why := tx.damageOf(t, k)
	if why == nil {
		return
	}
	d := Damage{Name: recordName(t.bucket, k), Why: why.Error(), Data: bytes.Clone(data)}
	tx.replaceRows(rows, nil)
	tx.delete(t.bucket, k)
	if _, ok := k.split(t.key); ok {
		d = tx.replaceLost(t.bucket, k, rows, d)
	}
	save(tx, aside, damageKey(t.bucket, k), d)
}

// replaceLost makes sure that whatever waited on a lost record still happens. Settings and
// ratings need nothing: they start afresh.
func (tx *Tx) replaceLost(b bucket, k key, rows []indexRow, d Damage) Damage {
	switch b {
	case games:
		return tx.closeDamagedGame(k.game(), rows, d)
	case outbox:
		tx.QueueSubject(k.chat(), shownSubject(k), Post)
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
