package main

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/chat"
)

var errRefused = errors.New("token refused")

// scriptedAdapter fails after failsAfter, unless that is zero.
type scriptedAdapter struct {
	connects   bool
	failsAfter time.Duration
	connected  atomic.Bool
	stopped    bool
}

func (a *scriptedAdapter) Connected() bool { return a.connected.Load() }

func (a *scriptedAdapter) Run(ctx context.Context, _ chat.Handler) error {
	a.connected.Store(a.connects)
	defer func() { a.connected.Store(false); a.stopped = true }()
	var fails <-chan time.Time
	if a.failsAfter > 0 {
		fails = time.After(a.failsAfter)
	}
	select {
	case <-fails:
		return errRefused
	case <-ctx.Done():
		return nil
	}
}

func TestWhenAPlatformStopsTheRest(t *testing.T) {
	const signalAt = 2 * time.Minute
	for name, c := range map[string]struct {
		other, one *scriptedAdapter
		ends       time.Duration
		err        error
		logged     int
	}{
		"down":             {&scriptedAdapter{connects: true}, &scriptedAdapter{}, signalAt, nil, 0},
		"refused at start": {&scriptedAdapter{connects: true}, &scriptedAdapter{failsAfter: time.Second}, time.Second, errRefused, 0},
		"refused later":    {&scriptedAdapter{connects: true}, &scriptedAdapter{connects: true, failsAfter: time.Second}, signalAt, nil, 1},
		"none left": {
			&scriptedAdapter{connects: true, failsAfter: time.Minute}, &scriptedAdapter{connects: true, failsAfter: time.Second},
			time.Minute, errRefused, 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), signalAt)
				defer cancel()
				var log strings.Builder
				start := time.Now()
				err := supervise(ctx, []adapter{c.other, c.one}, nil, slog.New(slog.NewTextHandler(&log, nil)))
				if took := time.Since(start); !errors.Is(err, c.err) || took != c.ends {
					t.Errorf("got %v after %v, want %v after %v", err, took, c.err, c.ends)
				}
				if got := strings.Count(log.String(), errRefused.Error()); got != c.logged {
					t.Errorf("logged %d failures, want %d", got, c.logged)
				}
				if !c.other.stopped || !c.one.stopped {
					t.Error("an adapter is still running")
				}
			})
		})
	}
}
