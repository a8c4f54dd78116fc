package discord

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"sync/atomic"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

var (
	errDropped          = errors.New("the connection ended")
	errInvalidSession   = errors.New("the session is invalid")
	errHandshakeTimeout = errors.New("the handshake timed out")
)

// session is one shard's gateway session, which can outlast many connections.
type session struct {
	*gateway
	shard int

	ready    atomic.Pointer[readyEvent] // nil before READY
	sequence atomic.Int64               // of the latest event
}

// readyEvent is the gateway's answer to an identify.
type readyEvent struct {
	User, Application struct{ ID string }
	SessionID         string `json:"session_id"`
	ResumeURL         string `json:"resume_gateway_url"`
}

// connection is one WebSocket of a session. Ending its context closes the socket.
type connection struct {
	ctx context.Context
	end context.CancelCauseFunc
	// resume is the payload to send in place of an identify, or nil for a new session.
	resume []byte
	// established receives a value at READY or RESUMED.
	established chan struct{}
	// replaying holds from a resume until RESUMED, while missed events come.
	replaying atomic.Bool
}

// connect identifies or resumes, and returns once the connection is over.
func (s *session) connect(ctx context.Context) (established bool, err error) {
	c := &connection{resume: s.resumePayload(), established: make(chan struct{}, 1)}
	c.ctx, c.end = context.WithCancelCause(ctx)
	defer c.end(nil)
	c.replaying.Store(c.resume != nil)

	// Open has no deadline, and deadlocks if op 7 or 11 comes in place of READY.
	// Nothing frees it then, so its goroutine is abandoned.
	opened := make(chan error, 1)
	go func() { opened <- s.newDiscordgo(c).Open() }()
	timeout := s.timing.handshakeTimeout()
	select {
	case err := <-opened:
		if err != nil {
			return false, err
		}
	case <-timeout:
		return false, errHandshakeTimeout
	case <-ctx.Done():
		return false, ctx.Err()
	}
	// Open also returns at the first replayed event, before the resume has succeeded.
	select {
	case <-c.established:
	case <-timeout:
		return false, errHandshakeTimeout
	case <-c.ctx.Done():
		return false, context.Cause(c.ctx)
	}
	s.liveShards.Add(1)
	defer s.liveShards.Add(-1)
	s.log.Info("connected to Discord", "shard", s.shard)
	<-c.ctx.Done()
	return true, context.Cause(c.ctx)
}

// newDiscordgo returns a Session for c alone. One cannot be opened twice safely:
// the heartbeat of its first connection, on failing, may close its second.
func (s *session) newDiscordgo(c *connection) *discordgo.Session {
	lib, _ := s.rest.newDiscordgo()
	lib.ShardID, lib.ShardCount = s.shard, int(s.shards.Load())
	lib.Identify.Intents = discordgo.IntentsNone
	lib.Identify.Presence.Status = string(discordgo.StatusOnline)
	lib.StateEnabled = false
	lib.SyncEvents = true              // keeps their order
	lib.ShouldReconnectOnError = false // it would redial after any close code, for ever
	lib.Dialer = &websocket.Dialer{
		NetDialContext:    c.dialWith(s.rest.dial),
		NetDialTLSContext: c.dialWith(withTLS(s.rest.dial)),
	}
	if ready := s.ready.Load(); ready != nil && ready.ResumeURL != "" {
		lib.Client.Transport = gatewayURL(ready.ResumeURL)
	}
	lib.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) { s.receive(c, e) })
	return lib
}

// resumePayload returns nil if there is no session to resume yet.
func (s *session) resumePayload() []byte {
	const opResume = 6
	ready := s.ready.Load()
	if ready == nil {
		return nil
	}
	data := map[string]any{"token": "Bot " + s.rest.token, "session_id": ready.SessionID, "seq": s.sequence.Load()}
	payload, _ := json.Marshal(map[string]any{"op": opResume, "d": data}) // strings and numbers cannot fail
	return payload
}

// receive runs on the read loop, at times under Open's lock, and must not block.
func (s *session) receive(c *connection, e *discordgo.Event) {
	s.sequence.Store(e.Sequence)
	switch e.Type {
	case "INTERACTION_CREATE":
		if self := s.self.Load(); self != nil {
			s.inbox.accept(*self, e.RawData, c.replaying.Load())
		}
	case "READY":
		var ready readyEvent
		if json.Unmarshal(e.RawData, &ready) != nil {
			return
		}
		s.ready.Store(&ready)
		s.self.Store(&identity{app: ready.Application.ID, bot: ready.User.ID})
		s.once.Do(func() { close(s.identified) })
		fallthrough
	case "RESUMED":
		c.replaying.Store(false)
		select {
		case c.established <- struct{}{}:
		default:
		}
	}
}

// gatewayURL answers discordgo's request for the gateway's address, which is the
// only way to make it dial the one that READY gave for resuming.
type gatewayURL string

func (u gatewayURL) RoundTrip(*http.Request) (*http.Response, error) {
	body, err := json.Marshal(map[string]gatewayURL{"url": u})
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, nil
}

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// withTLS adds TLS here rather than in the library, so that socket sees plain frames.
func withTLS(dial dialFunc) dialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		host, _, err := net.SplitHostPort(address)
		if err != nil {
			return nil, err
		}
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return tls.Client(conn, &tls.Config{ServerName: host}), nil // the first write shakes hands
	}
}

func (c *connection) dialWith(dial dialFunc) dialFunc {
	return func(_ context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(c.ctx, network, address)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(c.ctx, func() { conn.Close() })
		return &socket{Conn: conn, connection: c}, nil
	}
}
