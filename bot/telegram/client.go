package telegram

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"
)

const (
	callTimeout = 20 * time.Second
	maxReply    = 32 << 20
	idleConns   = 256
)

// client makes Bot API calls through tgbotapi. It adds what the library lacks:
// contexts, time-outs, and errors that have their code and do not contain the token.
type client struct {
	base string
	bot  tgbotapi.BotAPI
	http *http.Client
}

func newClient(cfg Config) *client {
	c := &client{
		base: strings.TrimRight(cmp.Or(cfg.API, defaultAPI), "/"),
		// The library's constructors would call the network.
		bot: tgbotapi.BotAPI{Token: strings.TrimSpace(cfg.Token)},
		http: &http.Client{
			Transport: &http.Transport{
				Proxy:               http.ProxyFromEnvironment,
				DialContext:         cfg.Dial,
				ForceAttemptHTTP2:   true,
				MaxIdleConnsPerHost: idleConns,
				IdleConnTimeout:     time.Minute,
				TLSHandshakeTimeout: callTimeout,
				// Pings find a dead connection, which every call would otherwise go on sharing.
				HTTP2: &http.HTTP2Config{SendPingTimeout: callTimeout},
			},
			// The token is in the path, and must not follow a redirect.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
	c.bot.SetAPIEndpoint(strings.ReplaceAll(c.base, "%", "%%") + "/bot%s/%s")
	return c
}

// call makes one request, and decodes its result into result unless that is nil.
func (c *client) call(ctx context.Context, method string, params tgbotapi.Params, result any) error {
	timeout := callTimeout
	if method == "getUpdates" {
		timeout += pollTimeout
	}
	resp, err := c.withTimeout(ctx, timeout).MakeRequest(method, params)
	return c.decodeResponse(method, resp, err, result)
}

// upload is call with a file.
func (c *client) upload(ctx context.Context, method string, params tgbotapi.Params, f *attachment, result any) error {
	files := []tgbotapi.RequestFile{{Name: f.field, Data: tgbotapi.FileBytes{Name: f.Name, Bytes: f.Data}}}
	resp, err := c.withTimeout(ctx, callTimeout).UploadFiles(method, params, files)
	return c.decodeResponse(method, resp, err, result)
}

func (c *client) withTimeout(ctx context.Context, timeout time.Duration) *tgbotapi.BotAPI {
	bot := c.bot
	bot.Client = doer(func(req *http.Request) (*http.Response, error) {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		resp, err := c.http.Do(req.WithContext(ctx))
		if err != nil {
			return nil, err
		}
		defer resp.Body.Close()
		// Only a body that was read to its end leaves the connection reusable.
		body, err := io.ReadAll(io.LimitReader(resp.Body, maxReply))
		if err != nil {
			return nil, err
		}
		if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
			return nil, fmt.Errorf("HTTP %d with a reply that is not JSON", resp.StatusCode)
		}
		return &http.Response{StatusCode: resp.StatusCode, Body: io.NopCloser(bytes.NewReader(body))}, nil
	})
	return &bot
}

type doer func(*http.Request) (*http.Response, error)

func (d doer) Do(req *http.Request) (*http.Response, error) { return d(req) }

func (c *client) decodeResponse(method string, resp *tgbotapi.APIResponse, err error, result any) error {
	if refusal, ok := errors.AsType[*tgbotapi.Error](err); ok {
		refusal.Code = resp.ErrorCode // uploads leave it out
		refusal.Message = c.redactToken(refusal.Message)
		// A complaint about markup goes on to quote the text.
		if before, _, found := strings.Cut(refusal.Message, "parse entities"); found {
			refusal.Message = before + "parse entities"
		}
		return fmt.Errorf("%s: %d %w", method, refusal.Code, refusal)
	}
	if err == nil && result != nil {
		err = json.Unmarshal(resp.Result, result)
	}
	if err == nil {
		return nil
	}
	return c.withoutToken(method, err)
}

// withoutToken returns the error of a call as it may be logged.
func (c *client) withoutToken(method string, err error) error {
	if transport, ok := errors.AsType[*url.Error](err); ok {
		err = transport.Err // the URL holds the token
	}
	if clean := c.redactToken(err.Error()); clean != err.Error() {
		err = errors.New(clean)
	}
	return fmt.Errorf("%s: %w", method, err)
}

func (c *client) redactToken(s string) string {
	return strings.ReplaceAll(s, strings.TrimSuffix(c.bot.Token, testSuffix), "[token]")
}

// encode returns a nested parameter as the Bot API wants it in a form.
func encode(v any) string {
	b, err := json.Marshal(v)
	if err != nil {
		panic(err) // only this package's own plain structs get here
	}
	return string(b)
}
