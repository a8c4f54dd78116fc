//go:build !linux

package main

func refuseHugePages() {}

// installedMemory returns 0, for unknown.
func installedMemory() byteSize { return 0 }
