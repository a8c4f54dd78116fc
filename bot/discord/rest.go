package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat"
)

const (
	callTimeout = 15 * time.Second
	// pingAfter is how long a connection may be quiet before it is pinged, and then before it is closed.
	pingAfter = 10 * time.Second
)

// client makes single REST calls.
type client struct {
	token        string
	scheme, host string
	invalid      error // what is wrong with the token
	transport    http.RoundTripper
	route        *http.Transport // what transport is built on, for the gateway
	pacer        *pacer          // nil without pacing
	clock        *clock
	// troubled has a value if a call has been slow, unanswered or a server error since it was last read.
	troubled chan struct{}
	// revoked ends at the first 401, since repeating one gets the address banned.
	revoked context.Context
	revoke  context.CancelFunc
}

func newClient(config Config) *client {
	transport := &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         new(net.Dialer).DialContext,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: 64,
		IdleConnTimeout:     90 * time.Second,
		TLSHandshakeTimeout: callTimeout,
		// Pings find a dead connection, which every call would otherwise go on sharing.
		HTTP2: &http.HTTP2Config{SendPingTimeout: pingAfter, PingTimeout: pingAfter},
	}
	token := strings.TrimPrefix(strings.TrimSpace(config.Token), "Bot ")
	c := &client{token: token, transport: transport, route: transport, troubled: make(chan struct{}, 1)}
	c.clock = &clock{now: config.Now}
	if config.Now == nil {
		c.clock.now = time.Now
	}
	if config.Dial != nil {
		transport.DialContext, transport.Proxy = config.Dial, http.ProxyURL(nil) // no proxy
	}
	c.revoked, c.revoke = context.WithCancel(context.Background())
	if config.Pace {
		c.pacer = &pacer{buckets: newCache[bucketID, *bucket]()}
	}
	c.scheme, c.host, _ = strings.Cut(strings.TrimSuffix(cmp.Or(config.API, discordgo.EndpointDiscord), "/"), "://")
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		c.invalid = errors.New("the Discord token is empty or holds stray characters: copy it again into DISCORD_TOKEN")
	}
	return c
}

// request is one call.
type request struct {
	method, path string
	body         any
	files        []attachment
	// bucket names the call's rate limit. Interaction routes have none: they
	// are not paced, and the token in the path authorises them.
	bucket bucketID
}

// newDiscordgo returns a Session that neither retries nor logs. Each call takes a
// new one, because a Session sleeps on its rate-limit buckets and never frees them.
func (c *client) newDiscordgo() (*discordgo.Session, *roundTripper) {
	s, _ := discordgo.New("Bot " + c.token) // it has no failing path
	x := &roundTripper{client: c}
	s.Client = &http.Client{
		Transport:     x,
		Timeout:       callTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	s.ShouldRetryOnRateLimit = false
	s.MaxRestRetries = 0
	s.LogLevel = discordgo.LogError - 1
	return s, x
}

// do makes the call once and decodes a reply, if there is one, into out. Any
// error is a *chat.SendError.
func (c *client) do(ctx context.Context, r request, out any) error {
	if c.invalid != nil {
		return &chat.SendError{Err: c.invalid}
	}
	if c.revoked.Err() != nil && r.bucket != "" {
		return &chat.SendError{Err: errToken}
	}
	contentType, body, err := r.encode()
	if err != nil {
		return &chat.SendError{Fault: chat.Rejected, Err: err}
	}
	var counted *bucket
	if c.pacer != nil && r.bucket != "" {
		var wait time.Duration
		if counted, wait = c.pacer.admit(ctx, r.bucket); wait > 0 {
			return &chat.SendError{Fault: chat.Throttled, RetryAfter: wait}
		}
	}
	s, x := c.newDiscordgo()
	slow := time.AfterFunc(answerWithin, c.noteTrouble)
	reply, err := s.RequestWithLockedBucket(r.method, discordgo.EndpointAPI+r.path, contentType, body,
		s.Ratelimiter.LockBucket(string(r.bucket)), 0, discordgo.WithContext(ctx))
	slow.Stop()
	if x.header == nil && ctx.Err() == nil || x.refusal.serverError() {
		c.noteTrouble()
	}
	if counted != nil {
		c.pacer.observe(counted, x.header, x.refusal)
	}
	switch {
	case x.refusal != nil && x.refusal.status == http.StatusUnauthorized && r.bucket != "":
		// Transient, so that the message is still due once the token is replaced.
		c.revoke()
		return &chat.SendError{Err: errToken}
	case x.refusal != nil:
		return x.refusal.sendError(r.method)
	case err != nil:
		return &chat.SendError{Err: withoutURL(err)}
	case out != nil && len(reply) > 0 && json.Unmarshal(reply, out) != nil,
		len(reply) > 0 && !json.Valid(reply):
		return &chat.SendError{Err: errors.New("the reply is not Discord's JSON")}
	}
	return nil
}

func (r request) encode() (contentType string, body []byte, err error) {
	switch {
	case len(r.files) > 0:
		files := make([]*discordgo.File, len(r.files))
		for i, f := range r.files {
			files[i] = &discordgo.File{Name: f.Filename, ContentType: http.DetectContentType(f.data), Reader: bytes.NewReader(f.data)}
		}
		return discordgo.MultipartBodyWithJSON(r.body, files)
	case r.body != nil:
		body, err = json.Marshal(r.body)
	}
	return "application/json", body, err
}

// withoutURL drops the address, which may hold an interaction's token.
func withoutURL(err error) error {
	if u, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("calling Discord: %w", u.Err)
	}
	return err
}

// roundTripper points a Session at the configured server, and keeps what discordgo
// drops from the reply: its headers, and the code of a 429.
type roundTripper struct {
	client  *client
	header  http.Header
	refusal *refusal
}

func (x *roundTripper) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Scheme, req.URL.Host, req.Host = x.client.scheme, x.client.host, ""
	sent := x.client.clock.now()
	resp, err := x.client.transport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	x.header = resp.Header
	if resp.StatusCode < http.StatusMultipleChoices {
		x.client.clock.observe(sent, resp.Header)
		return resp, nil
	}
	defer resp.Body.Close()
	x.refusal = readRefusal(resp)
	return nil, x.refusal
}
