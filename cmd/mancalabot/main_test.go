package main

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mancalabot/engine/notation"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type outcome struct {
	status         int
	stdout, stderr string
}

// invoke runs the program to its end. Unless env says otherwise it has a fresh
// database, and servers on loopback.
func invoke(t *testing.T, env map[string]string, stdin string, args ...string) outcome {
	t.Helper()
	defaults := map[string]string{
		"MANCALABOT_DB":           filepath.Join(t.TempDir(), "test.db"),
		"MANCALABOT_TELEGRAM_API": idleServer(t),
		"MANCALABOT_DISCORD_API":  idleServer(t),
		"MANCALABOT_LOG_LEVEL":    "warn",
	}
	getenv := func(name string) string {
		if value, ok := env[name]; ok {
			return value
		}
		return defaults[name]
	}
	var stdout, stderr strings.Builder
	status := run(t.Context(), args, process{getenv, strings.NewReader(stdin), &stdout, &stderr})
	return outcome{status, stdout.String(), stderr.String()}
}

// idleServer returns the URL of a server that nothing should call.
func idleServer(t *testing.T) string {
	t.Helper()
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		t.Error("a platform was called")
		w.WriteHeader(http.StatusUnauthorized)
	}))
	t.Cleanup(s.Close)
	return s.URL
}

func writeFile(t *testing.T, content string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestMistakesGetOneLine(t *testing.T) {
	type env = map[string]string
	telegram := env{"TELEGRAM_TOKEN": "1:SECRET"}
	for _, c := range []struct {
		args   string
		env    env
		status int
		want   string
	}{
		{"serv", nil, exitUsage, "serv"},
		{"--token=x", nil, exitUsage, "--token"},
		{"console --db=", nil, exitUsage, "name a file"},
		{"serve --telegram-api 127.0.0.1:8081", nil, exitUsage, "--telegram-api"},
		{"serve --telegram-api http://127.0.0.1/botSECRET", nil, exitUsage, "--telegram-api"},
		{"serve --discord-api ftp://127.0.0.1", nil, exitUsage, "--discord-api"},
		{"serve --discord-api http://127.0.0.1:99999", nil, exitUsage, "--discord-api"},
		{"serve", env{"MANCALABOT_DISCORD_API": "http://"}, exitUsage, "--discord-api"},
		{"", env{"MANCALABOT_PACE": "slowly"}, exitUsage, "--pace"},
		{"serve --command-limit=-1", nil, exitUsage, "--command-limit: give a whole number"},
		{"", env{"MANCALABOT_COMMAND_LIMIT": "many"}, exitUsage, "--command-limit: give a whole number"},
		{"serve", env{"MANCALABOT_LISTEN": "9090"}, exitUsage, "--listen: give a host and a port"},
		{"serve --listen 127.0.0.1:99999", nil, exitUsage, "--listen: give a host and a port"},
		{"serve --listen " + strings.TrimPrefix(idleServer(t), "http://"), telegram, exitFailure, "--listen another"},
		{"serve", env{"MANCALABOT_BACKUP_EVERY": "1d"}, exitUsage, "--backup-every: give a second or more"},
		{"serve --backup-every 0", nil, exitUsage, "--backup-every: give a second or more"},
		{"serve", env{"MANCALABOT_BACKUP_KEEP": "0"}, exitUsage, "--backup-keep: give a whole number from 1"},
		{"serve", env{"TELEGRAM_TOKEN": "1:SECRET", "MANCALABOT_BACKUP_DIR": writeFile(t, "")}, exitFailure, "--backup-dir"},
		{"serve", env{"MANCALABOT_LOG_LEVEL": "loud"}, exitUsage, "--log-level: give debug"},
		{"serve", env{"MANCALABOT_LOG_FORMAT": "xml"}, exitUsage, "--log-format: give text"},
		{"db", nil, exitUsage, "check"},
		{"db check", nil, exitFailure, "no such file"},
		{"db compact", env{"MANCALABOT_DB": t.TempDir()}, exitFailure, "not a mancalabot database"},
		{"db dump", env{"MANCALABOT_DB": writeFile(t, "notes")}, exitFailure, "not a mancalabot database"},
		{"serve", nil, exitFailure, "set TELEGRAM_TOKEN"},
		{"", env{"TELEGRAM_TOKEN_FILE": filepath.Join(t.TempDir(), "SECRET")}, exitFailure, "cannot read"},
		{"", env{"DISCORD_TOKEN_FILE": writeFile(t, "\n")}, exitFailure, "is empty"},
		{"", env{"DISCORD_TOKEN": "SECRET", "DISCORD_TOKEN_FILE": writeFile(t, "SECRET")}, exitFailure, "both set"},
		{"", env{"TELEGRAM_TOKEN": "SECRET\nSECRET"}, exitFailure, "token"},
		{"serve", env{"DISCORD_TOKEN": "SECRET\nSECRET"}, exitFailure, "token"},
		{"console", env{"MANCALABOT_DB": t.TempDir()}, exitFailure, "directory"},
		{"perft mangala", nil, exitUsage, "--depth"},
		{"perft --depth=-1 mangala", nil, exitUsage, "--depth must"},
		{"perft --depth 1 chess", nil, exitFailure, "chess"},
		{"replay no-such-file", nil, exitFailure, "no-such-file"},
		{"analyse --depth=0", nil, exitUsage, "from 1 to"},
		{"analyse --depth=999", nil, exitUsage, "from 1 to"},
		{"analyse --time=0s", nil, exitUsage, "more than zero"},
		{"solve --memory=1MB kalah", nil, exitUsage, "as in 500MB"},
		{"solve --memory=lots kalah", nil, exitUsage, "as in 500MB"},
		{"solve --threads=-1 kalah", nil, exitUsage, "from 1 to"},
		{"solve --time=-1s kalah", nil, exitUsage, "more than zero"},
		{"solve kalah =", nil, exitFailure, "the game is over"},
		{"solve chess", nil, exitFailure, "there is no game"},
		{"solve lamlameta 1,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,1,0,0,0,0,0,0/22:24/n =", nil, exitFailure, "a lot is due"},
		{"doctor", nil, exitFailure, "no token"},
		{"doctor --chat", telegram, exitUsage, "give a Telegram id"},
		{"doctor --chat=", telegram, exitUsage, "give a Telegram id"},
		{"doctor --chat @club", telegram, exitUsage, "give a Telegram id"},
		{"doctor --chat 1:SECRET", telegram, exitUsage, "give a Telegram id"},
		{"doctor --chat 4503599627370496", telegram, exitUsage, "give a Telegram id"},
		{"doctor --chat -900000000000000002", telegram, exitUsage, "give a Telegram id"},
		{"doctor --chat 99999999999999999999", telegram, exitUsage, "give a Telegram id"},
		{"doctor --chat discord:-5", telegram, exitUsage, "it says discord, but"},
		{"doctor --chat 900000000000000002/12", telegram, exitUsage, "thread's own id"},
		{"doctor --chat 900000000000000002", telegram, exitFailure, "DISCORD_TOKEN is not set"},
		{"doctor --timeout 0", telegram, exitUsage, "a second or more"},
	} {
		got := invoke(t, c.env, "", strings.Fields(c.args)...)
		if got.status != c.status || got.stdout != "" || strings.Count(got.stderr, "\n") != 1 ||
			!strings.Contains(got.stderr, c.want) || strings.Contains(got.stderr, "SECRET") {
			t.Errorf("%q with %v: got %+v, want status %d and one line with %q", c.args, c.env, got, c.status, c.want)
		}
	}
}

func TestTokensAreTrimmed(t *testing.T) {
	env := map[string]string{"TELEGRAM_TOKEN": " 1:a\n", "DISCORD_TOKEN_FILE": writeFile(t, "\uFEFFb.c\r\n")}
	got, err := readTokens(func(name string) string { return env[name] })
	if want := (tokens{"1:a", "b.c"}); err != nil || got != want {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestHelp(t *testing.T) {
	for args, want := range map[string]string{"--help": "replay", "serve -h": "MANCALABOT_PACE", "perft --help": "--depth"} {
		got := invoke(t, nil, "", strings.Fields(args)...)
		if got.status != 0 || got.stderr != "" || !strings.Contains(got.stdout, want) {
			t.Errorf("%s: got %+v, want %q", args, got, want)
		}
	}
}

func TestConsoleGameOutlivesRestarts(t *testing.T) {
	db := filepath.Join(t.TempDir(), "games.db")
	got := invoke(t, nil, "bora: /challenge @aylin mangala\naylin: [accept]\n", "--db", db)
	if got.status != 0 || !strings.Contains(got.stderr, "@BotFather") || !strings.Contains(got.stdout, "[C·5]") {
		t.Fatalf("no game began: %+v", got)
	}
	invoke(t, map[string]string{"MANCALABOT_DB": db}, "AYLİN: /move c\r\nbora: d", "console")
	got = invoke(t, nil, "aylin: /export\n", "--db", db, "console")
	if got.status != 0 || got.stderr != "" || !strings.Contains(got.stdout, "mangala c d") {
		t.Errorf("the moves were not kept: %+v", got)
	}
}

func TestPerft(t *testing.T) {
	for want, args := range map[string][]string{
		"1903\n": {"--depth", "4", "mangala"},
		"1\n":    {"lamlameta", "--depth=0"},
		"7\n":    {"--depth", "1", "mangala g"},
		"6\n":    {"--depth", "1", "mangala+six", "5,5,5,5,5,5/5,5,5,5,5,5/0:0/s", "f"},
	} {
		if got := invoke(t, nil, "", append([]string{"perft"}, args...)...); got != (outcome{stdout: want}) {
			t.Errorf("%q: got %+v, want %q", args, got, want)
		}
	}
}

func TestReplayGoesOnAfterErrors(t *testing.T) {
	input := "\uFEFFmangala\r\n\n \nmangala z\n" + strings.Repeat("a ", notation.MaxBytes) + "\nmangala g ="
	got := invoke(t, nil, input, "replay", "--json")
	want := []string{
		`{"positions":[],"result":""}`,
		`{"error":"`,
		`{"error":"the line is too long`,
		`{"positions":["5,5,5,5,5,5,0/5,5,6,6,6,6,6/0:0/n","0,0,0,0,0,0,0/0,0,0,0,0,0,0/30:40/-"],"result":"north"}`,
	}
	lines := strings.Split(strings.TrimSuffix(got.stdout, "\n"), "\n")
	if got.status != exitFailure || len(lines) != len(want) {
		t.Fatalf("got %+v", got)
	}
	for i, line := range lines {
		if !strings.HasPrefix(line, want[i]) {
			t.Errorf("got %s, want %s", line, want[i])
		}
	}
}

func TestReplayDraws(t *testing.T) {
	got := invoke(t, nil, "", "replay", writeFile(t, "mangala g\n\nchess\nmangala g =\n"))
	for _, want := range []string{"Mangala", "A  B  C", "South sowed G", "North to move", "North wins"} {
		if !strings.Contains(got.stdout, want) {
			t.Errorf("no %q in:\n%s", want, got.stdout)
		}
	}
	if got.status != exitFailure || !strings.HasPrefix(got.stderr, "line 3: ") {
		t.Errorf("got %+v, want a failure at line 3", got)
	}
}

func TestReplayAnswersBeforeReadingOn(t *testing.T) {
	stdin, ask := io.Pipe()
	answers, stdout := io.Pipe()
	status := make(chan int)
	go func() {
		status <- run(t.Context(), []string{"replay", "--json"}, process{func(string) string { return "" }, stdin, stdout, io.Discard})
	}()
	r := bufio.NewReader(answers)
	for range 2 {
		must(io.WriteString(ask, "lamlameta\n"))
		if line, err := r.ReadString('\n'); err != nil || !strings.Contains(line, "positions") {
			t.Fatalf("got %q, %v", line, err)
		}
	}
	ask.Close()
	if got := <-status; got != 0 {
		t.Errorf("exit status %d", got)
	}
}
