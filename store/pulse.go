package store

import "time"

// pulse is how the bot knows, when it starts, for how long it was down.
type pulse struct {
	// At is when it was last known to be running.
	At time.Time `json:"at"`
	// Down is its downtime in all.
	Down time.Duration `json:"down"`
}

var pulseKey = key("pulse")

func (tx *Tx) pulse() pulse {
	if tx.lastPulse == nil {
		p, _ := load[pulse](tx, meta, pulseKey)
		tx.lastPulse = &p
	}
	return *tx.lastPulse
}

// Beat records that the bot is running now. If it has not been since the last
// beat, no game is charged for that time.
func (tx *Tx) Beat(now time.Time, wasDown bool) {
	p := tx.pulse()
	if wasDown && !p.At.IsZero() {
		p.Down += max(0, now.Sub(p.At))
	}
	p.At = now
	save(tx, meta, pulseKey, p)
	tx.lastPulse = &p
}
