package main

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// refuseHugePages keeps the kernel from filling in, to make huge pages, memory that the runtime
// has given back and no longer counts.
func refuseHugePages() {
	_ = unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0) // the bot works with them too
}

// installedMemory returns the machine's memory, or 0 if that is unknown.
func installedMemory() byteSize {
	var info syscall.Sysinfo_t
	if syscall.Sysinfo(&info) != nil {
		return 0
	}
	return byteSize(info.Totalram) * byteSize(info.Unit)
}
