// Package simulation holds only tests. They play seeded games against the core
// through crashes and failing platforms, and hold it to a simple model.
// docs/reliability.md describes the method.
package simulation
