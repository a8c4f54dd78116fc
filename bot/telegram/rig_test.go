package telegram

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/time/rate"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

type handlerFunc func(context.Context, chat.Event) (chat.Answer, error)

func (f handlerFunc) Handle(ctx context.Context, ev chat.Event) (chat.Answer, error) {
	return f(ctx, ev)
}

// rig is an adapter and a fake Telegram, with a clock that stands still and waits
// that are recorded instead of slept.
type rig struct {
	*Adapter
	t           *testing.T
	tg          *fake.Server
	aylin, bora *fake.User
	club        *fake.Chat
	elapsed     atomic.Int64
	stop        func() error

	mu     sync.Mutex
	events []chat.Event
	waits  []time.Duration
	logged strings.Builder
}

func newRig(t *testing.T, opts fake.Options, cfg Config) *rig {
	r := &rig{t: t}
	opts.Now = func() time.Time { return time.Unix(1_800_000_000, r.elapsed.Load()) }
	r.tg = fake.New(t, opts)
	r.aylin, r.bora, r.club = r.tg.User("Aylin", "aylin"), r.tg.User("Bora", ""), r.tg.Group("Club")
	cfg.Token = cmp.Or(cfg.Token, fake.Token)
	cfg.API, cfg.Dial, cfg.Now = r.tg.URL, r.tg.Dial, opts.Now
	cfg.Log = slog.New(slog.NewTextHandler(r, &slog.HandlerOptions{Level: slog.LevelDebug}))
	r.Adapter = New(cfg)
	r.pacer.overall.SetLimit(rate.Inf) // it waits in real time, and TestPacingLimits covers it
	r.sleep = func(_ context.Context, d time.Duration) bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.waits = append(r.waits, d)
		return true
	}
	t.Cleanup(func() {
		if strings.Contains(r.logs(), cfg.Token) {
			t.Errorf("the log holds the token:\n%s", r.logs())
		}
	})
	return r
}

// running returns a connected rig whose handler accepts everything.
func running(t *testing.T) *rig { return newRig(t, fake.Options{}, Config{}).start(nil) }

// start runs the adapter, and records the events that h, which may be nil, accepts.
func (r *rig) start(h handlerFunc) *rig {
	ctx, cancel := context.WithCancel(context.Background())
	result := make(chan error, 1)
	polls := r.tg.Calls("getUpdates")
	go func() {
		result <- r.Run(ctx, handlerFunc(func(ctx context.Context, ev chat.Event) (ans chat.Answer, err error) {
			if h != nil {
				ans, err = h(ctx, ev)
			}
			if err == nil {
				r.mu.Lock()
				defer r.mu.Unlock()
				r.events = append(r.events, ev)
			}
			return ans, err
		}))
	}()
	r.stop = sync.OnceValue(func() error { cancel(); return <-result })
	r.t.Cleanup(func() {
		if err := r.stop(); err != nil {
			r.t.Errorf("Run: %v", err)
		}
	})
	r.tg.WaitCalls("getUpdates", polls+1)
	return r
}

// take returns the events since the last take, once all are confirmed.
func (r *rig) take() []chat.Event {
	r.t.Helper()
	r.tg.WaitConfirmed()
	r.mu.Lock()
	defer r.mu.Unlock()
	events := r.events
	r.events = nil
	return events
}

func (r *rig) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.logged.Write(p)
}

func (r *rig) logs() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.logged.String()
}

func (r *rig) wantLogged(phrases ...string) {
	r.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(r.logs(), phrase) {
			r.t.Errorf("the log lacks %q:\n%s", phrase, r.logs())
		}
	}
}

func (r *rig) advance(d time.Duration) { r.elapsed.Add(int64(d)) }

func (r *rig) post(c *fake.Chat, m chat.Message) fake.Message {
	r.t.Helper()
	if err := r.try(c, m); err != nil {
		r.t.Fatal(err)
	}
	return c.Last()
}

func (r *rig) try(c *fake.Chat, m chat.Message) error {
	_, err := r.Send(r.t.Context(), placeOf(c), m)
	return err
}

// change edits m, which must succeed.
func (r *rig) change(m fake.Message, to chat.Message) {
	r.t.Helper()
	if err := r.edit(m, to); err != nil {
		r.t.Fatal(err)
	}
}

func badRequest(why string) fake.Failure {
	return fake.Failure{Code: 400, Description: "Bad Request: " + why}
}

var board = chat.Message{Text: chat.Text{{Text: "board"}}, Buttons: [][]chat.Button{{{Label: "C·5", Data: "c"}}}}

func plain(s string) chat.Text { return chat.Text{{Text: s}} }

func placeOf(c *fake.Chat) chat.Place {
	at := chat.Place{Chat: chat.ID("telegram:" + strconv.FormatInt(c.ID(), 10))}
	if c.ID() > 0 {
		at.Chat = chat.ID("telegram:@" + strconv.FormatInt(c.ID(), 10))
	}
	if c.Thread() != 0 {
		at.Thread = chat.ThreadID(strconv.FormatInt(c.Thread(), 10))
	}
	return at
}

func idOf(m fake.Message) chat.MessageID { return chat.MessageID(strconv.FormatInt(m.ID, 10)) }

func userOf(u *fake.User) chat.User {
	return chat.User{ID: chat.UserID("telegram:" + strconv.FormatInt(u.ID, 10)), Name: u.Name, Handle: u.Handle}
}

func texts(events []chat.Event) string {
	var all []string
	for _, ev := range events {
		all = append(all, ev.Text)
	}
	return strings.Join(all, "|")
}

func wantFault(t *testing.T, err error, want chat.Fault) *chat.SendError {
	t.Helper()
	e, ok := errors.AsType[*chat.SendError](err)
	if !ok || e.Fault != want {
		t.Fatalf("got %v, want %v", err, want)
	}
	if strings.Contains(err.Error(), fake.Token) {
		t.Errorf("the error holds the token: %v", err)
	}
	return e
}
