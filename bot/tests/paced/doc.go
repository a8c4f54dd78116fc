// Package paced tests how quickly the bot answers under each platform's limits. The real
// core, adapters and libraries run against fakes that enforce them, on a simulated clock.
// Crowds are small unless -full asks for those of docs/performance.md.
package paced
