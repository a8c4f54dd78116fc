package store

import (
	"bytes"
	"maps"
	"time"

	"mancalabot/bot/chat"
)

// heartbeat is how the bot tells the time in which it ran from outages and from
// changes to the clock, neither of which counts against a player.
type heartbeat struct {
	// At is when it was last known to be running.
	At time.Time `json:"at"`
	// Down is the sum of all its outages. A clock that is set forward looks like one.
	Down time.Duration `json:"down"`
	// Behind is how far the clock is behind the latest time that it has shown, counting
	// the time that the bot has run since. The clock plus Behind never goes back.
	Behind time.Duration `json:"behind,omitempty"`
	// Out is, for each platform, how long in all the bot has run without getting its events.
	Out map[chat.Platform]time.Duration `json:"out,omitempty"`
}

var heartbeatKey = key("pulse")

// heartbeatKeys hold the same value, because every deadline depends on it.
var heartbeatKeys = [...]key{heartbeatKey, key("pulse_copy")}

func decodeMeta(k key, data []byte) (text string, err error) {
	if bytes.HasPrefix(k, heartbeatKey) {
		_, err = decodeJSON[heartbeat](k, data)
	} else if bytes.Equal(k, copiesKey) {
		_, err = decodeJSON[copies](k, data)
	}
	return string(data), err
}

func (tx *Tx) lastHeartbeat() heartbeat {
	if tx.heartbeat == nil {
		tx.heartbeat = &heartbeat{}
		// A game notes which heartbeat its times allow for, so a newer one makes no draft wrong.
		tx.unchecked(func(tx *Tx) {
			for _, k := range heartbeatKeys {
				if beat, ok := load[heartbeat](tx, meta, k); ok {
					tx.heartbeat = &beat
					break
				}
			}
		})
	}
	return *tx.heartbeat
}

// LastBeat returns the time of the latest [Tx.Beat], or the zero time.
func (tx *Tx) LastBeat() time.Time { return tx.lastHeartbeat().At }

// Beat records that the bot is running now. If wasDown, the time since the last beat
// was an outage or a change to the clock, and every game's deadlines move by as much,
// forward or back. In [Store.View] it holds for that transaction alone.
func (tx *Tx) Beat(now time.Time, wasDown bool) {
	beat := tx.lastHeartbeat()
	tx.get(meta, heartbeatKey) // a draft that replaces the heartbeat does depend on it
	var gap time.Duration
	if wasDown && !beat.At.IsZero() {
		gap = now.Sub(beat.At)
	}
	// A gap makes up for Behind first, so that neither sum grows with each boot in 1970.
	beat.At, beat.Down, beat.Behind = now, beat.Down+max(0, gap-beat.Behind), max(0, beat.Behind-gap)
	tx.setHeartbeat(beat)
}

// Outage returns how long in all the bot has run without getting a platform's events.
func (tx *Tx) Outage(p chat.Platform) time.Duration { return tx.lastHeartbeat().Out[p] }

// RaiseOutage makes [Tx.Outage] at least total. The deadlines of that platform's players move by
// the difference. In [Store.View] it holds for that transaction alone.
func (tx *Tx) RaiseOutage(p chat.Platform, total time.Duration) {
	if total <= tx.Outage(p) {
		return
	}
	tx.merge(func(tx *Tx) {
		beat, out := tx.lastHeartbeat(), map[chat.Platform]time.Duration{}
		maps.Copy(out, beat.Out)
		out[p], beat.Out = max(total, out[p]), out
		tx.setHeartbeat(beat)
	})
}

// downtime is the total that does not count against whoever a game awaits.
func (tx *Tx) downtime(g Game) time.Duration {
	return tx.lastHeartbeat().Down + tx.Outage(g.Platform())
}

func (tx *Tx) setHeartbeat(beat heartbeat) {
	if tx.heartbeat = &beat; tx.writable() {
		for _, k := range heartbeatKeys {
			save(tx, meta, k, beat)
		}
	}
}
