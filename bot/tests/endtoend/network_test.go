//go:build unix

package endtoend

import (
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
)

// network lies between the bot and the fakes. It counts time in moments: a call
// has one before the platform acts on it, and one before the bot hears the reply.
type network struct {
	// changed has a value if a moment has passed since it was last read.
	changed chan struct{}

	mu          sync.Mutex
	momentsLeft int
	toKill      *process
}

// link is the way to one platform.
type link struct {
	url string
	// down hangs up on every call, and dropped counts those.
	down    atomic.Bool
	dropped atomic.Int64
}

var errHungUp = errors.New("hung up")

func (n *network) link(t *testing.T, to string) *link {
	target, err := url.Parse(to)
	check(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	proxy.ModifyResponse = func(*http.Response) error { return n.moment() }

	l := &link{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		down := l.down.Load()
		if down {
			l.dropped.Add(1)
		}
		if n.moment() != nil || down {
			panic(http.ErrAbortHandler)
		}
		// Otherwise the reply's first bytes close the request's body. If the proxy has yet
		// to read that to its end, it fails the call and cuts the reply.
		if err := http.NewResponseController(w).EnableFullDuplex(); err != nil {
			t.Error(err)
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	l.url = server.URL
	return l
}

// killAfter has p killed when so many moments have passed.
func (n *network) killAfter(moments int, p *process) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.momentsLeft, n.toKill = moments, p
}

// startAndKillAfter is killAfter for a new process. No moment passes uncounted while it starts.
func (n *network) startAndKillAfter(moments int, start func() *process) *process {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.momentsLeft, n.toKill = moments, start()
	return n.toKill
}

// moment fails if it was the bot's last.
func (n *network) moment() (err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.momentsLeft--; n.momentsLeft == 0 {
		n.toKill.kill()
		err = errHungUp
	}
	notify(n.changed)
	return err
}
