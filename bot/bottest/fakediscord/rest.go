package fakediscord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Route is a method and path as Discord's OpenAPI description writes them.
type Route string

// The routes that the server has.
const (
	GetGateway      Route = "GET /gateway"
	GetGatewayBot   Route = "GET /gateway/bot"
	PutCommands     Route = "PUT /applications/{application_id}/commands"
	GetCommands     Route = "GET /applications/{application_id}/commands"
	GetApplication  Route = "GET /applications/@me"
	EditApplication Route = "PATCH /applications/@me"
	GetGuild        Route = "GET /guilds/{guild_id}"
	CreateDM        Route = "POST /users/@me/channels"
	CreateMessage   Route = "POST /channels/{channel_id}/messages"
	EditMessage     Route = "PATCH /channels/{channel_id}/messages/{message_id}"
	DeleteMessage   Route = "DELETE /channels/{channel_id}/messages/{message_id}"
	CreateThread    Route = "POST /channels/{channel_id}/threads"
	AddToThread     Route = "PUT /channels/{channel_id}/thread-members/{user_id}"
	Callback        Route = "POST /interactions/{interaction_id}/{interaction_token}/callback"
	FollowUp        Route = "POST /webhooks/{webhook_id}/{webhook_token}"
	GetOriginal     Route = "GET /webhooks/{webhook_id}/{webhook_token}/messages/@original"
	EditOriginal    Route = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original"
	DeleteOriginal  Route = "DELETE /webhooks/{webhook_id}/{webhook_token}/messages/@original"
	EditFollowUp    Route = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	DeleteFollowUp  Route = "DELETE /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
)

// An endpoint runs under the server's lock. With neither result it answers 204.
type endpoint struct {
	serve    func(*Server, *call) (any, *refusal)
	needsBot bool
}

var endpoints = map[Route]endpoint{
	GetGateway:      {(*Server).getGateway, false},
	GetGatewayBot:   {(*Server).getGatewayBot, true},
	PutCommands:     {(*Server).putCommands, true},
	GetCommands:     {(*Server).getCommands, true},
	GetApplication:  {(*Server).getApplication, true},
	EditApplication: {(*Server).editApplication, true},
	GetGuild:        {(*Server).getGuild, true},
	CreateDM:        {(*Server).createDM, true},
	CreateMessage:   {(*Server).createMessage, true},
	EditMessage:     {(*Server).editMessage, true},
	DeleteMessage:   {(*Server).deleteMessage, true},
	CreateThread:    {(*Server).createThread, true},
	AddToThread:     {(*Server).addToThread, true},
	Callback:        {(*Server).callback, false},
	FollowUp:        {(*Server).followUp, false},
	GetOriginal:     {(*Server).getOriginal, false},
	EditOriginal:    {(*Server).editOriginal, false},
	DeleteOriginal:  {(*Server).deleteOriginal, false},
	EditFollowUp:    {(*Server).editFollowUp, false},
	DeleteFollowUp:  {(*Server).deleteFollowUp, false},
}

// call is a request with its body taken apart.
type call struct {
	*http.Request
	json  []byte
	files []File
}

type refusal struct {
	status, code int
	message      string
}

const codeEmpty, codeInvalid = 50006, 50035

func invalid(format string, args ...any) *refusal {
	return &refusal{http.StatusBadRequest, codeInvalid, "Invalid Form Body: " + fmt.Sprintf(format, args...)}
}

// Handler is the server, for a test that gives it another address.
func (s *Server) Handler() http.Handler {
	mux := http.NewServeMux()
	for route := range endpoints {
		for _, version := range []string{" /api/v9", " /api/v10"} {
			mux.HandleFunc(strings.Replace(string(route), " ", version, 1), func(w http.ResponseWriter, r *http.Request) { s.serve(route, w, r) })
		}
	}
	mux.HandleFunc("GET "+identifyPath+"/", s.serveSocket)
	mux.HandleFunc("GET "+resumePath+"/", s.serveSocket)
	mux.HandleFunc("GET "+downloadPath+"{id}/{name}", s.serveUpload)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.t.Errorf("fakediscord: no route %s %s", r.Method, r.URL.Path)
		http.Error(w, `{"message":"404: Not Found","code":0}`, http.StatusNotFound)
	})
	return mux
}

func (s *Server) serve(route Route, w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the bot died while sending
	}
	c, refused := parse(r, body)
	if refused == nil {
		refused = s.spec.check(route, c)
	}

	inMemory := s.Dial != nil
	if len(c.files) > 0 && inMemory {
		time.Sleep(read(s, func() time.Duration { return s.uploadTime }))
	}
	time.Sleep(s.latency / 2)
	defer time.Sleep(s.latency / 2) // a reply this small leaves only when the handler returns
	defer s.lock()()
	if len(c.files) > 0 && !inMemory {
		s.ahead += s.uploadTime
	}
	key := bucketOf(route, r)
	record := Call{Request: Request{Route: route, Status: http.StatusOK}, At: s.time(), Channel: key.major}
	if i := s.interactions[key.major]; i != nil {
		record.Channel = i.channel.ID
	}
	failure := s.failureFor(key, &record, w.Header())
	var result any
	switch e := endpoints[route]; {
	case refused != nil:
	case failure.Status != 0:
		refused = &refusal{failure.Status, failure.Code, http.StatusText(failure.Status)}
	case e.needsBot && r.Header.Get("Authorization") != "Bot "+Token:
		refused = &refusal{http.StatusUnauthorized, 0, "401: Unauthorized"}
	default:
		result, refused = e.serve(s, c)
	}

	w.Header().Set("Date", s.time().UTC().Format(http.TimeFormat))
	maps.Copy(w.Header(), failure.Header)
	switch {
	case refused != nil:
		record.Status, record.Code = refused.status, refused.code
		result = refused.reply(w.Header(), failure)
		if failure.Status == 0 && (refused.code == codeEmpty || refused.code == codeInvalid) {
			s.t.Errorf("fakediscord: %s: %s", route, refused.message)
		}
	case route == CreateThread:
		record.Status = http.StatusCreated
	case result == nil:
		record.Status = http.StatusNoContent
	}
	s.calls = append(s.calls, record)
	if failure.LoseReply {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(record.Status)
	if failure.Body != "" {
		_, _ = io.WriteString(w, failure.Body)
	} else if result != nil {
		_ = json.NewEncoder(w).Encode(result)
	}
}

func (r *refusal) reply(h http.Header, f Failure) object {
	body := object{"code": r.code, "message": r.message}
	if r.status == http.StatusTooManyRequests {
		body["retry_after"], body["global"] = inSeconds(f.RetryAfter), f.Global
		switch {
		case f.Global:
			h.Set("X-RateLimit-Global", "true")
			h.Set("X-RateLimit-Scope", "global")
		case f.Shared:
			h.Set("X-RateLimit-Scope", "shared")
		default:
			h.Set("X-RateLimit-Scope", "user")
		}
		h.Set("Retry-After", strconv.Itoa(int((f.RetryAfter+time.Second-1)/time.Second)))
	}
	return body
}

func parse(r *http.Request, body []byte) (*call, *refusal) {
	c := &call{Request: r}
	switch kind, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); {
	case len(body) == 0:
	case kind == "application/json":
		c.json = body
	case kind == "multipart/form-data":
		parts := multipart.NewReader(bytes.NewReader(body), params["boundary"])
		for part, err := parts.NextPart(); err != io.EOF; part, err = parts.NextPart() { //nolint:errorlint // a wrapped EOF is a cut body
			if err != nil {
				return c, invalid("%v", err)
			}
			data, _ := io.ReadAll(part) // a cut part fails the next NextPart
			if part.FormName() == "payload_json" {
				c.json = data
			} else {
				id := strings.TrimSuffix(strings.TrimPrefix(part.FormName(), "files["), "]")
				c.files = append(c.files, File{Name: cmp.Or(part.FileName(), "unknown"), Type: part.Header.Get("Content-Type"), Data: data, id: id})
			}
		}
	default:
		return c, invalid("content type %q", kind)
	}
	return c, nil
}

func (c *call) decode(into any) *refusal {
	if err := json.Unmarshal(c.json, into); err != nil {
		return invalid("%v", err)
	}
	return nil
}
