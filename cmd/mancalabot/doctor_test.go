package main

import (
	"strings"
	"testing"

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
