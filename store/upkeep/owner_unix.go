//go:build unix

package upkeep

import (
	"os"
	"syscall"
)

// keepOwner gives f the owner of old, so that a service can still open a file
// that root has compacted.
func keepOwner(f *os.File, old os.FileInfo) error {
	stat, ok := old.Sys().(*syscall.Stat_t)
	if !ok || os.Geteuid() != 0 {
		return nil
	}
	return f.Chown(int(stat.Uid), int(stat.Gid))
}
