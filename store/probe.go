package store

import "bytes"

// Probe reports whether the file can be read and written, by making a commit
// that changes no record.
func (s *Store) Probe() error {
	return s.Update(func(tx *Tx) error {
		if _, err := tx.fileFormat(); err != nil {
			return err
		}
		tx.put(meta, formatKey, bytes.Clone(tx.get(meta, formatKey)))
		return nil
	})
}
