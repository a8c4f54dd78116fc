package discord

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// opcode says what a gateway payload is.
type opcode int

const (
	opDispatch       opcode = 0
	opHeartbeat      opcode = 1
	opIdentify       opcode = 2
	opResume         opcode = 6
	opReconnect      opcode = 7
	opInvalidSession opcode = 9
	opHello          opcode = 10
	opAck            opcode = 11
)

// received is a payload from the gateway. Only a dispatch has a type and a sequence number.
type received struct {
	Op       opcode          `json:"op"`
	Data     json.RawMessage `json:"d"`
	Sequence int64           `json:"s"`
	Type     string          `json:"t"`
}

// sent is a payload to the gateway.
type sent struct {
	Op   opcode `json:"op"`
	Data any    `json:"d"`
}

// dialSocket opens a WebSocket by the route that transport gives REST calls. Ending
// ctx closes it, with no close frame, so that its session can be resumed.
func dialSocket(ctx context.Context, transport *http.Transport, address string) (_ *websocket.Conn, err error) {
	defer func() {
		// gorilla/websocket panics if a proxy's refusal has a status and no words.
		if p := recover(); p != nil {
			err = fmt.Errorf("the proxy's answer could not be read: %v", p)
		}
	}()
	route := &socketRoute{transport: transport, tls: cmp.Or(transport.Clone().TLSClientConfig, &tls.Config{})}
	route.tls.NextProtos = nil // a WebSocket needs HTTP/1.1
	dialer := websocket.Dialer{
		Proxy:           route.proxy,
		TLSClientConfig: route.tls,
		NetDialContext: func(_ context.Context, network, address string) (net.Conn, error) {
			return route.dial(ctx, network, address)
		},
	}
	address = strings.TrimSuffix(address, "/") + "/?encoding=json&v=" + discordgo.APIVersion
	ws, resp, err := dialer.DialContext(ctx, address, nil) //nolint:bodyclose // the library has read and replaced it
	if errors.Is(err, websocket.ErrBadHandshake) && resp != nil {
		err = fmt.Errorf("the gateway answered HTTP %d", resp.StatusCode)
	}
	return ws, err
}

// socketRoute makes one dial. It adds the two kinds of proxy that net/http knows
// and gorilla/websocket does not: https and socks5h.
type socketRoute struct {
	transport *http.Transport
	tls       *tls.Config
	tlsProxy  string // the host name of an https proxy
}

func (r *socketRoute) proxy(req *http.Request) (*url.URL, error) {
	proxy, err := r.transport.Proxy(req)
	if proxy == nil {
		return nil, err
	}
	known := *proxy
	switch proxy.Scheme {
	case "https":
		r.tlsProxy = proxy.Hostname()
		known.Scheme, known.Host = "http", net.JoinHostPort(proxy.Hostname(), cmp.Or(proxy.Port(), "443"))
	case "socks5h":
		known.Scheme = "socks5"
	}
	return &known, err
}

func (r *socketRoute) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := r.transport.DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { conn.Close() })
	if r.tlsProxy == "" {
		return conn, nil
	}
	config := r.tls.Clone()
	config.ServerName = r.tlsProxy
	return tls.Client(conn, config), nil // the first write shakes hands
}
