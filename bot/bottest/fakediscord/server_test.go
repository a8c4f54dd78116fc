package fakediscord

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// errorCounter counts the errors that would fail a test.
type errorCounter struct {
	testing.TB
	count atomic.Int32
}

func (w *errorCounter) Errorf(string, ...any) { w.count.Add(1) }

type client struct {
	*Server
	t *testing.T
	w *errorCounter
}

// newClient leaves the OpenAPI description out, so that the server's own rules are tested.
func newClient(t *testing.T) client {
	w := &errorCounter{TB: t}
	p := client{New(w), t, w}
	p.spec = nil
	p.expect(0, "PUT", commandsPath, `[{"name":"go","description":"d"}]`)
	return p
}

const commandsPath = "/applications/" + AppID + "/commands"

// expect makes a call, and checks the JSON code of the reply.
func (p client) expect(code int, method, path, body string) {
	p.t.Helper()
	req, _ := http.NewRequestWithContext(p.t.Context(), method, p.URL+"/api/v9"+path, strings.NewReader(body))
	req.Header = http.Header{"Authorization": {"Bot " + Token}, "Content-Type": {"application/json"}}
	before := p.w.count.Load()
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		p.t.Fatal(err)
	}
	defer resp.Body.Close()
	var reply struct{ Code int }
	_ = json.NewDecoder(resp.Body).Decode(&reply)
	failedTest := p.w.count.Load() > before
	if reply.Code != code || (resp.StatusCode < 300) != (code == 0) || failedTest != (code == codeInvalid || code == codeEmpty) {
		p.t.Errorf("%s %s %.80s: HTTP %d, code %d, complained %v; want code %d", method, path, body, resp.StatusCode, reply.Code, failedTest, code)
	}
}

func rows(n, width int, id func(int) int) string {
	var all []string
	for r := range n {
		var row []string
		for b := range width {
			row = append(row, fmt.Sprintf(`{"type":2,"style":2,"label":"x","custom_id":"%d"}`, id(r*width+b)))
		}
		all = append(all, `{"type":1,"components":[`+strings.Join(row, ",")+`]}`)
	}
	return `{"components":[` + strings.Join(all, ",") + `]}`
}

func TestMessageLimits(t *testing.T) {
	p := newClient(t)
	path, own := "/channels/"+p.Channel().ID+"/messages", func(i int) int { return i }
	for body, code := range map[string]int{
		`{"content":"` + strings.Repeat("é", 2000) + `"}`:           0,
		`{"content":"` + strings.Repeat("é", 2001) + `"}`:           codeInvalid,
		`{"content":"a","nonce":"` + strings.Repeat("n", 26) + `"}`: codeInvalid,
		`{"content":"a","attachments":[{"id":"0"}]}`:                codeInvalid,
		`{"content":" "}`:                      codeEmpty,
		rows(5, 5, own):                        0,
		rows(6, 1, own):                        codeInvalid,
		rows(1, 6, own):                        codeInvalid,
		rows(2, 1, func(int) int { return 1 }): codeInvalid,
	} {
		p.expect(code, "POST", path, body)
	}
}

func TestRegistrationRules(t *testing.T) {
	p := newClient(t)
	for _, body := range []string{
		`[{"name":"Go","description":"d"}]`,
		`[{"name":"go","description":""}]`,
		`[{"name":"go","description":"d","contexts":[2],"integration_types":[0]}]`,
		`[{"name":"go","description":"d"},{"name":"go","description":"d"}]`,
		`[{"name":"go","description":"d","description_localizations":{"es":"d"}}]`,
		`[{"name":"go","description":"d","options":[{"type":3,"name":"a","description":"d"},{"type":3,"name":"b","description":"d","required":true}]}]`,
	} {
		p.expect(codeInvalid, "PUT", commandsPath, body)
	}
}

func TestNoncesPingsAndThreads(t *testing.T) {
	p := newClient(t)
	thread := p.Channel().Thread()
	path := "/channels/" + thread.ID + "/messages"
	for range 3 {
		p.expect(0, "POST", path, `{"content":"**a** @everyone","nonce":"n","enforce_nonce":true}`)
		p.Advance(2 * time.Minute)
	}
	if got, want := thread.Transcript(), strings.Repeat("a @everyone\n(pings everyone)\n", 2); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	thread.Archive()
	p.expect(50083, "PATCH", path+"/"+thread.Messages()[0].ID, `{"content":"b"}`)
	thread.Lock()
	p.expect(160005, "POST", path, `{"content":"b"}`)
	thread.Remove()
	p.expect(10003, "POST", path, `{"content":"b"}`)
}

func TestInteractionRules(t *testing.T) {
	p := newClient(t)
	general := p.Channel()
	i, late := p.User("aylin").Run(general, "go", nil), p.User("bora").Run(general, "go", nil)
	callback := func(i *Interaction) string { return "/interactions/" + i.ID + "/" + i.Token + "/callback" }
	webhook := "/webhooks/" + AppID + "/" + i.Token
	p.expect(10015, "POST", webhook, `{"content":"a"}`)
	p.expect(codeInvalid, "POST", callback(i), `{"type":6}`)
	p.expect(0, "POST", callback(i), `{"type":5}`)
	p.expect(40060, "POST", callback(i), `{"type":5}`)
	p.expect(0, "POST", webhook, `{"content":"<@`+p.User("bora").ID+`>","flags":64}`)
	if got := general.Transcript(); got != "@bora\n" {
		t.Errorf("a filled deferral should be public and ping nobody: %q", got)
	}
	p.Advance(answerWithin + time.Millisecond)
	p.expect(10062, "POST", callback(late), `{"type":5}`)
	p.Advance(tokenLife)
	p.expect(50027, "POST", webhook, `{"content":"a"}`)
}

func TestGuestRules(t *testing.T) {
	p := newClient(t)
	p.expect(0, "PUT", commandsPath, `[{"name":"go","description":"d","contexts":[2],"integration_types":[1]}]`)
	friends, aylin := p.FriendsDM(), p.User("aylin")
	aylin.Installed = true
	answered := func() string {
		i := aylin.Run(friends, "go", nil)
		p.expect(0, "POST", "/interactions/"+i.ID+"/"+i.Token+"/callback", `{"type":4,"data":{"content":"a"}}`)
		return "/webhooks/" + AppID + "/" + i.Token
	}
	first, second := answered(), answered()
	for range guestFollowUps {
		p.expect(0, "POST", first, `{"content":"b"}`)
	}
	p.expect(40094, "POST", first, `{"content":"b"}`)
	message := "/messages/" + friends.WaitText("b").ID
	p.expect(10008, "PATCH", second+message, `{"content":"c"}`)
	p.expect(0, "PATCH", first+message, `{"content":"c"}`)
	p.expect(50001, "PATCH", "/channels/"+friends.ID+message, `{"content":"d"}`)
	p.expect(50001, "POST", "/channels/"+friends.ID+"/messages", `{"content":"d"}`)
}

// handshake sends one frame, and returns the connection and the reply's op or close code.
func (p client) handshake(path string, op int, data object) (ws *websocket.Conn, reply int, session string) {
	ws, resp, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(p.URL, "http")+path+"/?v=9", nil)
	if err != nil {
		p.t.Fatal(err)
	}
	resp.Body.Close()
	p.t.Cleanup(func() { ws.Close() })
	var f frame
	_ = ws.ReadJSON(&f)
	_ = ws.WriteJSON(frame{Op: op, Data: data})
	if closed, ok := ws.ReadJSON(&f).(*websocket.CloseError); ok { //nolint:errorlint // never wrapped
		return ws, closed.Code, ""
	}
	session, _ = lookUp(f.Data, "session_id").(string)
	return ws, f.Op, session
}

func TestGatewayRules(t *testing.T) {
	p := newClient(t)
	expect := func(want int, path string, op int, data object) (*websocket.Conn, string) {
		t.Helper()
		ws, got, session := p.handshake(path, op, data)
		if got != want {
			t.Errorf("%v: got %d, want %d", data, got, want)
		}
		return ws, session
	}
	expect(4004, identifyPath, opIdentify, object{"token": "wrong", "intents": 0})
	expect(4013, identifyPath, opIdentify, object{"token": Token})
	expect(4014, identifyPath, opIdentify, object{"token": Token, "intents": 1 << 15})
	expect(4010, identifyPath, opIdentify, object{"token": Token, "intents": 0, "shard": []int{1, 1}})
	_, session := expect(opDispatch, identifyPath, opIdentify, object{"token": Token, "intents": 0})
	resume := object{"token": Token, "session_id": session, "seq": 1}
	expect(opInvalid, identifyPath, opResume, resume)
	expect(4007, resumePath, opResume, object{"token": Token, "session_id": session, "seq": 9})
	ws, _ := expect(opDispatch, resumePath, opResume, resume)
	_ = ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""))
	p.WaitUntil("the close", func() bool { return p.Stats().Live == 0 })
	expect(opInvalid, resumePath, opResume, resume)
	p.SetShards(2)
	expect(4011, identifyPath, opIdentify, object{"token": Token, "intents": 0})
	p.SetIdentifiesLeft(0)
	expect(4004, identifyPath, opIdentify, object{"token": Token, "intents": 0, "shard": []int{0, 2}})
}

func TestRequestsAreHeldToTheOpenAPIDescription(t *testing.T) {
	w := &errorCounter{TB: t}
	p := client{New(w), t, w}
	if !p.HasSpec() {
		t.Skip("shared/specs/discord-openapi.json is not in any parent directory")
	}
	path := "/channels/" + p.Channel().ID + "/messages"
	p.expect(0, "POST", path, `{"content":"a","tts":false}`)
	p.expect(codeInvalid, "POST", path, `{"content":"a","tts":"no"}`)
	p.expect(codeInvalid, "POST", path+"?wait=true", `{"content":"a"}`)
}
