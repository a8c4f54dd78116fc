package main

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/chat"
)

func TestParseChat(t *testing.T) {
	for text, want := range map[string]chat.Place{
		"-1001234567890":              {Chat: "telegram:-1001234567890"},
		"-1001234567890/42":           {Chat: "telegram:-1001234567890", Thread: "42"},
		"-1001234567890/1":            {Chat: "telegram:-1001234567890"},
		"4503599627370495":            {Chat: "telegram:@4503599627370495"},
		"telegram:@7":                 {Chat: "telegram:@7"},
		"81384788765712384":           {Chat: "discord:81384788765712384"},
		"discord:@900000000000000002": {Chat: "discord:@900000000000000002"},
	} {
		if got, err := parseChat(text); got != want || err != nil {
			t.Errorf("%s: got %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestDoctorRefusesBeforeAnyCall(t *testing.T) {
	for args, want := range map[string]string{
		"--chat":                       "give a Telegram id",
		"--chat=":                      "give a Telegram id",
		"--chat @club":                 "give a Telegram id",
		"--chat 1:SECRET":              "give a Telegram id",
		"--chat 4503599627370496":      "give a Telegram id",
		"--chat -900000000000000002":   "give a Telegram id",
		"--chat 99999999999999999999":  "give a Telegram id",
		"--chat discord:-5":            "it says discord, but",
		"--chat 900000000000000002/12": "thread's own id",
		"--chat 900000000000000002":    "DISCORD_TOKEN is not set",
		"--timeout 0":                  "a second or more",
	} {
		got := invoke(t, map[string]string{"TELEGRAM_TOKEN": "1:SECRET"}, "", strings.Fields("doctor "+args)...)
		if got.status == 0 || got.stdout != "" || !strings.Contains(got.stderr, want) || strings.Contains(got.stderr, "SECRET") {
			t.Errorf("%s: got %+v, want %q", args, got, want)
		}
	}
	if got := invoke(t, nil, "", "doctor"); got.status != exitFailure || !strings.Contains(got.stderr, "no token") {
		t.Errorf("without a token: %+v", got)
	}
}

func TestTrialWaitsItsTurnButNotForEver(t *testing.T) {
	throttled := func(d time.Duration) error { return &chat.SendError{Fault: chat.Throttled, RetryAfter: d} }
	for name, c := range map[string]struct {
		reply func(ctx context.Context, elapsed time.Duration) error
		took  time.Duration
		fails bool
	}{
		"a short wait": {took: 8 * time.Second, reply: func(_ context.Context, elapsed time.Duration) error {
			if elapsed < 8*time.Second {
				return throttled(4 * time.Second)
			}
			return nil
		}},
		"a long wait":  {fails: true, reply: func(context.Context, time.Duration) error { return throttled(time.Hour) }},
		"endless ones": {fails: true, took: maxThrottle, reply: func(context.Context, time.Duration) error { return throttled(time.Second) }},
		"no answer":    {fails: true, took: time.Second, reply: func(ctx context.Context, _ time.Duration) error { <-ctx.Done(); return ctx.Err() }},
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			e := trial{timeout: time.Second}.call(t.Context(), func(ctx context.Context) error { return c.reply(ctx, time.Since(began)) })
			if took := time.Since(began); (e != nil) != c.fails || took != c.took {
				t.Errorf("%s: got %v after %v", name, e, took)
			}
		})
	}
}

func TestInterruptEndsAWaitButNotACall(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	e := trial{timeout: time.Hour}.call(ctx, func(ctx context.Context) error {
		if ctx.Err() != nil {
			t.Error("the call was cut short")
		}
		return &chat.SendError{Fault: chat.Throttled, RetryAfter: time.Minute}
	})
	if e != errStopped {
		t.Errorf("got %v", e)
	}
}
