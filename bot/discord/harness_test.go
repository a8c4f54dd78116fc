package discord

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	fake "mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
)

func en(s string) chat.Localized { return chat.Localized{"en": s} }

var testCommands = []chat.Command{
	{Name: "board", Description: chat.Localized{"en": "Show the board", "tr": "Tahtayı göster", "es": "Tablero", "id": "Papan", "am": "ሰሌዳ"}},
	{Name: "challenge", Description: en("Start a game"), Options: []chat.Option{
		{Name: "opponent", Description: en("Whom"), Kind: chat.Someone},
		{Name: "rated", Description: en("Rated"), Kind: chat.Switch},
		{Name: "number", Description: en("Which"), Kind: chat.GameNumber},
		{Name: "game", Description: en("What"), Suggestions: []chat.Suggestion{
			{Label: en("Mangala"), Value: "mangala"},
			{Label: chat.Localized{"en": "Lamlameta, one round", "tr": "Lamlameta, kısa"}, Value: "lamlameta round"},
		}},
	}},
	{Name: "settings", Description: en("Settings"), Private: true, Options: []chat.Option{
		{Name: "style", Description: en("Style"), Closed: true, Suggestions: []chat.Suggestion{
			{Label: chat.Localized{"en": "Picture", "tr": "Resim"}, Value: "picture"},
		}},
	}},
	{Name: "move", Description: en("Move"), Options: []chat.Option{{Name: "hole", Description: en("Which"), Required: true, Varies: true}}},
}

type handler func(context.Context, chat.Event) (chat.Answer, error)

func (h handler) Handle(ctx context.Context, ev chat.Event) (chat.Answer, error) { return h(ctx, ev) }

// echo answers a command with its own text.
func echo(ctx context.Context, ev chat.Event) (chat.Answer, error) {
	_, err := ev.Responder.Send(ctx, ev.Place, say(ev.Text))
	return chat.Answer{}, err
}

func say(s string) chat.Message { return chat.Message{Text: chat.Text{{Text: s}}} }

func place(c *fake.Channel) chat.Place { return chat.Place{Chat: chat.Discord.Chat(c.ID)} }

func server(c *fake.Channel) chat.ServerID { return chat.Discord.Server(c.GuildID()) }

// rig is an adapter, a fake Discord, and somebody in a channel there.
type rig struct {
	*fake.Server
	t       *testing.T
	adapter *Adapter
	general *fake.Channel
	aylin   *fake.User
	log     logBuffer
	stop    context.CancelFunc
	result  func() error // waits for Run
	pending chan pendingEvent
}

// rigOn sets up an adapter for a server. It fills in all of c but the network, the pacing and the clock.
func rigOn(t *testing.T, s *fake.Server, c Config) *rig {
	r := &rig{Server: s, t: t, general: s.Channel(), aylin: s.User("aylin"), pending: make(chan pendingEvent), log: logBuffer{written: make(chan struct{}, 1)}}
	c.Token, c.Commands, c.Log = fake.Token, testCommands, slog.New(slog.NewTextHandler(&r.log, nil))
	c.Apologies = chat.ErrorReplies{Busy: en("Busy."), Broken: chat.Localized{"en": "Broken.", "tr": "Bozuk."}}
	r.adapter = New(c)
	return r
}

// newRig returns a rig on loopback, whose clock stands still.
func newRig(t *testing.T) *rig {
	t.Parallel()
	s, began := fake.New(t), time.Now()
	now := func() time.Time { return began }
	s.SetClock(now)
	r := rigOn(t, s, Config{API: s.URL, Now: now})
	r.adapter.timing.firstRetry = time.Millisecond
	r.adapter.timing.deferAfter = time.Hour
	return r
}

// manual returns a running rig whose events arrive on pending.
func manual(t *testing.T) *rig {
	r := newRig(t)
	return r.start(r.handleManually)
}

func (r *rig) launch(h handler) {
	ctx, stop := context.WithCancel(r.t.Context())
	done := make(chan error, 1)
	go func() { done <- r.adapter.Run(ctx, h) }()
	r.stop, r.result = stop, sync.OnceValue(func() error { return <-done })
	r.t.Cleanup(func() { checkNoToken(r.t, errors.Join(r.result(), errors.New(r.log.String()))) })
}

func (r *rig) start(h handler) *rig {
	r.launch(h)
	r.WaitReady()
	return r
}

// pendingEvent is an event whose Handle returns only when the test says so.
type pendingEvent struct {
	chat.Event
	answer chan<- chat.Answer
}

func (r *rig) handleManually(_ context.Context, ev chat.Event) (chat.Answer, error) {
	answer := make(chan chat.Answer, 1)
	select {
	case r.pending <- pendingEvent{ev, answer}:
	case <-r.t.Context().Done():
	}
	select {
	case a := <-answer:
		return a, nil
	case <-r.t.Context().Done():
		return chat.Answer{}, nil
	}
}

func (r *rig) send(via chat.Sender, m chat.Message) chat.MessageID {
	r.t.Helper()
	id, err := via.Send(r.t.Context(), place(r.general), m)
	equal(r.t, err, nil)
	return id
}

func (r *rig) try(c *fake.Channel, m chat.Message) error {
	_, err := r.adapter.Send(r.t.Context(), place(c), m)
	return err
}

func (r *rig) reply(ev pendingEvent, m chat.Message) error {
	_, err := ev.Responder.Send(r.t.Context(), ev.Place, m)
	return err
}

// run has Aylin use /board.
func (r *rig) run() (*fake.Interaction, pendingEvent) {
	i := r.aylin.Run(r.general, "board", nil)
	return i, <-r.pending
}

var board = chat.Message{Text: chat.Text{{Text: "board"}}, Buttons: [][]chat.Button{{{Label: "A", Data: "a"}}}}

// press posts a board and has Aylin press it.
func (r *rig) press() (*fake.Interaction, pendingEvent) {
	r.send(r.adapter, board)
	i := r.aylin.Press(r.general.WaitText("board"), "A")
	return i, <-r.pending
}

func (r *rig) shows(want string) {
	r.t.Helper()
	equal(r.t, r.general.Transcript(), want)
}

type logBuffer struct {
	mu sync.Mutex
	b  strings.Builder
	// written has a value if there is output that waitFor has not seen.
	written chan struct{}
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	select {
	case l.written <- struct{}{}:
	default:
	}
	return l.b.Write(p)
}

func (l *logBuffer) waitFor(t *testing.T, phrase string) {
	t.Helper()
	for timeout := time.After(30 * time.Second); !strings.Contains(l.String(), phrase); {
		select {
		case <-l.written:
		case <-timeout:
			t.Fatalf("gave up waiting for %q in the log:\n%s", phrase, l)
		}
	}
}

func (l *logBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.String()
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("got %v (-want +got):\n%s", got, diff)
	}
}

func checkNoToken(t *testing.T, err error) {
	t.Helper()
	if s := err.Error(); strings.Contains(s, fake.Token) || strings.Contains(s, "interaction-token") {
		t.Errorf("a token leaked: %s", s)
	}
}

func failure(t *testing.T, err error, want chat.Fault) *chat.SendError {
	t.Helper()
	e, ok := errors.AsType[*chat.SendError](err)
	if !ok || e.Fault != want {
		t.Fatalf("got %v, want a %v error", err, want)
	}
	checkNoToken(t, err)
	return e
}
