package main

import "runtime"

// ballastSize is repeated in bot/internal/load, whose benchmarks must run as serve does.
const ballastSize = 24 << 20

// holdBallast enlarges the heap until release is called. The games are in the mapped
// file, so the heap is otherwise so small that the collector runs every hundred moves.
// The ballast's pages are never touched, and take no physical memory.
func holdBallast() (release func()) {
	ballast := make([]byte, ballastSize)
	return func() { runtime.KeepAlive(ballast) }
}
