// Package telegram connects the bot to Telegram's Bot API by long polling.
//
// An update is confirmed only after the core has stored what it changed, so a
// crash repeats events and never loses one.
package telegram

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
	"mancalabot/bot/chat/outage"
)

// Config is what an [Adapter] needs. Only Token is required.
type Config struct {
	Token string
	// API is the server's scheme and host. Empty means Telegram's own.
	API string
	// Pace keeps sends within Telegram's limits, instead of waiting to be told.
	Pace bool
	// Commands make up the menus.
	Commands []chat.Command
	// Profile, if set, replaces the bot's descriptions.
	Profile chat.Profile
	Log     *slog.Logger
	// Now is the clock for the limits of each chat, the age of updates and admin checks, and outages.
	Now func() time.Time
	// Dial, if set, opens the connections to API in place of the system.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
}

// Adapter is one bot's connection to Telegram, and its [chat.Sender].
type Adapter struct {
	api      *client
	pacer    *pacer
	commands []chat.Command
	profile  chat.Profile
	log      *slog.Logger
	now      func() time.Time
	sleep    func(context.Context, time.Duration) bool
	events   *outage.Meter

	threads    *lru.Cache[messageKey, chat.ThreadID] // of the bot's latest messages with buttons
	discussion *lru.Cache[chat.ID, cachedAnswer]     // whether a group holds a channel's comments

	me         atomic.Pointer[user] // nil until Telegram has accepted the token
	identified chan struct{}        // closed once me is set
	connected  atomic.Bool
	endPoll    atomic.Pointer[context.CancelFunc] // ends the long poll under way, if there is one
	refused    atomic.Uint32                      // the features that the server has refused
}

const (
	defaultAPI = "https://api.telegram.org"
	// testSuffix ends a token of Telegram's test environment, whose addresses have it after the token.
	testSuffix = "/test"
)

// shutdownGrace is how long fetched events may take after Run is told to stop.
const shutdownGrace = 10 * time.Second

var (
	tokenShape = regexp.MustCompile(`^\d+:[\w-]+(` + testSuffix + `)?$`)

	errTokenShape = errors.New("the Telegram token is not of the form 123456:ABC-def: copy all of it from @BotFather (/mybots, API Token) into TELEGRAM_TOKEN")
	errToken      = errors.New("the Telegram token is wrong or revoked: copy the current one from @BotFather (/mybots, API Token) into TELEGRAM_TOKEN")
)

// New returns an adapter without touching the network.
func New(cfg Config) *Adapter {
	if cfg.Now == nil {
		cfg.Now = time.Now
	}
	return &Adapter{
		api:        newClient(cfg),
		pacer:      newPacer(cfg.Pace, cfg.Now),
		commands:   cfg.Commands,
		profile:    cfg.Profile,
		log:        cmp.Or(cfg.Log, slog.New(slog.DiscardHandler)).With("platform", chat.Telegram),
		now:        cfg.Now,
		sleep:      backoff.Sleep,
		events:     outage.New(cfg.Now),
		threads:    newCache[messageKey, chat.ThreadID](threadsCached),
		discussion: newCache[chat.ID, cachedAnswer](threadsCached),
		identified: make(chan struct{}),
	}
}

func (a *Adapter) setIdentity(me *user) {
	if a.me.Swap(me) == nil {
		close(a.identified)
	}
}

// Connected reports whether Run is running and Telegram is answering it.
func (a *Adapter) Connected() bool { return a.connected.Load() }

// Outage implements [chat.Listener].
func (a *Adapter) Outage() (total time.Duration, ongoing bool) { return a.events.Outage() }

// CatchUp implements [chat.Listener]. It ends the long poll, whose silence proves nothing.
func (a *Adapter) CatchUp(ctx context.Context) bool {
	return a.events.Await(ctx, func() {
		if end := a.endPoll.Load(); end != nil {
			(*end)()
		}
	})
}

// Run hands Telegram's events to h. It returns nil once ctx has ended and the
// events already fetched are handled. It retries through every outage, and fails only on a
// token that can never work.
func (a *Adapter) Run(ctx context.Context, h chat.Handler) error {
	if !tokenShape.MatchString(a.api.bot.Token) {
		return errTokenShape
	}
	defer a.api.http.CloseIdleConnections()

	me, err := a.identify(ctx)
	if me == nil {
		return err
	}
	a.setIdentity(me)
	a.connected.Store(true)
	a.log.Info("connected", "bot", "@"+me.Username, "link", "https://t.me/"+me.Username)

	ctx, stop := context.WithCancel(ctx)
	work, cancelWork := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelWork()
	context.AfterFunc(ctx, func() { time.AfterFunc(shutdownGrace, cancelWork) })

	var background sync.WaitGroup
	background.Go(func() { a.publishMenu(ctx) })
	d := &dispatcher{
		Adapter: a, handler: h, answers: a.startAnswerer(work), admins: newAdmins(a), upgrades: newUpgrades(),
		polling: ctx, work: work, last: map[chat.ID]*job{}, lastOwn: map[groupMember]*job{},
	}
	p := &poller{Adapter: a, dispatcher: d, unconfirmed: map[jobKey]*job{}}
	err = p.run(ctx)
	a.events.Lost()
	stop()
	d.running.Wait()
	if err == nil {
		p.confirm(work)
	}
	a.connected.Store(false)
	d.answers.stop()
	background.Wait()
	return err
}

// identify asks who the bot is until it is told. It returns nil, nil if ctx ends first.
func (a *Adapter) identify(ctx context.Context) (*user, error) {
	for wait := newBackoff(maxOutageWait); ; {
		var me user
		err := a.api.call(ctx, "getMe", nil, &me)
		switch {
		case err == nil:
			return &me, nil
		case ctx.Err() != nil:
			return nil, nil //nolint:nilerr // being told to stop is no failure
		case tokenRefused(err):
			return nil, errToken
		}
		a.logOutageAndWait(ctx, wait, err)
	}
}

func newCache[K comparable, V any](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // fails only for a size below 1
	return cache
}

// cachedAnswer is a yes or no from Telegram, and when to ask again.
type cachedAnswer struct {
	yes     bool
	expires time.Time
}

// Address implements [chat.Findable].
func (a *Adapter) Address(payload string) (chat.Address, bool) {
	me := a.me.Load()
	if me == nil {
		return chat.Address{}, false
	}
	return chat.Address{Platform: chat.Telegram, Name: me.Username, URL: formatter{bot: me.Username}.startLink(payload)}, true
}
