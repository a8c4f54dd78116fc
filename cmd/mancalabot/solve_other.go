//go:build !linux

package main

// installedMemory returns 0, for unknown.
func installedMemory() byteSize { return 0 }
