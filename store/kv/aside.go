package kv

import (
	"bytes"
	"maps"
	"slices"
)

// Damaged is what is known of a record that cannot be read.
type Damaged struct {
	Bucket Bucket
	Key    Key
	Data   []byte
	Why    error
	// Rows are those that the indexes had for it.
	Rows []Row
	// BadKey is set if the key is not of its kind's shape.
	BadKey bool
}

// Listed returns the second name of each row whose first is by.
func (d Damaged) Listed(by string) (names []string) {
	for _, row := range d.Rows {
		if k := Key(row.Key); k.FirstName() == by {
			names = append(names, k.AfterNames(1).FirstName())
		}
	}
	return names
}

// SetAsideKey returns the key that a record has in [SetAside].
func SetAsideKey(b Bucket, k Key) Key { return append(Named(b), k...) }

// SetAsideNames returns how many records are set aside, and the names of up to limit.
func (tx *Tx) SetAsideNames(limit int) (count int, names []string) {
	for k := range tx.Scan(SetAside, nil) {
		if count++; count <= limit {
			names = append(names, tx.Schema().Name(Bucket(k.FirstName()), k.AfterNames(1)))
		}
	}
	return count, names
}

// SetAside hands the damaged records that transactions have met to [Schema.KeepDamaged], and
// calls then in the same transaction. With none it does nothing, so it can be called often. The
// first call is an exception, so that then sees what was set aside before the file was opened.
func (db *DB) SetAside(then func(*Tx)) error {
	batch, ok := db.suspects.next()
	if !ok {
		return nil
	}
	// Finding the rows reads whole indexes, so it is done without the writer.
	rows := map[Bucket]map[string][]Row{}
	err := db.View(func(tx *Tx) error {
		for b, keys := range batch {
			rows[b] = tx.rowsOf(b, keys)
		}
		return nil
	})
	if err != nil {
		return err
	}
	err = db.Update(func(tx *Tx) error {
		for b, keys := range batch {
			for _, k := range keys {
				tx.setAside(b, k, rows[b][string(k)])
			}
		}
		then(tx)
		return nil
	})
	if err == nil {
		db.suspects.clear(batch)
	}
	return err
}

// rowsOf finds the index rows of records that cannot say what theirs are.
func (tx *Tx) rowsOf(b Bucket, keys []Key) map[string][]Row {
	rows, lengths := map[string][]Row{}, map[int]bool{}
	for _, k := range keys {
		// The end of any row could be taken for a key that has been cut short.
		if len(k) >= 8 {
			rows[string(k)], lengths[len(k)] = nil, true
		}
	}
	if len(rows) == 0 {
		return nil
	}
	t, _ := tx.Schema().Table(b)
	suffixes := slices.Collect(maps.Keys(lengths))
	for _, index := range slices.Sorted(maps.Keys(t.Indexes)) {
		for row := range tx.Scan(index, nil) {
			for _, n := range suffixes {
				end := row[max(0, len(row)-n):]
				if found, wanted := rows[string(end)]; wanted {
					rows[string(end)] = append(found, Row{index, string(row)})
				}
			}
		}
	}
	return rows
}

// SetAsideNow does at once what [DB.SetAside] would for a record. It must be one that [Kind.Load] does not find.
func (tx *Tx) SetAsideNow(b Bucket, k Key) {
	if tx.Get(b, k) != nil {
		tx.setAside(b, k, tx.rowsOf(b, []Key{k})[string(k)])
	}
}

// setAside does nothing unless the record is damaged.
func (tx *Tx) setAside(b Bucket, k Key, rows []Row) {
	t, declared := tx.Schema().Table(b)
	data := bytes.Clone(tx.Get(b, k))
	if !declared || data == nil {
		return
	}
	if _, why := t.Read(k, data); why != nil {
		tx.replaceRows(rows, nil)
		tx.Delete(b, k)
		_, fits := k.Split(t.Key)
		tx.Schema().KeepDamaged(tx, Damaged{b, k, data, why, rows, !fits})
	}
}
