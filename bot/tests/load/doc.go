// Package load holds the benchmarks of the whole bot, on a real file with
// syncing on. docs/performance.md gives the method and the figures.
//
//	go test ./bot/tests/load -bench .
//
// The files go in TMPDIR, which must be on the disk to be measured.
package load
