//go:build !amd64

package net

func forward(rows []uint64, starts []uint32, outputs []int16) int32 {
	return forwardPortable(rows, starts, outputs)
}
