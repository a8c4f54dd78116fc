// Package simulation holds only tests. They play seeded scenarios against the core
// through crashes and failing platforms, and check invariants after every event.
// docs/reliability.md describes the method.
package simulation
