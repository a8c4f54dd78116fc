package play

import (
	"time"

	"mancalabot/bot/chat"
)

// CaughtUp says that all of a platform's events from before a time have been handled.
type CaughtUp struct {
	Platform chat.Platform
	Until    time.Time
}

// Serves reports whether this process has an adapter for a platform.
func (gs *Games) Serves(p chat.Platform) bool { return gs.Senders[p] != nil }

// IsReceiving reports whether this process serves a platform and knows of no outage there.
func (tx *Tx) IsReceiving(p chat.Platform) bool {
	if l, ok := tx.games.Senders[p].(chat.Listener); ok {
		_, out := l.Outage()
		return !out
	}
	return tx.games.Serves(p)
}

// IsCaughtUp reports whether all of a platform's events from before a time are known to have been handled.
func (tx *Tx) IsCaughtUp(p chat.Platform, until time.Time) bool {
	if _, listens := tx.games.Senders[p].(chat.Listener); listens {
		return tx.CaughtUp.Platform == p && !tx.CaughtUp.Until.Before(until)
	}
	return tx.games.Serves(p)
}

// Addresses returns where the bot is on each platform that this process runs, with a start link's payload.
func (gs *Games) Addresses(payload string) (all []chat.Address) {
	for _, p := range chat.Platforms {
		if sender, ok := gs.Senders[p].(chat.Findable); ok {
			if address, known := sender.Address(payload); known {
				all = append(all, address)
			}
		}
	}
	return all
}
