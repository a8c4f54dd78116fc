package net

import "golang.org/x/sys/cpu"

func forward(rows []uint64, starts []uint32, outputs []int16) int32 {
	if cpu.X86.HasAVX2 && len(outputs)%128 == 0 {
		return forwardAVX2(rows, starts, outputs)
	}
	return forwardPortable(rows, starts, outputs)
}

// forwardAVX2 is forwardPortable, 128 units at a time. It checks no bounds.
//
//go:noescape
func forwardAVX2(rows []uint64, starts []uint32, outputs []int16) int32
