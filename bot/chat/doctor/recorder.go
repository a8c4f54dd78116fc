package doctor

import (
	"bytes"
	"io"
	"net/http"
)

const maxRefusalBytes = 1 << 20

// Recorder is a transport that keeps each reply with a status of 4xx. It goes below an
// adapter, which hides the refusals that it can work around.
type Recorder struct {
	Next    http.RoundTripper
	refused []Refusal
}

// Refusal is a request, and the reply that refused it.
type Refusal struct {
	Request *http.Request
	Status  int
	Header  http.Header
	Body    []byte
}

// Take returns the refusals since the last call.
func (r *Recorder) Take() (refused []Refusal) {
	refused, r.refused = r.refused, nil
	return refused
}

// RoundTrip implements [http.RoundTripper].
func (r *Recorder) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := r.Next.RoundTrip(req)
	if err != nil || resp.StatusCode/100 != 4 {
		return resp, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxRefusalBytes))
	if err != nil {
		return nil, err
	}
	r.refused = append(r.refused, Refusal{req, resp.StatusCode, resp.Header, body})
	reread := *resp
	reread.Body = io.NopCloser(bytes.NewReader(body))
	return &reread, nil
}
