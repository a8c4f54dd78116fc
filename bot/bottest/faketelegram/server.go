// Package faketelegram is a Bot API server on loopback, for tests.
//
// A test plays the people: it makes users and chats, has them say things and
// press buttons, and waits for what the bot shows them. The server refuses what
// Telegram refuses. Where the Bot API's specification is at hand, a request that
// departs from it also fails the test.
//
//	tg := faketelegram.New(t, faketelegram.Options{})
//	// Start the bot with tg.URL and faketelegram.Token.
//	aylin, club := tg.User("Aylin", "aylin"), tg.Group("Club")
//	aylin.Say(club, "/challenge")
//	offer := club.WaitText("challenges")
//	toast := aylin.Press(offer, "Accept").Answer()
//
// Everything is safe for concurrent use. A wait that lasts [WaitTimeout] fails the test.
package faketelegram

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"mancalabot/bot/bottest/memnet"
)

// The one bot that the server knows.
const (
	Token   = "4242:fake-token_for-tests"
	BotID   = 4242
	BotName = "mancala_test_bot"
)

// WaitTimeout is how long a wait lasts before it fails the test.
const WaitTimeout = time.Minute

// Options change a [Server]. The zero value is Telegram without rate limits.
type Options struct {
	// Now dates messages, and decides their expiry and the rate limits.
	Now func() time.Time
	// RateLimits answers 429 beyond 30 sends and edits a second overall, 20 a
	// minute in a group, or 5 in any two seconds in one chat.
	RateLimits bool
	// NoPrivacy lets the bot receive every message in groups, as an admin does.
	NoPrivacy bool
	// NoSpec leaves out the check against the specification, for benchmarks.
	NoSpec bool
	// InMemory opens no socket, so that the server can run under testing/synctest.
	// The bot must then be given [Server.Dial].
	InMemory bool
	// Delay, if set, returns how long a request or a reply takes to travel.
	Delay func() time.Duration
	// NoLongPolls answers every poll at once, as some proxies do.
	NoLongPolls bool
	// TestEnvironment makes the bot one of Telegram's test environment, where /test follows the token.
	TestEnvironment bool
	// NoTimeTags, NoButtonStyles and NoCopyButtons refuse newer features, as an older server may.
	NoTimeTags, NoButtonStyles, NoCopyButtons bool
}

// Server is Telegram as one bot sees it.
type Server struct {
	// URL is the scheme and host to give the bot.
	URL string
	// Dial reaches a server that is InMemory. It is nil for any other.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)

	t      testing.TB
	opts   Options
	spec   *spec
	bot    *User
	closed chan struct{}

	mu        sync.Mutex
	changed   signal // a call was made, or updates were confirmed
	serial    int64
	rooms     map[int64]*room
	users     map[int64]*User
	presses   map[string]*Press      // those not yet answered
	queries   map[string]*query      // likewise
	inline    map[string]*Message    // as first sent
	documents map[string]*storedFile // by file id
	menus     map[menuKey][]Command
	profiles  map[string]Profile
	calls     map[string]int
	failures  map[string][]Failure
	writes    window
	usage     Usage
	revoked   bool
	settings  Settings
	// filesIn is set on a server that serves no files, to the folder that getFile names.
	filesIn string
	queue
}

// New starts a server, which stops when the test ends.
func New(t testing.TB, opts Options) *Server {
	t.Helper()
	if opts.Now == nil {
		opts.Now = time.Now
	}
	s := &Server{
		t: t, opts: opts, closed: make(chan struct{}),
		serial:    100_000,
		rooms:     map[int64]*room{},
		users:     map[int64]*User{},
		presses:   map[string]*Press{},
		queries:   map[string]*query{},
		inline:    map[string]*Message{},
		documents: map[string]*storedFile{},
		menus:     map[menuKey][]Command{},
		profiles:  map[string]Profile{},
		calls:     map[string]int{},
		failures:  map[string][]Failure{},
		queue:     queue{nextID: 500_000},
	}
	s.bot = &User{s: s, ID: BotID, Name: "Mancala", Handle: BotName, IsBot: true}
	if !opts.NoSpec {
		var err error
		if s.spec, err = loadSpec(); err != nil {
			t.Fatalf("faketelegram: %v", err)
		}
	}
	server := s.listen()
	s.URL = server.URL
	t.Cleanup(func() {
		close(s.closed)
		server.Close()
	})
	return s
}

func (s *Server) listen() *httptest.Server {
	if !s.opts.InMemory {
		return httptest.NewServer(s.Handler())
	}
	listener := memnet.Listen()
	s.Dial = listener.Dial
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: s.Handler()}}
	server.Start()
	return server
}

// Handler is the server, for a test that gives it another address.
func (s *Server) Handler() http.Handler { return http.HandlerFunc(s.serve) }

// travel waits for as long as the network would take.
func (s *Server) travel() {
	if s.opts.Delay != nil {
		time.Sleep(s.opts.Delay())
	}
}

// object is a JSON object on its way out.
type object = map[string]any

// request is a call's parameters.
type request struct {
	url.Values
	files map[string]File
}

func (r request) integer(name string) int64 {
	n, _ := strconv.ParseInt(r.Get(name), 10, 64) // as on Telegram, a bad id is one not found
	return n
}

// methods run with the server locked. getUpdates, which waits, is apart.
var methods = map[string]func(*Server, request) (any, *Failure){
	"getMe":                 (*Server).getMe,
	"getWebhookInfo":        (*Server).getWebhookInfo,
	"sendMessage":           (*Server).sendMessage,
	"sendDocument":          (*Server).sendDocument,
	"sendPhoto":             (*Server).sendPhoto,
	"sendAnimation":         (*Server).sendAnimation,
	"editMessageMedia":      (*Server).editMessageMedia,
	"editMessageCaption":    (*Server).editMessageCaption,
	"answerInlineQuery":     (*Server).answerInlineQuery,
	"getChatMember":         (*Server).getChatMember,
	"editMessageText":       (*Server).editMessageText,
	"deleteMessage":         (*Server).deleteMessage,
	"answerCallbackQuery":   (*Server).answerCallbackQuery,
	"setMyCommands":         (*Server).setMyCommands,
	"deleteMyCommands":      (*Server).deleteMyCommands,
	"setMyDescription":      (*Server).setMyDescription,
	"setMyShortDescription": (*Server).setMyShortDescription,
	"getFile":               (*Server).getFile,
	"getChat":               (*Server).getChat,
	"getChatAdministrators": (*Server).getChatAdministrators,
	"sendChatAction":        (*Server).sendChatAction,
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if address, ok := strings.CutPrefix(r.URL.Path, "/file/bot"); ok {
		s.serveFile(w, r, address)
		return
	}
	token, method := path.Split(strings.TrimPrefix(r.URL.Path, "/bot"))
	token = strings.TrimSuffix(token, "/")
	req, err := parseRequest(r)
	if err != nil { // such as from a bot that was killed while writing
		badRequest("unreadable request").write(w)
		return
	}
	if s.spec != nil {
		for _, violation := range s.spec.check(method, req) {
			s.t.Errorf("faketelegram: %s breaks the Bot API specification: %s", method, violation)
		}
	}
	s.travel()
	injected, failure := s.admit(token, method)
	var result any
	switch run := methods[method]; {
	case failure != nil:
	case method == "getUpdates":
		result, failure = s.getUpdates(r.Context(), req)
	case run == nil:
		failure = &Failure{Code: 404, Description: "Not Found"}
	default:
		s.mu.Lock()
		result, failure = run(s, req)
		s.changed.fire()
		s.mu.Unlock()
	}
	s.travel()
	if !s.fail(w, r, injected, failure) {
		writeJSON(w, http.StatusOK, object{"ok": true, "result": result})
	}
}

// fail ends a call that goes wrong, and reports whether this one does.
func (s *Server) fail(w http.ResponseWriter, r *http.Request, injected Failure, failure *Failure) bool {
	switch {
	case injected.lose:
		panic(http.ErrAbortHandler)
	case injected.hang:
		select {
		case <-r.Context().Done():
		case <-injected.release:
			injected.write(w)
		case <-s.closed:
		}
	case failure != nil:
		failure.write(w)
	default:
		return false
	}
	return true
}

// admit counts a call, and returns the failure injected for it, if any, and the
// one that keeps it from running.
func (s *Server) admit(token, method string) (injected Failure, refused *Failure) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls[method]++
	s.changed.fire()
	if s.down {
		return Failure{}, new(BadGateway())
	}
	if token, test := strings.CutSuffix(token, "/test"); token != Token || test != s.opts.TestEnvironment || s.revoked {
		return Failure{}, &unauthorized
	}
	if len(s.failures[method]) == 0 {
		return Failure{}, nil
	}
	injected, s.failures[method] = s.failures[method][0], s.failures[method][1:]
	if injected.lose {
		return injected, nil
	}
	return injected, &injected
}

func parseRequest(r *http.Request) (request, error) {
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		err := r.ParseForm()
		return request{Values: r.Form}, err
	}
	if err := r.ParseMultipartForm(50 << 20); err != nil {
		return request{}, err
	}
	req := request{Values: r.Form, files: map[string]File{}}
	for field, headers := range r.MultipartForm.File {
		f, err := headers[0].Open()
		if err != nil {
			return request{}, err
		}
		data, err := io.ReadAll(f)
		f.Close()
		if err != nil {
			return request{}, err
		}
		req.files[field] = File{Name: headers[0].Filename, Data: data}
	}
	return req, nil
}

func writeJSON(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the bot may have hung up
}

func (s *Server) newID() int64 {
	s.serial++
	return s.serial
}
