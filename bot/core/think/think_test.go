package think

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
)

// ponder thinks until it is stopped, on the bubble's clock.
func ponder(ctx context.Context, s *search.Searcher) error {
	for ctx.Err() == nil {
		<-time.After(time.Millisecond)
		s.Yield()
	}
	return nil
}

func TestACrowdIsAnsweredInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const timeout = time.Second
		p, began := New(1), time.Now()
		var wg sync.WaitGroup
		for n := range 100 {
			wg.Go(func() {
				if err := p.Do(t.Context(), match.PlayerID(fmt.Sprint(n)), timeout, ponder); err != nil {
					t.Error(err)
				}
			})
		}
		if wg.Wait(); time.Since(began) > timeout+5*time.Millisecond || time.Since(began) < timeout {
			t.Errorf("took %v of %v", time.Since(began), timeout)
		}
	})
}

func TestOnePersonsManyGamesDoNotStarveAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, gate := New(1), make(chan struct{})
		var served []match.PlayerID
		var wg sync.WaitGroup
		for _, who := range []match.PlayerID{"many", "many", "many", "one"} {
			wg.Go(func() {
				_ = p.Do(t.Context(), who, time.Second, func(context.Context, *search.Searcher) error {
					<-gate
					served = append(served, who)
					return nil
				})
			})
			synctest.Wait()
		}
		stopped, stop := context.WithCancel(t.Context())
		stop()
		if err := p.Do(stopped, "late", time.Second, ponder); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled wait gave %v", err)
		}
		close(gate)
		if wg.Wait(); slices.Index(served, "one") != 1 {
			t.Errorf("served %v", served)
		}
	})
}

func TestManyCoresGetFewSearchers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(64)
		var used sync.Map
		var wg sync.WaitGroup
		for n := range 64 {
			wg.Go(func() {
				_ = p.Do(t.Context(), match.PlayerID(fmt.Sprint(n)), time.Second, func(ctx context.Context, s *search.Searcher) error {
					used.Store(s, true)
					return ponder(ctx, s)
				})
			})
		}
		wg.Wait()
		searchers := 0
		for range used.Range {
			searchers++
		}
		if searchers != maxSearchers {
			t.Errorf("%d searchers were made", searchers)
		}
	})
}

// The test would also fail if the building outlived the pool.
func TestJobsGetTablesOnlyIfAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, asked := range []bool{false, true} {
			p := New(1)
			if asked {
				p.UseTables(search.PlainTablesBytes, slog.New(slog.DiscardHandler))
			}
			// The building pauses, on the bubble's clock, so it is still under way at Close.
			p.SlowDown()
			err := p.Do(t.Context(), "ama", time.Second, func(ctx context.Context, s *search.Searcher) error {
				if (s.Tables != nil) != asked {
					t.Errorf("asked for tables: %v; got %v", asked, s.Tables)
				}
				_, err := s.Best(ctx, engine.NewGame(engine.Games()[0]), search.Limits{Depth: 1})
				return err
			})
			if p.Close(); err != nil {
				t.Error(err)
			}
		}
	})
}
