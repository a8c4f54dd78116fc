package solver

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate asks for large pages, with which reading at random from gigabytes is much faster.
func allocate(words uint64) []uint64 {
	const largePage = 2 << 20
	memory := make([]uint64, words)
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(memory))), 8*words)
	if len(bytes) >= 2*largePage {
		aligned := -uintptr(unsafe.Pointer(&bytes[0])) % largePage
		_ = unix.Madvise(bytes[aligned:], unix.MADV_HUGEPAGE) // small pages work too
	}
	return memory
}
