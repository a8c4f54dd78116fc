package store

import (
	"bytes"

	"mancalabot/bot/chat"
)

// rememberedEvents is how many event ids are kept. A platform repeats only the
// few that it has not had confirmed.
const rememberedEvents = 20_000

// FirstTime remembers an event, and reports whether it was new.
func (tx *Tx) FirstTime(id chat.EventID) bool {
	k := named(id)
	if tx.get(events, k) != nil {
		return false
	}
	tx.merge(func(tx *Tx) {
		n := tx.sequence(eventLog)
		tx.put(events, k, []byte{})
		tx.put(eventLog, numbered(n), k)
		if n > rememberedEvents {
			oldest := numbered(n - rememberedEvents)
			tx.delete(events, bytes.Clone(tx.get(eventLog, oldest)))
			tx.delete(eventLog, oldest)
		}
	})
	return true
}
