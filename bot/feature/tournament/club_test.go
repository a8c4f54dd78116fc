package tournament_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/bottest/fakechat"
	"mancalabot/bot/chat"
	"mancalabot/engine/contest"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// club is one seed's run: the real core and store, a platform in memory, and people. It has one goroutine.
type club struct {
	t    *testing.T
	rand *rand.Rand
	now  time.Time
	// faultRate scales the odds of crashes and failed calls.
	faultRate float64

	path  string
	plant plant
	store *store.Store
	bot   *bot.Bot
	dead  bool

	hall *fakechat.Hall
	// host is the tournament's chat, and oldHost its id before any upgrade.
	host, oldHost chat.ID
	blocked       map[chat.ID]bool
	past          []chat.Event
	// tables and boards count the new messages in the host chat that answer nobody, unless the bot was not told that they arrived.
	tables, boards int

	format contest.Format
	// admin never plays and is never forgotten.
	admin, organiser *person
	people           []*person
	stored           Tournament
	games            []*game

	tally map[string]int
	err   error
}

func newClub(t *testing.T, path string, seed uint64, p plant) *club {
	c := &club{
		t: t, rand: rand.New(rand.NewPCG(seed, 0)), now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), path: path, plant: p,
		format: contest.Formats[seed%3], blocked: map[chat.ID]bool{}, tally: map[string]int{},
	}
	c.hall, c.faultRate = fakechat.New(t, c.clock), pick(c, []float64{0.3, 1, 3})
	if p != nil {
		// A plant acts only at a start.
		c.faultRate = 20
	}
	c.host = pick(c, []chat.Platform{chat.Telegram, chat.Telegram, chat.Discord}).Chat("club")
	c.oldHost = c.host
	c.admin = &person{User: chat.User{ID: c.host.Platform().User("admin"), Name: "Admin"}}
	c.organiser = c.newPerson(c.host.Platform())
	c.start()
	return c
}

func (c *club) start() {
	var err error
	c.store, err = store.Open(context.Background(), c.path, bot.Schema(), kv.Options{})
	c.must(err)
	if c.plant != nil {
		c.must(c.store.Update(func(tx *store.Tx) error { c.plant(c, tx); return nil }))
	}
	c.dead = false
	c.bot = bot.New(c.store, bot.Options{
		Senders: map[chat.Platform]chat.Sender{chat.Telegram: platform{c}, chat.Discord: platform{c}}, Now: c.clock, Random: c.rand.IntN,
	})
}

// crashes reports whether the bot is dead, by chance from now. Its code runs on, but reaches neither the file nor a platform.
func (c *club) crashes(odds float64) bool {
	if !c.dead && c.chance(odds*c.faultRate) {
		c.tally["crashes"]++
		c.dead = true
		c.must(c.store.Close())
	}
	return c.dead
}

// crashingContext lets the bot crash wherever it asks whether to stop, as between two commits of its jobs.
type crashingContext struct {
	context.Context
	c *club
}

func (ctx crashingContext) Err() error {
	if ctx.c.crashes(0.002) {
		return context.Canceled
	}
	return nil
}

// say has somebody type in a chat. An event that the bot did not live to confirm comes again.
func (c *club) say(who *person, in chat.ID, text string, mentions ...chat.User) {
	id := fmt.Sprint("e", len(c.past))
	ev := chat.Event{
		ID: chat.EventID(id), Kind: chat.MessageEvent, Place: chat.Place{Chat: in}, From: who.User, Message: chat.MessageID(id),
		Text: text, Mentions: mentions, Private: in == who.ID.Direct(),
		IsAdmin: func(context.Context) (bool, error) { return who == c.admin, nil },
	}
	c.past = append(c.past, ev)
	c.deliver(ev)
}

func (c *club) deliver(ev chat.Event) {
	for confirmed := false; !confirmed; {
		c.crashes(0.01)
		_, err := c.bot.Handle(context.Background(), ev)
		c.must(err)
		if confirmed = !c.crashes(0.01); !confirmed {
			c.start()
		}
	}
	c.observe()
	c.settle()
}

// settle runs the jobs that are due and sends what is queued, through any crashes.
func (c *club) settle() {
	for c.bot.Settle(crashingContext{context.Background(), c}); c.dead; c.bot.Settle(context.Background()) {
		c.start()
	}
	c.observe()
}

func (c *club) wait(d time.Duration) {
	c.now = c.now.Add(d)
	c.settle()
}

// platform is a sender whose calls can fail, or be the bot's last.
type platform struct{ *club }

var errDead = errors.New("the process is dead")

func (p platform) call(to chat.ID, effect func() error) error {
	switch {
	case p.crashes(0.003):
		return errDead
	case p.blocked[to]:
		return &chat.SendError{Fault: chat.Unreachable}
	case p.chance(0.005 * p.faultRate):
		return &chat.SendError{Fault: chat.Transient}
	}
	if err := effect(); !p.crashes(0.003) {
		return err
	}
	return errDead
}

func (p platform) Send(ctx context.Context, to chat.Place, m chat.Message) (id chat.MessageID, err error) {
	if to.Chat == p.oldHost && p.host != p.oldHost {
		return "", &chat.SendError{Fault: chat.Relocated, MovedTo: p.host}
	}
	err = p.call(to.Chat, func() (err error) {
		id, err = p.hall.Send(ctx, to, m)
		return err
	})
	switch {
	case err != nil:
		return "", err
	case to.Chat != p.host || m.ReplyTo != "" || m.Private:
	case isTable(m):
		p.tables++
	default:
		p.boards++
	}
	return id, nil
}

func (p platform) Edit(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	return p.call(at.Chat, func() error { return p.hall.Edit(ctx, at, id, m) })
}

func (p platform) Delete(ctx context.Context, at chat.Place, id chat.MessageID) error {
	return p.call(at.Chat, func() error { return p.hall.Delete(ctx, at, id) })
}

func isTable(m chat.Message) bool {
	return !m.Private && strings.HasPrefix(m.Text.String(), "🏆") && slices.ContainsFunc(slices.Concat(m.Buttons...), func(b chat.Button) bool {
		return strings.HasPrefix(b.Data, "tour:")
	})
}

// contestOf reads the pairings from the stored format.
func (c *club) contestOf(t Tournament) contest.Tournament {
	var state struct{ Contest contest.Tournament }
	if len(t.State) > 0 {
		c.must(json.Unmarshal(t.State, &state))
	}
	return state.Contest
}

func (c *club) view(read func(*store.Tx)) {
	c.must(c.store.View(func(tx *store.Tx) error { read(tx); return nil }))
}

func (c *club) clock() time.Time { return c.now }

func (c *club) chance(p float64) bool { return c.rand.Float64() < p }

func pick[T any](c *club, from []T) T { return from[c.rand.IntN(len(from))] }

// fail keeps the first breach, since the rest follow from it.
func (c *club) fail(kind error, format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%w: %s", kind, fmt.Sprintf(format, args...))
	}
}

func (c *club) must(err error) {
	if err != nil {
		c.t.Fatal(err)
	}
}
