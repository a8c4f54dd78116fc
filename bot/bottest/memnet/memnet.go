// Package memnet connects a client to a server without a socket, for tests on a
// simulated clock. Under testing/synctest a goroutine that waits on a socket stops
// the clock, and one that waits on these connections does not.
// A [Front] adds TLS and HTTP/2, to these connections or to those on loopback.
package memnet

import (
	"context"
	"net"
	"sync"
)

// Listener is a [net.Listener] that only its own [Listener.Dial] can reach. Its
// connections are those of [net.Pipe]: a write waits until it has been read.
type Listener struct {
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

// Listen returns a new listener. Under synctest, call it inside the bubble.
func Listen() *Listener {
	return &Listener{conns: make(chan net.Conn), closed: make(chan struct{})}
}

// Dial connects to l, whatever the network and address. It fits net/http's Transport.DialContext.
func (l *Listener) Dial(ctx context.Context, _, _ string) (net.Conn, error) {
	client, server := net.Pipe()
	select {
	case l.conns <- server:
		return client, nil
	case <-l.closed:
		return nil, net.ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Accept waits for the next Dial.
func (l *Listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

// Close refuses new connections, and leaves the others open.
func (l *Listener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

// Addr returns a loopback address with port 0, so that a client that was not
// given Dial reaches nobody.
func (l *Listener) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)} }
