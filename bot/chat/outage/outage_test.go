package outage

import (
	"context"
	"testing"
	"time"
)

func TestAnOutageRunsFromTheLastSignOfLife(t *testing.T) {
	now := time.Unix(0, 0)
	m := New(func() time.Time { return now })
	hear := func() { m.Heard(now) }
	for i, step := range []struct {
		after   time.Duration
		do      func()
		total   time.Duration
		ongoing bool
	}{
		{2 * time.Second, hear, 2 * time.Second, false},
		{time.Hour, hear, 2 * time.Second, false},
		{40 * time.Second, m.Lost, 42 * time.Second, true},
		{8 * time.Second, m.Lost, 50 * time.Second, true},
		{10 * time.Second, hear, time.Minute, false},
		{time.Hour, hear, time.Minute, false},
	} {
		now = now.Add(step.after)
		step.do()
		if total, ongoing := m.Outage(); total != step.total || ongoing != step.ongoing {
			t.Errorf("step %d: %v, ongoing %v; want %v, %v", i, total, ongoing, step.total, step.ongoing)
		}
	}
}

func TestAwaitNeedsAnAnswerFromAfterItsCall(t *testing.T) {
	now := time.Unix(0, 0)
	m := New(func() time.Time { return now })
	m.Heard(now)
	now = now.Add(time.Minute)
	ctx, giveUp := context.WithCancel(t.Context())
	if m.Await(ctx, func() { m.Heard(now.Add(-time.Second)); giveUp() }) {
		t.Error("an older answer was enough")
	}
	if !m.Await(t.Context(), func() { m.Heard(now) }) {
		t.Error("a fresh answer was not")
	}
}
