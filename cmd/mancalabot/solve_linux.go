package main

import "syscall"

// installedMemory returns the machine's memory, or 0 if that is unknown.
func installedMemory() byteSize {
	var info syscall.Sysinfo_t
	if syscall.Sysinfo(&info) != nil {
		return 0
	}
	return byteSize(info.Totalram) * byteSize(info.Unit)
}
