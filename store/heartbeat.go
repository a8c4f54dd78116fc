package store

import "time"

// heartbeat is how the bot knows, when it starts, for how long it was down.
type heartbeat struct {
	// At is when it was last known to be running.
	At time.Time `json:"at"`
	// Down is the sum of all its outages.
	Down time.Duration `json:"down"`
}

var heartbeatKey = key("pulse")

func (tx *Tx) lastHeartbeat() heartbeat {
	if tx.heartbeat == nil {
		p, _ := load[heartbeat](tx, meta, heartbeatKey)
		tx.heartbeat = &p
	}
	return *tx.heartbeat
}

// Beat records that the bot is running now. If wasDown, the time since the last
// beat was an outage, and is added to the deadlines of every game.
func (tx *Tx) Beat(now time.Time, wasDown bool) {
	p := tx.lastHeartbeat()
	if wasDown && !p.At.IsZero() {
		p.Down += max(0, now.Sub(p.At))
	}
	p.At = now
	save(tx, meta, heartbeatKey, p)
	tx.heartbeat = &p
}
