package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
)

// logLine is what these tests read of a line of the JSON log.
type logLine struct{ Msg, Address, File string }

// chattyTelegram delivers three /help commands from one person, and closes
// handled when the bot comes back for more.
func chattyTelegram(t *testing.T) (url string, handled <-chan struct{}) {
	done := make(chan struct{})
	finish := sync.OnceFunc(func() { close(done) })
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		result := "true"
		switch method := path.Base(r.URL.Path); {
		case method == "getMe":
			result = `{"id":1,"is_bot":true,"first_name":"Bot","username":"test_bot"}`
		case method == "sendMessage":
			result = `{"message_id":9}`
		case method == "getUpdates" && r.FormValue("offset") == "0":
			var updates []string
			for id := 1; id <= 3; id++ {
				updates = append(updates, fmt.Sprintf(`{"update_id":%d,"message":{"message_id":%[1]d,"date":1,"text":"/help",
					"from":{"id":7,"first_name":"Aylin"},"chat":{"id":7,"type":"private"}}}`, id))
			}
			result = "[" + strings.Join(updates, ",") + "]"
		case method == "getUpdates":
			finish()
			if result = "[]"; r.FormValue("timeout") != "0" {
				<-r.Context().Done()
			}
		}
		fmt.Fprintf(w, `{"ok":true,"result":%s}`, result)
	}))
	t.Cleanup(s.Close)
	return s.URL, done
}

func fetch(t *testing.T, url string) string {
	t.Helper()
	resp, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil || resp.StatusCode != http.StatusOK {
		t.Errorf("%s: %s, %s, %v", url, resp.Status, body, err)
	}
	return string(body)
}

func TestServeThenRestoreItsBackup(t *testing.T) {
	db := filepath.Join(t.TempDir(), "games.db")
	invoke(t, nil, "bora: /challenge @aylin mangala\naylin: /accept\naylin: c\n", "console", "--db", db)

	api, handled := chattyTelegram(t)
	env := map[string]string{
		"TELEGRAM_TOKEN": "1:a", "MANCALABOT_TELEGRAM_API": api, "MANCALABOT_DB": db, "MANCALABOT_LOG_FORMAT": "JSON",
		"MANCALABOT_LISTEN": "127.0.0.1:0", "MANCALABOT_BACKUP_DIR": filepath.Join(t.TempDir(), "new"),
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	log, status := make(chan logLine, 100), make(chan int, 1)
	stderr := logFunc(func(text string) {
		line := logLine{Msg: text}
		_ = json.Unmarshal([]byte(text), &line) // what is not JSON stays whole
		log <- line
	})
	go func() {
		status <- run(ctx, []string{"--command-limit=1"}, process{func(name string) string { return env[name] }, nil, io.Discard, stderr})
	}()
	var address, backup string
	for address == "" || backup == "" {
		select {
		case line := <-log:
			t.Log(line.Msg)
			address, backup = address+line.Address, backup+line.File
		case got := <-status:
			t.Fatalf("exit status %d", got)
		}
	}
	<-handled
	if got := fetch(t, "http://"+address+"/healthz"); got != `{"backups":"ok","store":"ok","telegram":"ok"}`+"\n" {
		t.Errorf("health: %s", got)
	}
	if got := fetch(t, "http://"+address+"/metrics"); !strings.Contains(got, "\nmancalabot_limited_total 2\n") {
		t.Errorf("two of three commands were not refused:\n%s", got)
	}
	if got := invoke(t, nil, "", "db", "check", "--db", backup); got.status != 0 || !strings.Contains(got.stdout, "sound (games: 1)") {
		t.Errorf("checking the backup: %+v", got)
	}
	stop()
	if got := <-status; got != 0 {
		t.Fatalf("exit status %d", got)
	}

	invoke(t, nil, "bora: /move a\n", "console", "--db", db)
	if err := os.Rename(backup, db); err != nil {
		t.Fatal(err)
	}
	if got := invoke(t, nil, "bora: /move d\nbora: /export\n", "console", "--db", db); !strings.Contains(got.stdout, "mangala c d") {
		t.Errorf("the restored game does not go on from the backup: %+v", got)
	}
}

func TestDBCommands(t *testing.T) {
	env := map[string]string{"MANCALABOT_DB": filepath.Join(t.TempDir(), "games.db")}
	invoke(t, env, "bora: /challenge @aylin mangala\naylin: /accept\naylin: c\n", "console")
	synctest.Test(t, func(t *testing.T) { // which fails if a command leaves a goroutine behind
		for command, want := range map[string]string{"check": "is sound", "compact": " bytes", "dump": `"record":"mangala c"`} {
			var out strings.Builder
			status := run(t.Context(), []string{"db", command}, process{func(name string) string { return env[name] }, nil, &out, &out})
			if status != 0 || !strings.Contains(out.String(), want) {
				t.Errorf("db %s: got %d, %q; want %q", command, status, &out, want)
			}
		}
	})
}

func TestVersion(t *testing.T) {
	version = "v1.2.3"
	defer func() { version = "" }()
	if got := invoke(t, nil, "", "version"); got.status != 0 || !strings.HasPrefix(got.stdout, "mancalabot v1.2.3, store format ") {
		t.Errorf("got %+v", got)
	}
}

func TestLogLevel(t *testing.T) {
	var l logging
	if err := l.Level.UnmarshalText([]byte("Warning")); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	l.logger(&out).Info("quiet")
	l.logger(&out).Warn("loud")
	if got := out.String(); strings.Contains(got, "quiet") || !strings.Contains(got, "msg=loud") {
		t.Errorf("got %q", got)
	}
}
