package backoff

import (
	"testing"
	"time"
)

func TestWaitsDoubleUpToTheLimit(t *testing.T) {
	b := Backoff{First: time.Second, Max: 5 * time.Second}
	for range 2 {
		for i, want := range []time.Duration{1, 2, 4, 5, 5} {
			if got := b.Next(); got != want*time.Second {
				t.Errorf("wait %d is %v, want %v", i, got, want*time.Second)
			}
		}
		b.Reset()
	}
}

func TestJitterTakesOffAtMostHalf(t *testing.T) {
	b := Backoff{First: time.Minute, Max: time.Minute, Jitter: true}
	for range 100 {
		if got := b.Next(); got <= 30*time.Second || got > time.Minute {
			t.Fatalf("waits %v", got)
		}
	}
}
