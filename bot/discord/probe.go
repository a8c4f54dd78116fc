package discord

import (
	"context"
	"errors"
	"net/http"
	"time"

	"mancalabot/bot/chat/backoff"
)

const (
	probeTimeout = 5 * time.Second
	// probeGap is the least time between probes.
	probeGap = 2 * time.Second
)

func (c *client) noteTrouble() { trySend(c.troubled, struct{}{}) }

// watchREST follows a troubled call with a probe, since one slow upload or lost reply is no
// outage. A probe that fails is a troubled call too, so they go on until one is answered.
func (g *gateway) watchREST(ctx context.Context) {
	for {
		select {
		case <-g.rest.troubled:
		case <-ctx.Done():
			return
		}
		err := g.rest.probe(ctx)
		if ctx.Err() != nil {
			return
		}
		switch changed := g.live.setRESTDown(err != nil); {
		case changed && err != nil:
			g.log.Warn("Discord does not answer calls; trying again", "err", err)
		case changed:
			g.log.Info("Discord answers calls again")
			g.live.askForHeartbeats()
		}
		backoff.Sleep(ctx, probeGap)
	}
}

// probe makes a call that changes nothing. Any reply but a server error shows that calls get through.
func (c *client) probe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	err := c.do(ctx, request{method: http.MethodGet, path: "gateway"}, nil)
	if r, refused := errors.AsType[*refusal](err); err == nil || refused && !r.serverError() {
		return nil
	}
	// Over HTTP/1.1 there are no pings, and each dead connection would cost another call.
	c.route.CloseIdleConnections()
	c.noteTrouble()
	return err
}
