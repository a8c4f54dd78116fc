package main

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheOperatorsSettings(t *testing.T) {
	console := func(env map[string]string, input string) (status int, output string) {
		var out bytes.Buffer
		status = run(t.Context(), []string{"console", "--db", filepath.Join(t.TempDir(), "games.db")},
			process{func(name string) string { return env[name] }, strings.NewReader(input), &out, &out})
		return status, out.String()
	}
	_, got := console(map[string]string{
		"MANCALABOT_OPERATOR": "Telegram:1, console:olga", "MANCALABOT_CONTACT": " olga@example.org ", "MANCALABOT_PRIVACY_URL": "https://example.org/p",
	}, "bora: /privacy\n/report it is slow\nolga: /private /ban @bora confirm\nbora: /private /play\n")
	for _, want := range []string{"Contact: olga@example.org", "https://example.org/p", "“it is slow”", "is banned", "has banned you"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
	for _, bad := range [][2]string{
		{"MANCALABOT_OPERATOR", "98765"}, {"MANCALABOT_OPERATOR", "telegram:@olga"}, {"MANCALABOT_OPERATOR", "98765:AAsecret"},
		{"MANCALABOT_CONTACT", strings.Repeat("x", 81)}, {"MANCALABOT_PRIVACY_URL", "example.org/x"}, {"MANCALABOT_PRIVACY_URL", "https://a b"},
	} {
		if status, got := console(map[string]string{bad[0]: bad[1]}, ""); status != exitUsage || !strings.Contains(got, "give") || strings.Contains(got, "secret") {
			t.Errorf("%s=%s: status %d, %s", bad[0], bad[1], status, got)
		}
	}
}
