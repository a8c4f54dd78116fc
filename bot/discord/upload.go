package discord

import (
	"context"
	"fmt"
	"io"
	"net/http"

	"mancalabot/bot/chat"
)

// sentFile is an attachment that somebody gave to a command.
type sentFile struct {
	Size int64
	URL  string
}

// upload returns the file that the command was given, or nil.
func (r *reply) upload() *chat.Upload {
	for _, o := range r.command.Options {
		if id := r.in.option(o.Name).text(); o.Kind == chat.Attachment && id != "" {
			f := r.in.Data.Resolved.Attachments[id]
			return &chat.Upload{Size: f.Size, Open: func(ctx context.Context) (io.ReadCloser, error) { return r.rest.download(ctx, f.URL) }}
		}
	}
	return nil
}

// download opens an attachment. Its address is signed and is not the API's, so the token is not sent.
func (c *client) download(ctx context.Context, address string) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, withoutURL(err)
	}
	resp, err := c.transport.RoundTrip(req) // which follows no redirect
	if err != nil {
		return nil, withoutURL(err)
	}
	if resp.StatusCode != http.StatusOK {
		resp.Body.Close()
		return nil, fmt.Errorf("fetching an attachment: HTTP %d", resp.StatusCode)
	}
	return resp.Body, nil
}
