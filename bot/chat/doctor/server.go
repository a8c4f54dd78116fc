package doctor

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
)

const maxRefusalBytes = 1 << 20

// Server is a platform's API, as a transport that keeps each reply with a status of 4xx.
// It goes below an adapter, which hides the refusals that it can work around.
type Server struct {
	Platform, Address string
	Transport         http.RoundTripper

	refused []*http.Response
}

// TakeRefused returns the replies kept since the last call. Their bodies need no closing.
func (s *Server) TakeRefused() (refused []*http.Response) {
	refused, s.refused = s.refused, nil
	return refused
}

// RoundTrip implements [http.RoundTripper].
func (s *Server) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := s.Transport.RoundTrip(req)
	if err != nil || resp.StatusCode/100 != 4 {
		return resp, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxRefusalBytes))
	if err != nil {
		return nil, err
	}
	kept := *resp
	kept.Body, resp.Body = io.NopCloser(bytes.NewReader(body)), io.NopCloser(bytes.NewReader(body))
	s.refused = append(s.refused, &kept)
	return resp, nil
}

// Unanswered is for a check to which the server gave no proper answer.
func (s *Server) Unanswered(err error) Finding {
	return Fail(fmt.Sprintf("not checked (%v)", err), s.Remedy())
}

// Remedy says what to do when the server does not answer.
func (s *Server) Remedy() string {
	return "Check that " + s.Address + " is a " + s.Platform + " server that this machine can reach, and try again"
}
