package kv

import bolt "go.etcd.io/bbolt"

// maxDrafts is how often [DB.Decide] runs its function on a snapshot before it gives it the writer.
const maxDrafts = 3

// Decide is [DB.Update] for a function that may be slow. It runs fn on a snapshot, where
// its writes go to a draft, and takes the writer only to check that what fn read is unchanged
// and to copy the draft. If something has changed, fn runs again.
func (db *DB) Decide(fn func(*Tx) error) error {
	for range maxDrafts {
		var drafted *Tx
		err := db.view(func(btx *bolt.Tx) error {
			drafted = db.newTx(btx)
			drafted.draft = newDraft()
			return drafted.run(fn)
		})
		if err != nil || !drafted.wrote {
			return err
		}
		current := false
		err = db.Update(func(tx *Tx) error {
			if current = drafted.draft.isCurrent(tx); current {
				for _, step := range drafted.draft.steps {
					step(tx)
				}
				tx.onCommit = append(tx.onCommit, drafted.onCommit...)
			}
			return nil
		})
		if err != nil || current {
			return err
		}
	}
	// Others keep changing what fn reads, and it must not wait for ever.
	return db.Update(fn)
}

// Writable reports whether tx is one of [DB.Update] or [DB.Decide].
func (tx *Tx) Writable() bool { return tx.draft != nil || tx.bolt.Writable() }

// draftValue changes a key in the draft, or deletes it if value is nil.
func (tx *Tx) draftValue(b Bucket, k Key, value []byte) {
	if tx.draft.changed[b] == nil {
		tx.draft.changed[b] = map[string][]byte{}
	}
	changed, name := tx.draft.changed[b], string(k)
	old, had := changed[name]
	changed[name] = value
	tx.onUndo(func() {
		if changed[name] = old; !had {
			delete(changed, name)
		}
	})
	tx.addStep(func(tx *Tx) {
		if value == nil {
			tx.Delete(b, Key(name))
		} else {
			tx.Put(b, Key(name), value)
		}
	})
}

// LastNumber returns the number that [Tx.NextNumber] gave last.
func (tx *Tx) LastNumber(b Bucket) uint64 {
	d, last := tx.draft, tx.bucket(b).Sequence()
	if d == nil {
		return last
	}
	if !d.unchecked {
		d.sequences[b] = last
	}
	return last + d.taken[b]
}

func (tx *Tx) draftSequence(b Bucket) uint64 {
	tx.draft.taken[b]++
	tx.onUndo(func() { tx.draft.taken[b]-- })
	tx.addStep(func(tx *Tx) { tx.NextNumber(b) })
	return tx.LastNumber(b)
}

func (tx *Tx) addStep(step func(*Tx)) {
	d := tx.draft
	if tx.wrote = true; !d.unchecked {
		d.steps = append(d.steps, step)
		tx.onUndo(func() { d.steps = d.steps[:len(d.steps)-1] })
	}
}

// Unchecked runs fn. A draft does not depend on what fn reads, and does not keep what it writes.
func (tx *Tx) Unchecked(fn func()) {
	if d := tx.draft; d != nil && !d.unchecked {
		d.unchecked = true
		defer func() { d.unchecked = false }()
	}
	fn()
}

// Merge makes a brief change that is right whatever others have written, such as raising a count.
// A draft keeps the change and not its outcome, so that two which make it do not conflict.
func (tx *Tx) Merge(change func(*Tx)) {
	if tx.Unchecked(func() { change(tx) }); tx.draft != nil {
		tx.addStep(change)
	}
}
