package match

import (
	"cmp"
	"slices"
)

// Claimable reports whether who has been told that their opponent has missed the deadline.
func (m Match) Claimable(who Player) bool {
	return m.Stage == Playing && m.Timed() && m.LastReminder >= Flagged && m.Player(m.Awaited().Other()).Is(who)
}

// ByUrgency orders who's matches. Their own moves come first: by deadline, then by how long a person has waited,
// and last against the computer. Then come the wins that they can claim, the challenges that await them, and the rest.
func ByUrgency(who Player) func(a, b Match) int {
	rank := func(m Match) int {
		mine := m.Stage == Playing && m.Awaits(who)
		return slices.Index([]bool{mine && m.Timed() && !m.Held, mine && !m.HasComputer(), mine, m.Claimable(who), m.Awaits(who), true}, true)
	}
	return func(a, b Match) int {
		var sooner int
		if a.Awaits(who) {
			sooner = cmp.Or(a.Deadline().Compare(b.Deadline()), a.Changed.Compare(b.Changed))
		}
		return cmp.Or(cmp.Compare(rank(a), rank(b)), sooner, cmp.Compare(a.ID, b.ID))
	}
}
