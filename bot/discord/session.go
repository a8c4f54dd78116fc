package discord

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

var (
	errDropped = errors.New("the connection ended")
	errInvalid = errors.New("the session is invalid")
	errStuck   = errors.New("the handshake timed out")
)

// session is one shard's gateway session, over one connection after another.
type session struct {
	*gateway
	shard int
	lib   *discordgo.Session

	link       atomic.Pointer[link]
	resumeURL  atomic.Pointer[url.URL] // nil before READY
	introduced atomic.Bool             // its one identify has been sent
	spoilt     atomic.Bool
}

// link is one connection. Ending its context shuts the socket.
type link struct {
	ctx   context.Context
	end   context.CancelCauseFunc
	ready chan struct{}
}

func (g *gateway) newSession(shard int) *session {
	lib, _ := g.rest.session()
	s := &session{gateway: g, shard: shard, lib: lib}
	lib.ShardID, lib.ShardCount = shard, int(g.shards.Load())
	lib.Identify.Intents = discordgo.IntentsNone
	lib.Identify.Presence.Status = string(discordgo.StatusOnline)
	lib.StateEnabled = false
	lib.SyncEvents = true              // keeps their order
	lib.ShouldReconnectOnError = false // it would redial after any close code, for ever
	lib.Dialer = &websocket.Dialer{
		Proxy:             s.redirect,
		NetDialContext:    s.dialWith((&net.Dialer{}).DialContext),
		NetDialTLSContext: s.dialWith((&tls.Dialer{}).DialContext),
	}
	lib.AddHandler(s.receive)
	return s
}

func (s *session) resumable() bool { return s.resumeURL.Load() != nil && !s.spoilt.Load() }

// connect identifies or resumes, and returns once the connection is over.
func (s *session) connect(ctx context.Context) (wasUp bool, err error) {
	l := &link{ready: make(chan struct{}, 1)}
	l.ctx, l.end = context.WithCancelCause(ctx)
	defer l.end(nil)
	s.link.Store(l)

	// Open has no deadline, and deadlocks if op 7 or 11 comes in place of READY.
	// Nothing frees it then, so its Session is abandoned.
	opened := make(chan error, 1)
	go func() { opened <- s.lib.Open() }()
	watchdog := time.After(s.timing.watchdog)
	select {
	case err := <-opened:
		if err != nil {
			return false, err
		}
	case <-watchdog:
		s.spoilt.Store(true)
		return false, errStuck
	case <-ctx.Done():
		return false, ctx.Err()
	}
	// Open also returns at the first replayed event, which proves nothing yet.
	select {
	case <-l.ready:
	case <-watchdog:
		s.spoilt.Store(true)
		return false, errStuck
	case <-l.ctx.Done():
		return false, context.Cause(l.ctx)
	}
	s.up.Add(1)
	defer s.up.Add(-1)
	s.log.Info("connected to Discord", "shard", s.shard)
	<-l.ctx.Done()
	return true, context.Cause(l.ctx)
}

// receive runs on the read loop, at times under Open's lock, and must not block.
func (s *session) receive(_ *discordgo.Session, e *discordgo.Event) {
	switch e.Type {
	case "INTERACTION_CREATE":
		if self := s.self.Load(); self != nil {
			s.inbox.accept(*self, e.RawData)
		}
	case "READY":
		var ready struct {
			User, Application struct{ ID string }
			ResumeURL         string `json:"resume_gateway_url"`
		}
		if json.Unmarshal(e.RawData, &ready) != nil {
			return
		}
		if u, err := url.Parse(ready.ResumeURL); err == nil {
			s.resumeURL.Store(u)
		}
		s.self.Store(&identity{app: ready.Application.ID, bot: ready.User.ID})
		s.once.Do(func() { close(s.identified) })
		fallthrough
	case "RESUMED":
		select {
		case s.link.Load().ready <- struct{}{}:
		default:
		}
	}
}

// redirect sends a resume to the address that READY gave, which discordgo
// ignores. The dialer's proxy hook is the one place that sees the request in time.
func (s *session) redirect(req *http.Request) (proxy *url.URL, err error) {
	if to := s.resumeURL.Load(); to != nil && to.Host != "" {
		req.Host, req.URL.Host = to.Host, to.Host
		req.URL.Path = strings.TrimSuffix(to.Path, "/") + "/"
	}
	return nil, nil
}

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

func (s *session) dialWith(dial dialFunc) dialFunc {
	return func(_ context.Context, network, address string) (net.Conn, error) {
		l := s.link.Load()
		conn, err := dial(l.ctx, network, address)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(l.ctx, func() { conn.Close() })
		return &socket{Conn: conn, session: s, link: l}, nil
	}
}
