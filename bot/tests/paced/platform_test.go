package paced

import (
	"context"
	"slices"
	"strconv"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
)

// platform adds to a driver what it takes to time the bot.
type platform interface {
	bottest.Driver
	History(room string) []bottest.Message
	// request sends a command that has no options. Its result waits for the reply, and returns when that was shown.
	request(who, room, command string) func() time.Time
	// press has a result only on a platform that answers with a toast.
	press(who string, on bottest.Message, data string) (awaitToast func() string)
	// awaitChange returns once a room may differ from its screen, or else false when ctx ends.
	awaitChange(ctx context.Context, room string, screen []bottest.Message) bool
	// shownAt is for a message that has just been awaited.
	shownAt(bottest.Message) time.Time
	// allowanceUsed is how many seconds of the bot's allowance its calls have taken so far.
	allowanceUsed() float64
	ids(who, room string) (chat.UserID, chat.ID)
}

// latency is a call's round trip. On Telegram each way varies by up to jitter.
const latency, jitter = 50 * time.Millisecond, 10 * time.Millisecond

// onBoth runs a test once on each platform.
func onBoth(t *testing.T, test func(*crowd)) {
	t.Run("telegram", func(t *testing.T) {
		onTelegram(t, faketelegram.Options{}, func(c *crowd, _ telegram) { test(c) })
	})
	t.Run("discord", func(t *testing.T) {
		onDiscord(t, func(c *crowd, _ discord) { test(c) })
	})
}

// byPlatform picks the value for a crowd's.
func byPlatform[T any](c *crowd, onTelegram, onDiscord T) T {
	if _, ok := c.platform.(telegram); ok {
		return onTelegram
	}
	return onDiscord
}

// undelayed is the longest that an answer takes if nothing is in its way. On Telegram that
// is a poll's reply, the next poll and an edit. On Discord it is the first half of one call.
func (c *crowd) undelayed() time.Duration { return byPlatform(c, 3*latency+2*jitter, latency/2) }

type telegram struct {
	*bottest.Telegram
	crowd *crowd
}

func onTelegram(t *testing.T, options faketelegram.Options, test func(*crowd, telegram)) {
	simulate(t, func(c *crowd) {
		options.InMemory, options.RateLimits, options.NoSpec = true, true, true
		options.Delay = func() time.Duration { return (latency-jitter)/2 + c.upTo(jitter) }
		tg := telegram{c.Telegram(options), c}
		c.platform = tg
		c.Start()
		test(c, tg)
	})
}

func (tg telegram) request(who, room, command string) func() time.Time {
	said := tg.User(who).Say(tg.Room(room), "/"+command)
	return func() time.Time {
		return tg.shownAt(tg.crowd.await(room, "reply to /"+command, func(m bottest.Message) bool { return m.Telegram.ReplyTo == said.ID }))
	}
}

func (tg telegram) press(who string, on bottest.Message, data string) func() string {
	pressed := tg.User(who).PressData(*on.Telegram, data)
	return func() string { return pressed.Answer().Text }
}

func (tg telegram) awaitChange(ctx context.Context, room string, screen []bottest.Message) bool {
	var seen int64
	for _, m := range screen {
		seen = max(seen, m.Telegram.Seq)
	}
	_, changed := tg.Room(room).Watch(ctx, func(m faketelegram.Message) bool { return m.Seq > seen })
	return changed
}

func (telegram) shownAt(bottest.Message) time.Time { return time.Now() }

func (tg telegram) allowanceUsed() float64 {
	const perSecond = 30
	return float64(tg.Server.Usage().Accepted) / perSecond
}

func (tg telegram) ids(who, room string) (chat.UserID, chat.ID) {
	return chat.Telegram.User(strconv.FormatInt(tg.User(who).ID, 10)), chat.Telegram.Chat(strconv.FormatInt(tg.Room(room).ID(), 10))
}

type discord struct {
	*bottest.Discord
	crowd *crowd
}

func onDiscord(t *testing.T, test func(*crowd, discord)) {
	simulate(t, func(c *crowd) {
		d := discord{c.PacedDiscord(latency), c}
		c.platform = d
		c.Start()
		d.Server.WaitReady()
		time.Sleep(time.Second) // for the commands to be registered
		test(c, d)
	})
}

// answer waits for an interaction's first message to have its content.
func (d discord) answer(i *fakediscord.Interaction) fakediscord.Message {
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(latency) {
		if shown := i.Answer().Messages; len(shown) > 0 && !shown[0].Thinking {
			return shown[0]
		}
	}
	d.crowd.T.Fatalf("no answer after %v", patience)
	return fakediscord.Message{}
}

func (d discord) request(who, room, command string) func() time.Time {
	i := d.Run(who, room, command, nil)
	return func() time.Time { return d.answer(i).Written }
}

func (d discord) press(who string, on bottest.Message, data string) func() string {
	d.Press(who, on, data)
	return nil
}

// How often it looks changes no figure, since a message records when it was written.
func (discord) awaitChange(ctx context.Context, _ string, _ []bottest.Message) bool {
	return backoff.Sleep(ctx, latency)
}

func (discord) shownAt(m bottest.Message) time.Time { return m.Discord.Written }

func (d discord) allowanceUsed() float64 {
	calls := slices.DeleteFunc(d.Server.Calls(), func(c fakediscord.Call) bool { return !c.UsesAllowance() })
	return float64(len(calls)) / fakediscord.GlobalLimit
}

func (d discord) ids(who, room string) (chat.UserID, chat.ID) {
	return chat.Discord.User(d.User(who).ID), chat.Discord.Chat(d.Room(room).ID)
}
