//go:build !unix || openbsd

package kv

// mapSize reserves nothing ahead: Windows would make the file as large as the map.
func mapSize() int { return 0 }

func outOfAddressSpace(error) bool { return false }
