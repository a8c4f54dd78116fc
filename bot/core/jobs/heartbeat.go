package jobs

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/play"
)

const (
	// beatEvery is how much running time a crash can make look like downtime.
	beatEvery = time.Minute
	// regularGap is the longest gap between regular beats that counts as running time.
	// It is the same forward and back, so that a change and its correction cancel out.
	regularGap = 3 * beatEvery
	// irregularGap is the limit where beats are not regular, as at the console. Only a broken clock exceeds it.
	irregularGap = 10 * 365 * 24 * time.Hour
)

// Heartbeat tells the store that the bot is running, and which platforms it cannot hear, so that
// neither downtime, an outage nor a change to the clock counts against a player. It is safe for concurrent use.
type Heartbeat struct {
	games *play.Games
	log   *slog.Logger
	// started is when this process started, and earlier is each platform's outage up to then.
	started time.Time
	earlier map[chat.Platform]time.Duration

	// watching is set while beats are regular, and seen is the time of the latest.
	watching atomic.Bool
	seen     atomic.Pointer[time.Time]

	mu     sync.Mutex
	stored time.Time
	// storedOutages is the sum of the listeners' outages at that time.
	storedOutages time.Duration
}

// NewHeartbeat records a first beat, and has every transaction of games begin with a check for lost time.
func NewHeartbeat(games *play.Games, log *slog.Logger) *Heartbeat {
	h := &Heartbeat{games: games, log: log, started: games.Clock(), earlier: map[chat.Platform]time.Duration{}}
	_ = games.View(func(tx *play.Tx) error { // if the store is failing, the beat says so
		for _, p := range chat.Platforms {
			h.earlier[p] = tx.Outage(p)
		}
		return nil
	})
	games.Begin = h.check
	h.Beat(true)
	return h
}

// Beat records that the bot is running, once a minute or while an outage grows, and reports whether
// the record is up to date. Where it is called regularly, a long gap is not running time:
// the bot was stopped, the machine slept, the disk took no moves, or the clock was set.
func (h *Heartbeat) Beat(regular bool) (ok bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	now, outages := h.games.Now(), time.Duration(0)
	for _, total := range h.outages {
		outages += total
	}
	if now.Sub(h.stored).Abs() >= beatEvery || outages != h.storedOutages {
		limit := irregularGap
		if regular && h.stored.IsZero() {
			limit = 0 // the bot has just started
		} else if regular {
			limit = regularGap
		}
		_, err := h.games.Update(play.Origin{}, func(tx *play.Tx) error {
			h.excuseGap(tx, limit)
			now = tx.Now
			tx.RecordHeartbeat(now, false)
			for p, earlier := range h.earlier {
				if !h.games.Serves(p) {
					tx.RaiseOutage(p, earlier+h.games.Clock().Sub(h.started).Truncate(time.Millisecond))
				}
			}
			return nil
		})
		if err != nil {
			h.log.Error("heartbeat not stored", "err", err)
			return false
		}
		h.stored, h.storedOutages = now, outages
	}
	h.seen.Store(&now)
	return true
}

// Watch says that Beat is being called regularly, so that a transaction may take a long gap for downtime.
func (h *Heartbeat) Watch() (stop func()) {
	h.watching.Store(true)
	return func() { h.watching.Store(false) }
}

// check begins every transaction, so that a move, a claim or a timer that comes
// between an outage or a change to the clock and the next beat is timed rightly.
func (h *Heartbeat) check(tx *play.Tx) {
	if h.watching.Load() {
		h.excuseGap(tx, regularGap)
	}
	for p, total := range h.outages {
		tx.RaiseOutage(p, h.earlier[p]+total)
	}
}

// outages yields how long each platform that this process listens to has been out.
func (h *Heartbeat) outages(yield func(chat.Platform, time.Duration) bool) {
	for p, sender := range h.games.Senders {
		if l, ok := sender.(chat.Listener); ok {
			if total, _ := l.Outage(); !yield(p, total.Truncate(time.Millisecond)) {
				return
			}
		}
	}
}

// excuseGap moves every deadline by the time since the last beat, if that is over limit.
func (h *Heartbeat) excuseGap(tx *play.Tx, limit time.Duration) {
	last := tx.LastHeartbeat()
	// Most beats are not stored. One far from the stored time is from before a gap that has been excused.
	if seen := h.seen.Load(); seen != nil && seen.Sub(last).Abs() < beatEvery {
		last = *seen
	}
	// A small step back may undo a small step forward, which counted as running time.
	if gap := tx.Now.Sub(last); gap > limit || -gap > max(limit, regularGap) {
		tx.RecordHeartbeat(last, false)
		tx.RecordHeartbeat(tx.Now, true)
	}
}
