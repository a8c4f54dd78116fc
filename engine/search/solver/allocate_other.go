//go:build !linux

package solver

func allocate(words uint64) []uint64 { return make([]uint64, words) }
