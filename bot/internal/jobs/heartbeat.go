package jobs

import (
	"log/slog"
	"sync"
	"time"

	"mancalabot/bot/internal/play"
	"mancalabot/store"
)

// beatEvery is how much running time a crash can make look like downtime.
const beatEvery = time.Minute

// Heartbeat tells the store that the bot is running, so that time when it was not
// counts against no player's clock. It is safe for concurrent use.
type Heartbeat struct {
	Games *play.Games
	Log   *slog.Logger

	mu   sync.Mutex
	last time.Time
}

// Beat records that the bot is running, at most once in a minute, and reports whether
// the record is up to date. Where it is called regularly, a long gap is downtime: the
// bot was stopped, the machine slept, or the disk took no moves.
func (h *Heartbeat) Beat(regular bool) (ok bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := h.Games.Now()
	gap := now.Sub(h.last)
	if gap.Abs() < beatEvery {
		return true
	}
	if err := h.Games.Store.Update(func(tx *store.Tx) error { tx.Beat(now, regular && gap > 3*beatEvery); return nil }); err != nil {
		h.Log.Error("heartbeat not stored", "err", err)
		return false
	}
	h.last = now
	return true
}
