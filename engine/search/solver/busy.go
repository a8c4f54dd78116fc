package solver

import "sync/atomic"

// busySet holds the boards that some prover is searching. Another prover leaves those
// until last, and so the provers spread over the tree (the ABDADA method). An entry
// that is lost only costs time.
type busySet [1 << busyBits]atomic.Uint64

const busyBits = 14

func (s *busySet) at(c *child) *atomic.Uint64 { return &s[c.index*spread>>(64-busyBits)] }

func (s *busySet) has(c *child) bool { return s != nil && s.at(c).Load() == c.index }

func (s *busySet) add(c *child) { s.at(c).Store(c.index) }

func (s *busySet) remove(c *child) { s.at(c).CompareAndSwap(c.index, 0) }
