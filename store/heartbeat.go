package store

import (
	"bytes"
	"encoding/json"
	"maps"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/store/kv"
)

// heartbeat tells the time in which the bot ran from its outages and from changes
// to the clock, neither of which counts against a player.
type heartbeat struct {
	// At is when the bot was last known to be running.
	At time.Time `json:"at"`
	// Down is the sum of all its outages. A clock that is set forward looks like one.
	Down time.Duration `json:"down"`
	// ClockSetBack is how far the clock has been set back and not yet put forward again.
	// The clock's time plus ClockSetBack never decreases.
	ClockSetBack time.Duration `json:"behind,omitempty"`
	// Out is, for each platform, how long in all the bot has run without getting its events.
	Out map[chat.Platform]time.Duration `json:"out,omitempty"`
}

func (h heartbeat) clone() heartbeat {
	h.Out = maps.Clone(h.Out)
	return h
}

// downtime is the total that does not count against whoever a game awaits.
func (h heartbeat) downtime(g Game) time.Duration { return h.Down + h.Out[g.Platform()] }

var (
	heartbeats   = &kv.Kind[heartbeat]{Bucket: kv.Meta, Key: []kv.Part{kv.WholePart}, Clone: heartbeat.clone}
	heartbeatKey = kv.Key("pulse")
	// heartbeatKeys hold the same value, because every deadline depends on it.
	heartbeatKeys = [...]kv.Key{heartbeatKey, kv.Key("pulse_copy")}
)

func checkHeartbeat(k kv.Key, data []byte) error {
	if !bytes.HasPrefix(k, heartbeatKey) {
		return nil
	}
	return json.Unmarshal(data, new(heartbeat))
}

func (tx *Tx) heartbeat() (beat heartbeat) {
	if tx.unsavedBeat != nil {
		return *tx.unsavedBeat
	}
	// A game notes which heartbeat its times allow for, so a newer one makes no draft wrong.
	tx.kv.Unchecked(func() {
		var found bool
		if beat, found = heartbeats.Load(tx, heartbeatKeys[0]); !found {
			beat, _ = heartbeats.Load(tx, heartbeatKeys[1])
		}
	})
	return beat
}

// LastHeartbeat returns the time of the latest [Tx.RecordHeartbeat], or the zero time.
func (tx *Tx) LastHeartbeat() time.Time { return tx.heartbeat().At }

// RecordHeartbeat records that the bot is running now. If wasDown, the time since the last beat
// was an outage or a change to the clock, and every game's deadlines move by as much,
// forward or back. In [Store.View] it holds for that transaction alone.
func (tx *Tx) RecordHeartbeat(now time.Time, wasDown bool) {
	beat := tx.heartbeat()
	tx.kv.Get(kv.Meta, heartbeatKey) // a draft that replaces the heartbeat does depend on it
	var gap time.Duration
	if wasDown && !beat.At.IsZero() {
		gap = now.Sub(beat.At)
	}
	// A jump forward first cancels any earlier jump back. Otherwise a machine that starts
	// with the wrong date, and then corrects it, would add decades to both sums each time.
	beat.At, beat.Down, beat.ClockSetBack = now, beat.Down+max(0, gap-beat.ClockSetBack), max(0, beat.ClockSetBack-gap)
	tx.setHeartbeat(beat)
}

// Outage returns how long in all the bot has run without getting a platform's events.
func (tx *Tx) Outage(p chat.Platform) time.Duration { return tx.heartbeat().Out[p] }

// RaiseOutage makes [Tx.Outage] at least total. The deadlines of that platform's players move by
// the difference. In [Store.View] it holds for that transaction alone.
func (tx *Tx) RaiseOutage(p chat.Platform, total time.Duration) {
	if total <= tx.Outage(p) {
		return
	}
	raise := func(tx *Tx) {
		beat, out := tx.heartbeat(), map[chat.Platform]time.Duration{}
		maps.Copy(out, beat.Out)
		out[p], beat.Out = max(total, out[p]), out
		tx.setHeartbeat(beat)
	}
	if tx.kv.Writable() {
		tx.kv.Merge(func(merged *kv.Tx) { raise(&Tx{kv: merged}) })
	} else {
		raise(tx)
	}
}

func (tx *Tx) setHeartbeat(beat heartbeat) {
	if !tx.kv.Writable() {
		tx.unsavedBeat = &beat
		return
	}
	for _, k := range heartbeatKeys {
		heartbeats.Save(tx, k, beat)
	}
}
