package faketelegram_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
)

// bot is a client that can get things wrong. It collects the server's complaints.
type bot struct {
	*fake.Server
	t       *testing.T
	aylin   *fake.User
	club    *fake.Chat
	elapsed atomic.Int64

	mu         sync.Mutex
	complaints string
}

// complainer is a test whose errors go to a bot instead of failing it.
type complainer struct {
	testing.TB
	to *bot
}

func (c complainer) Errorf(format string, args ...any) {
	c.to.mu.Lock()
	defer c.to.mu.Unlock()
	c.to.complaints += fmt.Sprintf(format, args...)
}

func newBot(t *testing.T, opts fake.Options) *bot {
	b := &bot{t: t}
	opts.Now = func() time.Time { return time.Unix(1_800_000_000, b.elapsed.Load()) }
	b.Server = fake.New(complainer{t, b}, opts)
	b.aylin, b.club = b.User("Aylin", "aylin"), b.Group("Club")
	return b
}

type reply struct {
	OK          bool
	Description string
	Result      json.RawMessage
}

func (b *bot) call(method string, pairs ...any) (r reply) {
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Set(fmt.Sprint(pairs[i]), fmt.Sprint(pairs[i+1]))
	}
	resp, err := http.PostForm(b.URL+"/bot"+fake.Token+"/"+method, form)
	if err != nil {
		return reply{Description: err.Error()}
	}
	defer resp.Body.Close()
	if err := json.NewDecoder(resp.Body).Decode(&r); err != nil {
		return reply{Description: err.Error()}
	}
	return r
}

// want makes a call in the club, which must be refused with why, or work if that is empty.
func (b *bot) want(why, method string, pairs ...any) {
	b.t.Helper()
	r := b.call(method, append([]any{"chat_id", b.club.ID()}, pairs...)...)
	if r.OK != (why == "") || !strings.Contains(r.Description, why) {
		b.t.Errorf("%s %.80v: got %q, want %q", method, pairs, r.Description, why)
	}
}

// poll returns the texts of the updates from offset.
func (b *bot) poll(offset int) string {
	var updates []struct{ Message struct{ Text string } }
	if err := json.Unmarshal(b.call("getUpdates", "offset", offset).Result, &updates); err != nil {
		b.t.Fatal(err)
	}
	var texts []string
	for _, u := range updates {
		texts = append(texts, u.Message.Text)
	}
	return strings.Join(texts, " ")
}

func keys(rows, width int, data string) string {
	list := func(s string, n int) string { return "[" + s + strings.Repeat(","+s, n-1) + "]" }
	return `{"inline_keyboard":` + list(list(`{"text":"A","callback_data":"`+data+`"}`, width), rows) + "}"
}

func TestBadMessagesAreRefused(t *testing.T) {
	b := newBot(t, fake.Options{})
	for _, text := range []string{"a < b", "a > b", "a & b", "&nbsp;", "<b>a", "a</b>", "<b><i>a</b></i>", "<p>a</p>", "<pre><b>a</b></pre>"} {
		b.want("can't parse entities", "sendMessage", "parse_mode", "HTML", "text", text)
	}
	b.want("empty", "sendMessage", "parse_mode", "HTML", "text", "<b> </b>")
	b.want("UTF-8", "sendMessage", "text", "\xff")
	b.want("", "sendMessage", "parse_mode", "HTML", "text", strings.Repeat("&lt;", 4096))
	b.want("too long", "sendMessage", "text", strings.Repeat("🔴", 2049))
	for markup, why := range map[string]string{
		keys(12, 8, strings.Repeat("x", 64)): "",
		keys(1, 9, "x"):                      "markup is too long",
		keys(13, 8, "x"):                     "markup is too long",
		keys(1, 1, strings.Repeat("ş", 33)):  "BUTTON_DATA_INVALID",
		keys(1, 1, ""):                       "Text buttons",
		`{"inline_keyboard":null}`:           "must be of type Array",
	} {
		b.want(why, "sendMessage", "text", "a", "reply_markup", markup)
	}
	b.want("thread not found", "sendMessage", "text", "a", "message_thread_id", 1)
	b.want("replied not found", "sendMessage", "text", "a", "reply_parameters", `{"message_id":99}`)
	b.want("chat not found", "sendMessage", "text", "a", "chat_id", 5)
	b.want("BOT_COMMAND_INVALID", "setMyCommands", "commands", `[{"command":"Move","description":"a"}]`)
}

func TestEditingDeletingAndAnswering(t *testing.T) {
	b := newBot(t, fake.Options{})
	b.aylin.Say(b.club, "hello")
	b.want("", "sendMessage", "text", "@aylin\nto move", "reply_markup", keys(1, 2, "x"))
	b.want("", "sendMessage", "text", "b")
	b.want("can't be edited", "editMessageText", "message_id", 1, "text", "a")
	b.want("not modified", "editMessageText", "message_id", 3, "text", "b")
	b.want("", "editMessageText", "message_id", 3, "text", "@aylin")
	b.want("", "deleteMessage", "message_id", 3)
	b.want("to delete not found", "deleteMessage", "message_id", 3)

	b.aylin.Press(b.club.Last(), "A")
	b.aylin.Press(b.club.Last(), "A")
	var updates []struct {
		Query struct{ ID string } `json:"callback_query"`
	}
	if err := json.Unmarshal(b.call("getUpdates").Result, &updates); err != nil {
		t.Fatal(err)
	}
	first, second := updates[0].Query.ID, updates[1].Query.ID
	b.want("TOO_LONG", "answerCallbackQuery", "callback_query_id", first, "text", strings.Repeat("a", 201))
	b.want("", "answerCallbackQuery", "callback_query_id", first, "text", "No.")
	b.want("too old", "answerCallbackQuery", "callback_query_id", first)
	b.elapsed.Add(int64(48 * time.Hour))
	b.want("too old", "answerCallbackQuery", "callback_query_id", second)
	b.want("can't be deleted", "deleteMessage", "message_id", 2)

	const want = `#1 Aylin: hello
#2 Mancala (notifies Aylin): @aylin
    to move
    [A][A]
#3 Mancala (edited 1×, deleted): @aylin
toast to Aylin: No.
`
	if got := b.club.Transcript(); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestLinksAreFoundOutsideCode(t *testing.T) {
	b := newBot(t, fake.Options{})
	b.want("", "sendMessage", "parse_mode", "HTML", "text", "/resign #tag example.org <code>@aylin</code>")
	if m := b.club.Last(); strings.Join(m.Links, " ") != "/resign #tag example.org" || !m.Preview || m.Notified != nil {
		t.Errorf("got %q, preview %v, in %s", m.Links, m.Preview, m)
	}
}

func TestRateLimits(t *testing.T) {
	b := newBot(t, fake.Options{RateLimits: true})
	for range 20 {
		b.want("", "sendMessage", "text", "a")
		b.elapsed.Add(int64(time.Second))
	}
	b.want("retry after 40", "editMessageText", "message_id", 1, "text", "b")
	b.elapsed.Add(int64(40 * time.Second))
	for range 30 {
		b.want("", "sendMessage", "text", "a", "chat_id", b.Group("Other").ID())
	}
	b.want("retry after 1", "sendMessage", "text", "a")
}

func TestALostReplyStillPosts(t *testing.T) {
	b := newBot(t, fake.Options{})
	b.Fail("sendMessage", fake.LostReply())
	b.want("EOF", "sendMessage", "text", "a")
	if b.club.Last().Text != "a" {
		t.Error("nothing was posted")
	}
}

func TestPrivacyModeAndOffsets(t *testing.T) {
	b := newBot(t, fake.Options{})
	b.RestartIDs(1)
	rival := b.User("Rival", "rival_bot")
	rival.IsBot = true
	for _, text := range []string{"hello", "@" + fake.BotName, "/a@rival_bot", "/a"} {
		b.aylin.Say(b.club, text)
	}
	rival.Say(b.club, "beep")
	b.aylin.Say(b.club, "/unheard")
	b.aylin.Say(b.club, "/b@"+fake.BotName)
	b.want("", "sendMessage", "text", "board")
	b.aylin.Reply(b.club.Last(), "c")
	const rest = "/b@" + fake.BotName + " c"
	for _, step := range []struct {
		offset int
		want   string
	}{{1, "/a " + rest}, {99, "/a " + rest}, {2, rest}, {0, rest}, {-1, "c"}, {4, ""}} {
		if got := b.poll(step.offset); got != step.want {
			t.Errorf("offset %d: got %q, want %q", step.offset, got, step.want)
		}
	}
	b.aylin.Press(fake.Message{Chat: b.club, Buttons: [][]fake.Button{{{Label: "A", Data: "a"}}}}, "A")
	b.elapsed.Add(int64(151 * time.Second))
	if b.poll(0); b.Pending() != 0 {
		t.Error("a press outlived 150 s")
	}
}

func TestASecondPollerEndsTheFirst(t *testing.T) {
	b := newBot(t, fake.Options{})
	b.RestartIDs(1)
	b.aylin.Say(b.club, "/a")
	first := make(chan reply)
	go func() { first <- b.call("getUpdates", "offset", 2, "timeout", 50) }()
	b.WaitConfirmed()
	b.poll(0)
	if r := <-first; !strings.Contains(r.Description, "terminated by other getUpdates") {
		t.Errorf("got %+v", r)
	}
}

func TestDeparturesFromTheSpecificationFailTheTest(t *testing.T) {
	b := newBot(t, fake.Options{})
	if !b.ChecksSpec() {
		t.Skip("no shared/specs/telegram-bot-api.json in or above the working directory: requests are not checked against it")
	}
	for want, call := range map[string][]any{
		"no such method":           {"sendMassage"},
		"missing field text":       {"sendMessage", "chat_id", 1},
		"unknown field colour":     {"getMe", "colour", "red"},
		"field message_id is not":  {"deleteMessage", "chat_id", 1, "message_id", "1.5"},
		"field show_alert is not":  {"answerCallbackQuery", "callback_query_id", 1, "show_alert", "yes"},
		"field reply_markup is no": {"editMessageText", "reply_markup", `{"inline_keyboard":[[{"text":"A","data":"a"}]]}`},
	} {
		b.call(call[0].(string), call[1:]...)
		b.mu.Lock()
		if !strings.Contains(b.complaints, want) {
			t.Errorf("%v: got %q, want %q", call, b.complaints, want)
		}
		b.complaints = ""
		b.mu.Unlock()
	}
}
