// Package endtoend tests the real binary against the fake platforms: how it
// starts and stops, what is left after kill -9 or a full disk, and the upgrade
// from each release. The tests need Unix, and those of the disk need
// Linux.
//
//	go test ./bot/tests/endtoend -run Kill -v -kills 200
package endtoend
