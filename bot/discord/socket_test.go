package discord

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

// tunnelTo is a proxy that reaches one host alone, and counts its tunnels.
func tunnelTo(host string, tunnels *atomic.Int32) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		if req.Method != http.MethodConnect || req.Host != host || req.Header.Get("Proxy-Authorization") == "" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		far, err := (&net.Dialer{}).DialContext(req.Context(), "tcp", host)
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		defer far.Close()
		near, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		defer near.Close()
		tunnels.Add(1)
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() {
			_, _ = io.Copy(far, near)
			far.Close()
		}()
		_, _ = io.Copy(near, far)
	}
}

func TestGatewayUsesTheProxyOfREST(t *testing.T) {
	for scheme, serve := range map[string]func(http.Handler) *httptest.Server{"http": httptest.NewServer, "https": httptest.NewTLSServer} {
		t.Run(scheme, func(t *testing.T) {
			r := newRig(t)
			var tunnels atomic.Int32
			proxy := serve(tunnelTo(strings.TrimPrefix(r.URL, "http://"), &tunnels))
			t.Cleanup(proxy.Close)
			transport := r.adapter.rest.route
			transport.Proxy = func(req *http.Request) (proxyURL *url.URL, _ error) {
				if !strings.HasPrefix(req.URL.Path, "/api/") { // plain HTTP calls would not be tunnelled
					proxyURL = &url.URL{Scheme: scheme, Host: proxy.Listener.Addr().String(), User: url.UserPassword("bot", "secret")}
				}
				return proxyURL, nil
			}
			if certificate := proxy.Certificate(); certificate != nil {
				transport.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool()}
				transport.TLSClientConfig.RootCAs.AddCert(certificate)
			}
			r.start(echo)
			r.Drop()
			r.answers(r.general)
			equal(t, tunnels.Load(), 2)
		})
	}
}

func TestProxyRefusalWithoutWords(t *testing.T) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			_, _ = io.WriteString(conn, "HTTP/1.1 407\r\n\r\n")
			conn.Close()
		}
	}))
	defer proxy.Close()
	host := proxy.Listener.Addr().String()
	transport := &http.Transport{Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: host}), DialContext: new(net.Dialer).DialContext}
	_, err := dialSocket(t.Context(), transport, "ws://"+host)
	if err == nil || !strings.Contains(err.Error(), "proxy") {
		t.Errorf("got %v, want an error that names the proxy", err)
	}
}
