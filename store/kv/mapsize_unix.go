//go:build unix && !openbsd

package kv

import (
	"errors"
	"math"
	"strconv"
	"syscall"
)

// mapSize is the address space to reserve. To outgrow its map a writer must wait
// for every reader, and a backup reads for a long time. 32 bits have no room, and
// under a limit most must be left for Go's runtime and the checking of backups.
func mapSize() int {
	var limit syscall.Rlimit
	if strconv.IntSize < 64 || syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil {
		return 0
	}
	return int(min(16<<30, math.MaxInt, limit.Cur/16))
}

func outOfAddressSpace(err error) bool { return errors.Is(err, syscall.ENOMEM) }
