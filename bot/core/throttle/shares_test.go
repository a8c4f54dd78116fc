package throttle

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestOnePersonsWorkWaitsOnlyForTheirOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			shares           Shares[string]
			started, refused atomic.Int32
		)
		ctx, giveUp := context.WithCancel(t.Context())
		finish := make(chan struct{})
		for range MaxInHand + 3 {
			go func() {
				if !shares.Do(ctx, "aylin", func() { started.Add(1); <-finish }) {
					refused.Add(1)
				}
			}()
		}
		expect := func(wantStarted, wantRefused int32) {
			t.Helper()
			if synctest.Wait(); started.Load() != wantStarted || refused.Load() != wantRefused {
				t.Errorf("%d were started and %d refused, want %d and %d", started.Load(), refused.Load(), wantStarted, wantRefused)
			}
		}
		expect(1, 3)
		shares.Do(ctx, "bora", func() { started.Add(10) })
		finish <- struct{}{}
		expect(12, 3)
		giveUp()
		expect(12, 3+MaxInHand-2)
		close(finish)
		if synctest.Wait(); len(shares.people) > 0 {
			t.Errorf("%d people are remembered with nothing in hand", len(shares.people))
		}
	})
}
