package kv

import "sync"

// suspects are the records that could not be read, and await [DB.SetAside]. They are
// held in memory because the transaction that met one may be read-only, or roll back.
type suspects struct {
	mu   sync.Mutex
	keys map[place]bool
	// cleared is set after the first call of [DB.SetAside].
	cleared bool
}

func (s *suspects) add(b Bucket, k Key) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.keys == nil {
		s.keys = map[place]bool{}
	}
	s.keys[place{b, string(k)}] = true
}

func (s *suspects) has(b Bucket, k Key) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.keys[place{b, string(k)}]
}

// asideBatch is how many records one call of [DB.SetAside] deals with.
const asideBatch = 256

// next returns some suspects by bucket, and reports whether there is anything to do.
func (s *suspects) next() (map[Bucket][]Key, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	batch, n := map[Bucket][]Key{}, 0
	for e := range s.keys {
		batch[e.bucket] = append(batch[e.bucket], Key(e.key))
		if n++; n == asideBatch {
			break
		}
	}
	return batch, n > 0 || !s.cleared
}

func (s *suspects) clear(batch map[Bucket][]Key) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cleared = true
	for b, keys := range batch {
		for _, k := range keys {
			delete(s.keys, place{b, string(k)})
		}
	}
}
