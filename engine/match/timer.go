package match

import "time"

// attention is how long after acting a player is taken to be watching the chat.
const attention = 2 * time.Minute

// Watching reports whether the awaited player will see a change without being called.
func (m Match) Watching(now time.Time) bool {
	return m.Stage == Playing && now.Sub(m.Seats[m.Awaited()].Acted) <= attention
}

// CallLater arranges to call the awaited player unless they act soon.
func (m Match) CallLater(now time.Time) Match {
	m.CallAt = now.Add(attention)
	return m
}

// Due returns when the match next needs [Match.Wake], or the zero time.
func (m Match) Due() time.Time { return m.CallAt }

// Wake does what was due by now, and reports whether to call the awaited player.
func (m Match) Wake(now time.Time) (next Match, call bool) {
	if m.CallAt.IsZero() || m.CallAt.After(now) {
		return m, false
	}
	m.CallAt = time.Time{}
	return m, true
}
