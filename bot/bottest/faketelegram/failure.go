package faketelegram

import (
	"fmt"
	"net/http"
)

// Failure is a call that goes wrong. Written as a literal, it is a Bot API error.
type Failure struct {
	Code        int
	Description string
	// RetryAfter is in seconds.
	RetryAfter int
	MigrateTo  int64

	notJSON, lose, hang bool
	release             <-chan struct{}
}

var unauthorized = Failure{Code: 401, Description: "Unauthorized"}

// TooManyRequests is a 429.
func TooManyRequests(seconds int) Failure {
	return Failure{Code: 429, Description: fmt.Sprintf("Too Many Requests: retry after %d", seconds), RetryAfter: seconds}
}

// ServerError is a 500 in the Bot API's own form.
func ServerError() Failure { return Failure{Code: 500, Description: "Internal Server Error"} }

// BadGateway is a 502 with a page of HTML.
func BadGateway() Failure { return Failure{Code: 502, notJSON: true} }

// LostReply lets the call take effect, and then drops the connection.
func LostReply() Failure { return Failure{lose: true} }

// Hang neither acts nor answers until release, which may be nil, is closed. The
// call then ends as a [BadGateway].
func Hang(release <-chan struct{}) Failure {
	return Failure{Code: 502, notJSON: true, hang: true, release: release}
}

// Fail makes the next calls of a method fail, one for each failure. Lasting
// trouble belongs to a chat: see [Chat.Kick], [Chat.Mute] and [Chat.CloseTopic].
func (s *Server) Fail(method string, failures ...Failure) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures[method] = append(s.failures[method], failures...)
}

// SetDown has every call, and the waiting poll, answered by a [BadGateway], or ends that. Updates still arrive, and wait.
func (s *Server) SetDown(down bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.down = down
	s.arrived.fire()
}

// Revoke makes the token worthless from now on.
func (s *Server) Revoke() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.revoked = true
	s.arrived.fire()
}

func badRequest(why string) *Failure { return &Failure{Code: 400, Description: "Bad Request: " + why} }

func forbidden(why string) *Failure { return &Failure{Code: 403, Description: "Forbidden: " + why} }

func (f *Failure) write(w http.ResponseWriter) {
	if f.notJSON {
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(f.Code)
		fmt.Fprintf(w, "<html><body><h1>%d %s</h1></body></html>\n", f.Code, http.StatusText(f.Code))
		return
	}
	body := object{"ok": false, "error_code": f.Code, "description": f.Description}
	switch {
	case f.RetryAfter != 0:
		body["parameters"] = object{"retry_after": f.RetryAfter}
	case f.MigrateTo != 0:
		body["parameters"] = object{"migrate_to_chat_id": f.MigrateTo}
	}
	writeJSON(w, f.Code, body)
}
