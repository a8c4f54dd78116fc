package main

import (
	"context"
	"log/slog"
	"time"

	"mancalabot/bot/chat"
)

// connectedPoll is how often an adapter is asked whether it has come up.
const connectedPoll = 20 * time.Millisecond

// supervise runs adapters until ctx ends, and returns when all have stopped.
// One that fails without ever having connected is set up wrongly, and stops the
// rest so that the operator sees it at once. One that fails later leaves the
// players on other platforms alone.
func supervise(ctx context.Context, adapters []adapter, h chat.Handler, log *slog.Logger) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	type exit struct {
		connected bool
		err       error
	}
	exits := make(chan exit)
	for _, a := range adapters {
		go func() {
			connected, err := runAdapter(ctx, a, h)
			exits <- exit{connected, err}
		}()
	}

	var fatal error
	for running := len(adapters); running > 0; running-- {
		switch e := <-exits; {
		case e.err == nil:
		case fatal == nil && (!e.connected || running == 1):
			fatal = e.err
			stop()
		default:
			log.Error("a platform has stopped", "err", e.err)
		}
	}
	return fatal
}

// runAdapter runs a, and reports whether it was ever connected.
func runAdapter(ctx context.Context, a adapter, h chat.Handler) (connected bool, err error) {
	done := make(chan error, 1)
	go func() { done <- a.Run(ctx, h) }()
	for tick := time.Tick(connectedPoll); !a.Connected(); {
		select {
		case err := <-done:
			return a.Connected(), err
		case <-tick:
		}
	}
	return true, <-done
}
