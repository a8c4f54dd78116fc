package jobs

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"mancalabot/bot/internal/play"
)

const (
	// beatEvery is how much running time a crash can make look like downtime.
	beatEvery = time.Minute
	// regularGap is the longest gap between regular beats that counts as running time.
	// It is the same forward and back, so that a change and its correction cancel out.
	regularGap = 3 * beatEvery
	// irregularGap takes its place where beats may be any plausible time apart.
	irregularGap = 10 * 365 * 24 * time.Hour
)

// Heartbeat tells the store that the bot is running, so that neither time when it was
// not, nor a change to the clock, counts against a player. It is safe for concurrent use.
type Heartbeat struct {
	Games *play.Games
	Log   *slog.Logger

	// watching is set while beats are regular, and seen is the time of the latest.
	watching atomic.Bool
	seen     atomic.Pointer[time.Time]

	mu     sync.Mutex
	stored time.Time
}

// Beat records that the bot is running, at most once in a minute, and reports whether
// the record is up to date. Where it is called regularly, a long gap is not running time:
// the bot was stopped, the machine slept, the disk took no moves, or the clock was set.
func (h *Heartbeat) Beat(regular bool) (ok bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := h.Games.Now()
	if now.Sub(h.stored).Abs() >= beatEvery {
		limit := irregularGap
		if regular && h.stored.IsZero() {
			limit = 0 // the bot has just started
		} else if regular {
			limit = regularGap
		}
		_, err := h.Games.Update(play.Origin{}, func(tx *play.Tx) error {
			h.excuseGap(tx, limit)
			now = tx.Now
			tx.Beat(now, false)
			return nil
		})
		if err != nil {
			h.Log.Error("heartbeat not stored", "err", err)
			return false
		}
		h.stored = now
	}
	h.seen.Store(&now)
	return true
}

// Watch has [Heartbeat.Check] take beats to be regular, until stop is called.
func (h *Heartbeat) Watch() (stop func()) {
	h.watching.Store(true)
	return func() { h.watching.Store(false) }
}

// Check must begin every transaction, so that a move, a claim or a timer that comes
// between a change to the clock and the next beat is timed rightly.
func (h *Heartbeat) Check(tx *play.Tx) {
	if h.watching.Load() {
		h.excuseGap(tx, regularGap)
	}
}

// excuseGap moves every deadline by the time since the last beat, if that is over limit.
func (h *Heartbeat) excuseGap(tx *play.Tx, limit time.Duration) {
	last := tx.LastBeat()
	// Most beats are not stored. One far from the stored time is from before a gap that has been excused.
	if seen := h.seen.Load(); seen != nil && seen.Sub(last).Abs() < beatEvery {
		last = *seen
	}
	// A small step back may undo a small step forward, which counted as running time.
	if gap := tx.Now.Sub(last); gap > limit || -gap > max(limit, regularGap) {
		tx.Beat(last, false)
		tx.Beat(tx.Now, true)
	}
}
