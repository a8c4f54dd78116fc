package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"mancalabot/bot/chat/backoff"
)

// Discord resets the token of a bot that identifies 1,000 times in a day. One
// process stays within 820, and leaves a reserve of what Discord says remains.
const (
	identifyEvery   = 2 * time.Minute
	identifyBurst   = 100
	identifyReserve = 5
)

const (
	// stableAfter is how long a connection must last for earlier failures to be forgotten.
	stableAfter = time.Minute
	maxResumes  = 5
	// refusedWait follows a 403 or 404, since repeating those gets the address banned.
	refusedWait = 5 * time.Minute
)

// fatalCloses are the close codes after which dialling again is useless.
var fatalCloses = map[int]error{
	4004: errToken,
	4010: errors.New("the Discord gateway refused the bot's shard (4010): restart the bot, which asks for the shard count again"),
	4011: errors.New("the Discord gateway needs more shards (4011): restart the bot, which asks for the shard count again"),
	4012: errors.New("the Discord gateway has retired this version of its API (4012): upgrade mancalabot"),
	4013: errors.New("the Discord gateway refused the bot's intents (4013), though it asks for none: upgrade mancalabot"),
	4014: errors.New("the Discord gateway disallowed the bot's intents (4014), though it asks for none: check the application's Bot page"),
}

// gateway keeps every shard connected.
type gateway struct {
	*Adapter
	inbox      *inbox
	identifies *rate.Limiter
	live       liveShards
	self       atomic.Pointer[identity]
	onReady    func() // called when self has been set; it must not block
}

func newGateway(a *Adapter, b *inbox) *gateway {
	return &gateway{Adapter: a, inbox: b, live: liveShards{events: a.events}, identifies: rate.NewLimiter(rate.Every(identifyEvery), identifyBurst)}
}

// run returns a fatal error, or nil when ctx ends or a call finds the token revoked.
func (g *gateway) run(ctx context.Context) error {
	info, ok := g.waitForGatewayInfo(ctx)
	if !ok {
		return nil
	}
	count := max(info.Shards, 1)
	g.live.expect(count)
	bucketLimits := make([]*rate.Limiter, max(info.SessionStartLimit.MaxConcurrency, 1))
	for i := range bucketLimits {
		bucketLimits[i] = rate.NewLimiter(rate.Every(g.timing.identify), 1)
	}
	group, ctx := errgroup.WithContext(ctx)
	for shard := range count {
		group.Go(func() error { return g.runShard(ctx, shard, count, info.URL, bucketLimits[shard%len(bucketLimits)]) })
	}
	return group.Wait()
}

// waitForGatewayInfo asks how to connect, until Discord answers that enough identifies
// are left today. Discord keeps that count, so it also protects the token from a crash loop.
func (g *gateway) waitForGatewayInfo(ctx context.Context) (info discordgo.GatewayBotResponse, ok bool) {
	for retry := g.newBackoff(); ; {
		info = discordgo.GatewayBotResponse{}
		err := g.rest.do(ctx, request{method: http.MethodGet, path: "gateway/bot", bucket: "gateway"}, &info)
		switch limit, status := info.SessionStartLimit, refusalIn(err).status; {
		case ctx.Err() != nil || errors.Is(err, errToken):
			return info, false
		case status == http.StatusForbidden || status == http.StatusNotFound:
			g.log.Warn("Discord refused to name its gateway: check the API address and any proxy", "err", err, "wait", refusedWait)
			backoff.Sleep(ctx, refusedWait)
		case err != nil:
			g.log.Warn("could not reach Discord; trying again", "err", err)
		case limit.Total > 0 && limit.Remaining < info.Shards+identifyReserve:
			reset := time.Duration(limit.ResetAfter) * time.Millisecond
			g.log.Warn("today's Discord sessions are nearly used up; waiting", "wait", reset)
			backoff.Sleep(ctx, reset)
		default:
			return info, true
		}
		if !waitToRetry(ctx, retry, err) {
			return info, false
		}
	}
}

// runShard gives a shard one session after another.
func (g *gateway) runShard(ctx context.Context, shard, count int, url string, bucketLimit *rate.Limiter) error {
	retry := g.newBackoff()
	for backoff.Sleep(ctx, g.identifies.Reserve().Delay()) && backoff.Sleep(ctx, bucketLimit.Reserve().Delay()) {
		if err := g.runSession(ctx, &session{gateway: g, shard: shard, shards: count, url: url}, retry); err != nil {
			return err
		}
		info, ok := g.waitForGatewayInfo(ctx)
		if !ok {
			break
		}
		url = info.URL
	}
	return nil
}

// runSession identifies once, and resumes that session for as long as it can. Any error is fatal.
func (g *gateway) runSession(ctx context.Context, s *session, retry *backoff.Backoff) error {
	for failures := 0; ; {
		began := time.Now()
		established, err := s.connect(ctx)
		if ctx.Err() != nil {
			return nil //nolint:nilerr // stopping is no failure
		}
		var code int
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
			code, err = closed.Code, fmt.Errorf("closed with code %d", closed.Code)
		}
		if fatal := fatalCloses[code]; fatal != nil {
			return fatal
		}
		if failures++; established {
			failures = 0
			if time.Since(began) > stableAfter {
				retry.Reset()
			}
		}
		g.log.Warn("the Discord gateway is down; reconnecting", "shard", s.shard, "err", withoutURL(err))
		const badSequence, timedOut = 4007, 4009
		resumable := s.ready != nil && !errors.Is(err, errInvalidSession) && code != badSequence && code != timedOut
		if !backoff.Sleep(ctx, retry.Next()) || !resumable || failures >= maxResumes {
			return nil
		}
	}
}
