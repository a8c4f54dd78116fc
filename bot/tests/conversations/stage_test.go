package conversations

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// clock is a time that moves only when a test says so.
type clock struct {
	mu sync.Mutex
	at time.Time
}

func newClock() *clock { return &clock{at: time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)} }

func (c *clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.at
}

func (c *clock) advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.at = c.at.Add(d)
}

// process is a bot on a file, which a test can stop and start again.
type process struct {
	*bot.Bot
	t     testing.TB
	clock *clock
	path  string
	store *store.Store
	limit int
	// seeksOff holds from the next start.
	seeksOff bool
}

func newProcess(t testing.TB) *process {
	p := &process{t: t, clock: newClock(), path: filepath.Join(t.TempDir(), "games.db")}
	t.Cleanup(p.stop)
	return p
}

func (p *process) start(senders map[chat.Platform]chat.Sender) {
	p.t.Helper()
	st, err := store.Open(context.Background(), p.path, bot.Schema(), kv.Options{})
	if err != nil {
		p.t.Fatal(err)
	}
	p.store = st
	p.Bot = bot.New(st, bot.Options{Senders: senders, Now: p.clock.Now, Random: rand.New(rand.NewPCG(1, 2)).IntN, CommandLimit: p.limit, SeeksOff: p.seeksOff})
}

func (p *process) stop() {
	if p.store == nil {
		return
	}
	if err := p.store.Close(); err != nil {
		p.t.Error(err)
	}
	p.store = nil
}

func capitalised(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
