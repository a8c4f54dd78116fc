package memnet

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

// Front serves a handler as the platforms do, over TLS and HTTP/2. It can silence
// connections, as a router does that has forgotten them: they stay open, and nothing passes.
type Front struct {
	// URL is the scheme and host.
	URL         string
	Certificate *x509.Certificate

	silenceNew atomic.Bool
	mu         sync.Mutex
	conns      []*frontConn
}

// Traffic is what a connection carries.
type Traffic int32

// The kinds of traffic.
const (
	Calls Traffic = iota
	WebSockets
)

// NewFront serves on listener, which is in memory or on loopback, until the test ends.
// A call that is not made over HTTP/2 fails the test.
func NewFront(t testing.TB, listener net.Listener, handler http.Handler) *Front {
	f := &Front{}
	server := &httptest.Server{
		Listener: frontListener{listener, f}, EnableHTTP2: true, TLS: &tls.Config{NextProtos: []string{"h2", "http/1.1"}},
		Config: &http.Server{
			Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.ProtoMajor != 2 && r.Header.Get("Upgrade") == "" {
					t.Errorf("a call came over %s", r.Proto)
				}
				handler.ServeHTTP(w, r)
			}),
			ConnState: func(c net.Conn, state http.ConnState) {
				if state == http.StateHijacked {
					c.(*tls.Conn).NetConn().(*frontConn).traffic.Store(int32(WebSockets))
				}
			},
			ErrorLog: log.New(io.Discard, "", 0), // of silenced handshakes
		},
	}
	server.StartTLS()
	f.URL, f.Certificate = server.URL, server.Certificate()
	t.Cleanup(func() {
		listener.Close()
		for _, c := range f.accepted() {
			c.Conn.Close()
		}
		server.Close()
	})
	return f
}

// Trust returns the configuration of a client that accepts the front's certificate.
func (f *Front) Trust() *tls.Config {
	roots := x509.NewCertPool()
	roots.AddCert(f.Certificate)
	return &tls.Config{RootCAs: roots}
}

// Silence silences, for good, the open connections that carry those kinds of traffic.
func (f *Front) Silence(kinds ...Traffic) {
	for _, c := range f.accepted() {
		if slices.Contains(kinds, Traffic(c.traffic.Load())) {
			c.silent.Store(true)
		}
	}
}

// SilenceNew sets whether connections made from now on are silent from the start.
func (f *Front) SilenceNew(silent bool) { f.silenceNew.Store(silent) }

func (f *Front) accepted() []*frontConn {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.conns)
}

type frontListener struct {
	net.Listener
	front *Front
}

func (l frontListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	c := &frontConn{Conn: conn}
	c.silent.Store(l.front.silenceNew.Load())
	l.front.mu.Lock()
	defer l.front.mu.Unlock()
	l.front.conns = append(l.front.conns, c)
	return c, nil
}

// frontConn is the server's end of a connection.
type frontConn struct {
	net.Conn
	traffic atomic.Int32
	silent  atomic.Bool
}

func (c *frontConn) Read(p []byte) (int, error) {
	for {
		n, err := c.Conn.Read(p)
		if !c.silent.Load() {
			return n, err
		}
		if err != nil {
			return 0, err
		}
	}
}

func (c *frontConn) Write(p []byte) (int, error) {
	if c.silent.Load() {
		return len(p), nil
	}
	return c.Conn.Write(p)
}

func (c *frontConn) Close() error {
	if c.silent.Load() {
		return nil
	}
	return c.Conn.Close()
}
