package discord

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// handshakeTimeout runs from dialling to READY or RESUMED.
const handshakeTimeout = 15 * time.Second

// maxHeartbeatInterval is shorter than Discord's own 41 s, so that a dead connection is found in 30 s.
const maxHeartbeatInterval = 20 * time.Second

// maxUnanswered is more heartbeats than a working connection has awaiting their acks.
const maxUnanswered = 16

var (
	errReconnect        = errors.New("the gateway asked for a new connection")
	errInvalidSession   = errors.New("the session is invalid")
	errHandshakeTimeout = errors.New("the handshake timed out")
	errNoAck            = errors.New("a heartbeat went unanswered")
	errBadHello         = errors.New("the gateway's hello has no heartbeat interval")
)

// connection is one WebSocket of a session. One goroutine reads and another writes,
// and an error in either, or an overdue answer, ends both.
//
// It does not use discordgo's Session.Open, which deadlocks if op 7 or 11 precedes
// READY, hides close codes, ends the session that it means to resume, identifies
// without limit after op 9, and takes five heartbeats to notice a dead connection.
type connection struct {
	*session
	ws     *websocket.Conn
	end    context.CancelCauseFunc // closes ws
	writer sync.WaitGroup
	// heartbeatAsked has a value while a heartbeat is wanted out of turn.
	heartbeatAsked chan struct{}
	// unanswered holds when each heartbeat was sent, until its ack comes.
	unanswered chan time.Time

	// The rest belongs to the reader.
	interval    time.Duration // between heartbeats; 0 before hello
	watchdog    *time.Timer   // for the handshake, and then for each ack
	established bool
}

// connect identifies or resumes, and returns once the connection is over.
func (s *session) connect(ctx context.Context) (established bool, err error) {
	ctx, end := context.WithCancelCause(ctx)
	c := &connection{session: s, end: end, heartbeatAsked: make(chan struct{}, 1), unanswered: make(chan time.Time, maxUnanswered)}
	c.watchdog = time.AfterFunc(handshakeTimeout, func() { end(errHandshakeTimeout) })
	c.ws, err = dialSocket(ctx, s.rest.route, s.address())
	for err == nil {
		var p received
		if err = c.ws.ReadJSON(&p); err == nil {
			err = c.receive(ctx, p)
		}
	}
	if c.established {
		s.live.lose(c)
	}
	end(err)
	c.watchdog.Stop()
	c.writer.Wait()
	if errors.Is(context.Cause(ctx), errNoAck) {
		// Whatever silenced this connection has probably silenced those of calls too.
		s.rest.route.CloseIdleConnections()
	}
	if _, ok := errors.AsType[*websocket.CloseError](err); ok {
		return c.established, err // its code says more than a write that failed meanwhile
	}
	return c.established, context.Cause(ctx)
}

// receive acts on a payload, or says why the connection is over.
func (c *connection) receive(ctx context.Context, p received) error {
	switch p.Op {
	case opHello:
		return c.greet(ctx, p.Data)
	case opDispatch:
		established, err := c.dispatch(p, !c.established)
		if established {
			return c.establish()
		}
		return err
	case opHeartbeat:
		c.askForHeartbeat()
	case opAck:
		c.acknowledge()
	case opReconnect:
		return errReconnect
	case opInvalidSession:
		if resumable := string(p.Data) == "true"; resumable {
			return errReconnect
		}
		return errInvalidSession
	default: // Discord may add others
	}
	return nil
}

func (c *connection) askForHeartbeat() { trySend(c.heartbeatAsked, struct{}{}) }

func (c *connection) acknowledge() {
	var sent time.Time
	select {
	case sent = <-c.unanswered:
	default:
	}
	if !c.established {
		return
	}
	c.watchdog.Reset(c.ackTimeout())
	if !sent.IsZero() {
		c.live.hear(c, sent)
	}
}

// greet answers the first hello, and starts the heartbeats.
func (c *connection) greet(ctx context.Context, data json.RawMessage) error {
	if c.interval > 0 {
		return nil
	}
	var hello struct {
		Milliseconds float64 `json:"heartbeat_interval"`
	}
	if json.Unmarshal(data, &hello) != nil || hello.Milliseconds < 1 {
		return errBadHello
	}
	c.interval = min(time.Duration(hello.Milliseconds*float64(time.Millisecond)), maxHeartbeatInterval)
	greeting, interval := c.greeting(), c.interval
	c.writer.Go(func() { c.end(c.write(ctx, greeting, interval)) })
	return nil
}

func (c *connection) establish() error {
	switch {
	case c.interval <= 0:
		return errBadHello
	case c.established:
		return nil
	}
	c.watchdog.Stop()
	c.watchdog = time.AfterFunc(c.ackTimeout(), func() { c.end(errNoAck) })
	c.established = true
	c.live.hear(c, c.rest.clock.now())
	c.log.Info("connected to Discord", "shard", c.shard)
	return nil
}

// ackTimeout gives the next heartbeat half an interval to be answered.
func (c *connection) ackTimeout() time.Duration { return c.interval * 3 / 2 }

// write sends the greeting and then heartbeats, until one fails or ctx ends.
func (c *connection) write(ctx context.Context, greeting sent, interval time.Duration) error {
	due := time.NewTimer(rand.N(interval)) // Discord asks that the first come at random
	defer due.Stop()
	for p := greeting; ; p = c.heartbeat() {
		if err := c.ws.WriteJSON(p); err != nil {
			return err
		}
		select {
		case <-due.C:
			due.Reset(interval)
		case <-c.heartbeatAsked:
		case <-ctx.Done():
			return ctx.Err()
		}
		trySend(c.unanswered, c.rest.clock.now())
	}
}

// trySend sends v unless ch is full.
func trySend[T any](ch chan<- T, v T) {
	select {
	case ch <- v:
	default:
	}
}
