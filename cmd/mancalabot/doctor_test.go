package main

import (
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
