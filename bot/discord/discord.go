// Package discord connects the bot to Discord: slash commands and button
// presses come in over the gateway, and messages go out over REST.
//
// A lost reply can leave a spare board: if the game moves on before the retry, or if the post was a
// follow-up, which takes no nonce.
package discord

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
	"mancalabot/bot/chat/outage"
)

// Config says which bot to be, and where.
type Config struct {
	Token string
	// API is a scheme and host. Empty means Discord's own.
	API string
	// Dial, if set, makes every connection, and no proxy is used.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	// Pace keeps calls within Discord's rate limits before it refuses them.
	Pace      bool
	Commands  []chat.Command
	Profile   chat.Profile
	Apologies chat.ErrorReplies
	Log       *slog.Logger
	// Now, if set, replaces the clock by which the age of an interaction is told, and outages are timed.
	Now func() time.Time
}

// Adapter is one Discord bot. As a [chat.Sender] it writes by the channel
// route, which needs no interaction and no gateway connection.
type Adapter struct {
	rest             *client
	access           access
	dms              *lru.Cache[chat.ID, string] // the channel of each private chat
	tokenRoutes      *lru.Cache[chat.MessageID, tokenRoute]
	unconfirmedPosts *lru.Cache[post, struct{}]     // they failed, but may have worked
	servers          *lru.Cache[string, membership] // by guild
	toldNotAdded     *lru.Cache[serverMember, struct{}]
	commands         []chat.Command
	commandIDs       atomic.Pointer[commandIDs] // none until they are registered
	profile          chat.Profile
	apologies        chat.ErrorReplies
	log              *slog.Logger
	timing           timing
	gateway          atomic.Pointer[gateway]
	events           *outage.Meter
}

// timing holds the waits that tests replace.
type timing struct {
	deferAfter time.Duration // from the time in an interaction's id
	firstRetry time.Duration // after a first failure
	identify   time.Duration // between identifies of one bucket of shards
}

// New returns an adapter without touching the network.
func New(c Config) *Adapter {
	a := &Adapter{
		rest:             newClient(c),
		access:           access{newCache[chat.ID, rights](), newCache[chat.ID, struct{}]()},
		dms:              newCache[chat.ID, string](),
		tokenRoutes:      newCache[chat.MessageID, tokenRoute](),
		unconfirmedPosts: newCache[post, struct{}](),
		servers:          newCache[string, membership](),
		toldNotAdded:     newCache[serverMember, struct{}](),
		commands:         c.Commands,
		profile:          c.Profile,
		apologies:        c.Apologies,
		log:              cmp.Or(c.Log, slog.New(slog.DiscardHandler)).With("platform", chat.Discord),
		timing:           timing{deferAfter: 2 * time.Second, firstRetry: time.Second},
	}
	a.commandIDs.Store(new(commandIDs))
	a.events = outage.New(a.rest.clock.now)
	if c.Pace {
		a.timing.identify = 5 * time.Second
	}
	return a
}

// Run hands interactions to h until ctx ends, finishes those it has accepted, and
// returns nil. It retries through outages: an error is one that the operator must fix.
func (a *Adapter) Run(ctx context.Context, h chat.Handler) error {
	if a.rest.invalid != nil {
		return a.rest.invalid
	}
	defer a.rest.route.CloseIdleConnections()
	inbox := newInbox(ctx, a, h)
	defer inbox.drain()

	running, stop := context.WithCancel(ctx)
	defer context.AfterFunc(a.rest.revoked, stop)()
	var background sync.WaitGroup
	gw := newGateway(a, inbox)
	gw.onReady = sync.OnceFunc(func() {
		background.Go(func() { gw.watchREST(running) })
		background.Go(func() {
			app := gw.self.Load().app
			a.log.Info("invite the bot to a Discord server", "link", inviteLink(app))
			a.log.Info("add the bot to a Discord account, to play in any chat", "link", installLink(app))
			a.register(running, app)
			a.describe(running)
		})
	})
	a.gateway.Store(gw)
	defer a.gateway.Store(nil)

	err := gw.run(running)
	stop()
	background.Wait()
	if ctx.Err() != nil {
		return nil //nolint:nilerr // being told to stop is no failure
	}
	return cmp.Or(err, errToken)
}

// Connected reports whether every shard has a live session, and REST calls are being answered.
func (a *Adapter) Connected() bool {
	gw := a.gateway.Load()
	return gw != nil && gw.live.all()
}

// Address implements [chat.Findable]. Its link adds the bot to an account, so that it needs no shared server.
func (a *Adapter) Address(string) (chat.Address, bool) {
	gw := a.gateway.Load()
	if gw == nil || gw.self.Load() == nil {
		return chat.Address{}, false
	}
	self := gw.self.Load()
	return chat.Address{Platform: chat.Discord, Name: self.name, URL: installLink(self.app)}, true
}

var errToken = errors.New("the Discord token was refused: reset it on the Bot page at https://discord.com/developers/applications and put the new one in DISCORD_TOKEN")

// cacheSize bounds each of the adapter's caches.
const cacheSize = 10_000

func newCache[K comparable, V any]() *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](cacheSize) // fails only for a size below one
	return cache
}

// newBackoff has jitter, so that shards do not all reconnect at once. Its longest wait
// and one timed-out attempt come to under a minute.
func (a *Adapter) newBackoff() *backoff.Backoff {
	return &backoff.Backoff{First: a.timing.firstRetry, Max: 32 * a.timing.firstRetry, Jitter: true}
}

// waitToRetry sleeps for b's next wait, or longer if err asks for that. It
// reports whether ctx is still alive.
func waitToRetry(ctx context.Context, b *backoff.Backoff, err error) bool {
	d := b.Next()
	if e, ok := errors.AsType[*chat.SendError](err); ok {
		d = max(d, e.RetryAfter)
	}
	return backoff.Sleep(ctx, d)
}
