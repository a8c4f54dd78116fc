package discord

import (
	"bytes"
	"context"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
)

const (
	watchStep = 500 * time.Millisecond
	maxDeaf   = 30 * time.Second
	// recoverWithin covers a few breaks in a row, each noticed late and followed by the longest wait.
	recoverWithin = 20 * time.Minute
)

// gatewayRig is a rig on a simulated clock, with the adapter's own timing. Its
// bubble fails the test if a goroutine outlives it.
type gatewayRig struct {
	*rig
	network   network
	deafSince time.Time // zero unless the adapter claims a connection that the gateway lacks

	mu    sync.Mutex
	heard map[string]int // by channel
}

func simulateGateway(t *testing.T, test func(*testing.T, *gatewayRig)) {
	synctest.Test(t, func(t *testing.T) {
		s := fake.NewInMemory(t, 0)
		r := &gatewayRig{network: network{connect: s.Dial}, heard: map[string]int{}}
		r.rig = rigOn(t, s, Config{API: s.URL, Dial: r.network.dial, Pace: true})
		defer func() {
			if t.Failed() {
				t.Log(r.log.String())
			}
		}()
		test(t, r)
	})
}

func (r *gatewayRig) count(ctx context.Context, ev chat.Event) (chat.Answer, error) {
	r.mu.Lock()
	r.heard[string(ev.Chat)]++
	r.mu.Unlock()
	return echo(ctx, ev)
}

// ask runs a command in a new channel, and returns a count of how often it was heard.
func (r *gatewayRig) ask() (heard func() int) {
	in := r.Channel()
	r.aylin.Run(in, "board", nil)
	return func() int {
		time.Sleep(membershipTimeout) // the channel is in a new server
		synctest.Wait()
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.heard[string(place(in).Chat)]
	}
}

// watch lets d pass, and fails if the adapter claims for too long a connection that it lacks.
func (r *gatewayRig) watch(d time.Duration) {
	r.t.Helper()
	for end := time.Now().Add(d); ; time.Sleep(watchStep) {
		synctest.Wait()
		switch {
		case !r.adapter.Connected() || r.Stats().Live > 0:
			r.deafSince = time.Time{}
		case r.deafSince.IsZero():
			r.deafSince = time.Now()
		case time.Since(r.deafSince) > maxDeaf:
			r.t.Fatalf("connected, yet deaf for %v", time.Since(r.deafSince))
		}
		if !time.Now().Before(end) {
			return
		}
	}
}

func (r *gatewayRig) watchUntil(what string, done func() bool) {
	r.t.Helper()
	began := time.Now()
	for r.watch(0); !done(); r.watch(watchStep) {
		if time.Since(began) > recoverWithin {
			r.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (r *gatewayRig) up() bool { return r.adapter.Connected() && r.Stats().Live == 1 }

// recovers requires the adapter to come back and hear a command once.
func (r *gatewayRig) recovers() {
	r.t.Helper()
	r.watchUntil("a connection", r.up)
	r.WaitReady()
	equal(r.t, r.ask()(), 1)
}

// stops requires Run to return at once, with every socket closed.
func (r *gatewayRig) stops() {
	r.t.Helper()
	synctest.Wait()
	began := time.Now()
	r.stop()
	equal(r.t, r.result(), nil)
	equal(r.t, time.Since(began), 0)
	equal(r.t, r.adapter.Connected(), false)
	synctest.Wait()
	equal(r.t, r.network.sockets.Load(), 0)
}

// loss is how the bot's end learns that a WebSocket was cut.
type loss = int32

const (
	lossEOF     loss = iota
	lossReset        // a read fails
	lossOnWrite      // reads hang, and a write fails
	losses
)

// network is the bot's side of its connections.
type network struct {
	connect func(ctx context.Context, network, address string) (net.Conn, error)
	loss    atomic.Int32
	// refuse and hang make the next dial do so.
	refuse, hang atomic.Bool
	sockets      atomic.Int32 // open WebSockets
}

func (n *network) dial(ctx context.Context, kind, address string) (net.Conn, error) {
	if n.refuse.Swap(false) {
		return nil, syscall.ECONNREFUSED
	}
	if n.hang.Swap(false) {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	conn, err := n.connect(ctx, kind, address)
	if err != nil {
		return nil, err
	}
	return &lossyConn{Conn: conn, network: n, closed: make(chan struct{})}, nil
}

type lossyConn struct {
	net.Conn
	network  *network
	upgraded atomic.Bool
	closed   chan struct{}
	once     sync.Once
}

func (c *lossyConn) Write(p []byte) (int, error) {
	if bytes.Contains(p, []byte("Upgrade: websocket")) && !c.upgraded.Swap(true) {
		c.network.sockets.Add(1)
	}
	return c.Conn.Write(p)
}

func (c *lossyConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if err != nil && c.upgraded.Load() {
		switch c.network.loss.Load() {
		case lossReset:
			err = syscall.ECONNRESET
		case lossOnWrite:
			<-c.closed
			err = errors.Join(err, net.ErrClosed)
		}
	}
	return n, err
}

func (c *lossyConn) Close() error {
	c.once.Do(func() {
		close(c.closed)
		if c.upgraded.Swap(true) {
			c.network.sockets.Add(-1)
		}
	})
	return c.Conn.Close()
}
