// Package fakediscord is a strict stand-in for Discord's REST API and gateway
// on loopback, with people who run commands and press buttons.
//
//	srv := fakediscord.New(t) // start the bot with srv.URL and fakediscord.Token
//	srv.WaitReady()
//	general, aylin := srv.Channel(), srv.User("aylin")
//	offer := aylin.Run(general, "challenge", fakediscord.Options{"game": "mangala"}).WaitMessage()
//	srv.User("bora").Press(offer, "Accept").Wait()
//	t.Log(general.Transcript())
//
// A request that only a faulty bot would make is refused as Discord refuses it,
// and fails the test. Methods that wait must be called from the test's goroutine.
package fakediscord

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"mancalabot/bot/bottest/memnet"
)

// The one bot that the server knows.
const (
	Token = "fake.discord.token"
	AppID = "900000000000000001"
	BotID = "900000000000000002"
)

// waitTimeout is how long a wait lasts before it fails the test.
const waitTimeout = time.Minute

// Server is a Discord that knows one bot.
type Server struct {
	// URL is the scheme and host.
	URL string
	// Dial is the only way to a server in memory, and is nil for others.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)

	t       testing.TB
	spec    *spec
	latency time.Duration
	sockets sync.WaitGroup

	mu           sync.Mutex // guards all below, and all that the server hands out
	changed      chan struct{}
	now          func() time.Time
	ahead        time.Duration
	uploadTime   time.Duration
	lastID       int64
	users        map[string]*User
	usernames    map[string]*User
	channels     map[string]*Channel
	interactions map[string]*Interaction // by token
	uploads      map[string]Upload       // by id
	downloads    int
	commands     []Command
	registered   bool
	application  Application
	description  Description
	failures     []*Failure
	troubles     []trouble
	limiter      *limiter // nil unless limits are enforced
	calls        []Call
	gateway      gateway
}

// New starts a server that stops with the test.
func New(t testing.TB) *Server {
	t.Helper()
	s := newServer(t)
	server := httptest.NewServer(s.Handler())
	s.URL = server.URL
	s.stopWithTest(server.Close)
	return s
}

// NewInMemory is [New] for a testing/synctest bubble. Each REST call takes latency, there and back.
func NewInMemory(t testing.TB, latency time.Duration) *Server {
	t.Helper()
	s, listener := newServer(t), memnet.Listen()
	s.URL, s.Dial, s.latency = "http://"+listener.Addr().String(), listener.Dial, latency
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: s.Handler(), ReadHeaderTimeout: waitTimeout}}
	server.Start()
	s.stopWithTest(server.Close)
	return s
}

func newServer(t testing.TB) *Server {
	t.Helper()
	spec, err := loadSpec()
	if err != nil {
		t.Fatalf("fakediscord: %v", err)
	}
	return &Server{
		t: t, spec: spec, changed: make(chan struct{}), now: time.Now, lastID: 1e18,
		users:        map[string]*User{BotID: {ID: BotID, Name: "mancalabot", Bot: true}},
		usernames:    map[string]*User{},
		channels:     map[string]*Channel{},
		interactions: map[string]*Interaction{},
		uploads:      map[string]Upload{},
		gateway:      gateway{shards: 1, remaining: dailyIdentifies, conns: map[*conn]bool{}, sessions: map[string]*session{}},
	}
}

func (s *Server) stopWithTest(closeHTTP func()) {
	s.t.Cleanup(func() {
		closeHTTP()
		unlock := s.lock()
		s.gateway.stopped = true
		unlock()
		s.Drop()
		s.sockets.Wait()
	})
}

// lock returns the function that unlocks and wakes those who wait.
func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return func() {
		close(s.changed)
		s.changed = make(chan struct{})
		s.mu.Unlock()
	}
}

// read returns what f makes of the server's state.
func read[T any](s *Server, f func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return f()
}

// WaitUntil checks done after each change to the server, and fails the test if
// it stays false. It may call the server's other methods.
func (s *Server) WaitUntil(what string, done func() bool) {
	s.t.Helper()
	if !s.await(done) {
		s.t.Fatalf("fakediscord: gave up waiting for %s", what)
	}
}

func (s *Server) await(done func() bool) bool {
	timeout := time.NewTimer(waitTimeout)
	defer timeout.Stop()
	for {
		changed := read(s, func() chan struct{} { return s.changed })
		if done() {
			return true
		}
		select {
		case <-changed:
		case <-timeout.C:
			return false
		}
	}
}

// WaitReady waits until every shard is connected and commands are registered.
func (s *Server) WaitReady() {
	s.t.Helper()
	s.WaitUntil("the bot to connect and register its commands", func() bool {
		return read(s, func() bool { return s.registered && s.gateway.live() == s.gateway.shards })
	})
}

// SetClock replaces the real time, by which tokens and nonces expire.
func (s *Server) SetClock(now func() time.Time) {
	defer s.lock()()
	s.now = now
}

// Advance moves the server's clock on.
func (s *Server) Advance(d time.Duration) {
	defer s.lock()()
	s.ahead += d
}

// SlowUploads makes each call that carries a file move the clock on by d. In memory, it takes that long.
func (s *Server) SlowUploads(d time.Duration) {
	defer s.lock()()
	s.uploadTime = d
}

func (s *Server) time() time.Time { return s.now().Add(s.ahead) }

func (s *Server) newID() string {
	s.lastID++
	return strconv.FormatInt(s.lastID, 10)
}

// newDatedID returns an id that holds the time, as all of Discord's do.
func (s *Server) newDatedID() string {
	const epoch, serialBits = 1420070400000, 22 // milliseconds at the start of 2015
	s.lastID++
	return strconv.FormatInt(max(0, s.time().UnixMilli()-epoch)<<serialBits|s.lastID%(1<<serialBits), 10)
}

// Request is a REST call that the server received.
type Request struct {
	Route  Route
	Status int
	Code   int // of a refusal
}

// Call is a request with its time and place.
type Call struct {
	Request
	At time.Time
	// Channel is the id of the channel or guild that the path or its token names, if any.
	Channel string
	// OverLimit marks a call beyond a rate limit, and Early one that ignored a 429's wait.
	OverLimit, Early bool
}

// Requests returns the calls so far on route, or with "" on all.
func (s *Server) Requests(route Route) []Request {
	var requests []Request
	for _, c := range s.Calls() {
		if route == "" || c.Route == route {
			requests = append(requests, c.Request)
		}
	}
	return requests
}

// Calls returns every call so far, in order of arrival.
func (s *Server) Calls() []Call {
	return read(s, func() []Call { return slices.Clip(s.calls) })
}

// UsesAllowance reports whether the call counts towards [GlobalLimit].
func (c Call) UsesAllowance() bool { return endpoints[c.Route].needsBot }

// object is JSON on its way out.
type object = map[string]any
