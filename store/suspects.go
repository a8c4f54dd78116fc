package store

import "sync"

// suspects are the records that could not be read, and await [Store.SetAside]. They are
// held in memory because the transaction that met one may be read-only, or roll back.
type suspects struct {
	mu   sync.Mutex
	keys map[indexRow]bool
	// reported is false until the file has been searched for what an earlier run set aside and did not report.
	reported bool
}

func (s *suspects) add(b bucket, k key) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.keys == nil {
		s.keys = map[indexRow]bool{}
	}
	s.keys[indexRow{b, string(k)}] = true
}

func (s *suspects) has(b bucket, k key) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.keys[indexRow{b, string(k)}]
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
			delete(s.keys, indexRow{b, string(k)})
		}
	}
}
