package store

import bolt "go.etcd.io/bbolt"

// maxDrafts is how often [Store.Decide] runs its function on a snapshot before it gives it the writer.
const maxDrafts = 3

// Decide is [Store.Update] for a function that may be slow. It runs fn on a snapshot, where
// its writes go to a draft, and takes the writer only to check that what fn read is unchanged
// and to copy the draft. If something has changed, fn runs again.
func (s *Store) Decide(fn func(*Tx) error) error {
	for range maxDrafts {
		var drafted *Tx
		err := s.view(func(btx *bolt.Tx) error {
			drafted = s.newTx(btx)
			drafted.draft = newDraft()
			return drafted.run(fn)
		})
		if err != nil || !drafted.wrote {
			return err
		}
		current := false
		err = s.Update(func(tx *Tx) error {
			if current = drafted.draft.isCurrent(tx); current {
				drafted.draft.apply(tx)
				tx.onCommit = append(tx.onCommit, drafted.onCommit...)
			}
			return nil
		})
		if err != nil || current {
			return err
		}
	}
	// Others keep changing what fn reads, and it must not wait for ever.
	return s.Update(fn)
}

// writable reports whether tx is one of [Store.Update] or [Store.Decide].
func (tx *Tx) writable() bool { return tx.draft != nil || tx.bolt.Writable() }

// draftValue changes a key in the draft, or deletes it if value is nil.
func (tx *Tx) draftValue(b bucket, k key, value []byte) {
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
			tx.delete(b, key(name))
		} else {
			tx.put(b, key(name), value)
		}
	})
}

// lastNumber returns the number that [Tx.sequence] gave last.
func (tx *Tx) lastNumber(b bucket) uint64 {
	d, last := tx.draft, tx.bucket(b).Sequence()
	if d == nil {
		return last
	}
	if !d.unchecked {
		d.sequences[b] = last
	}
	return last + d.taken[b]
}

func (tx *Tx) draftSequence(b bucket) uint64 {
	tx.draft.taken[b]++
	tx.onUndo(func() { tx.draft.taken[b]-- })
	tx.addStep(func(tx *Tx) { tx.sequence(b) })
	return tx.lastNumber(b)
}

func (tx *Tx) addStep(step func(*Tx)) {
	d := tx.draft
	if tx.wrote = true; !d.unchecked {
		d.steps = append(d.steps, step)
		tx.onUndo(func() { d.steps = d.steps[:len(d.steps)-1] })
	}
}

// unchecked runs fn. A draft does not depend on what fn reads, and does not keep what it writes.
func (tx *Tx) unchecked(fn func(*Tx)) {
	if d := tx.draft; d != nil && !d.unchecked {
		d.unchecked = true
		defer func() { d.unchecked = false }()
	}
	fn(tx)
}

// merge makes a brief change that is right whatever others have written, such as raising a count.
// A draft keeps the change and not its outcome, so that two which make it do not conflict.
func (tx *Tx) merge(change func(*Tx)) {
	if tx.unchecked(change); tx.draft != nil {
		tx.addStep(change)
	}
}
