package main

import (
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
)

func get(h http.Handler, path string) (status int, body string) {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
	return w.Code, strings.TrimSpace(w.Body.String())
}

func TestHealthNamesWhatIsWrong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			platform scriptedAdapter
			stats    bot.Stats
			damaged  bot.Damaged
			probe    = func() error { return nil }
		)
		h := (&monitor{
			delivery: newDeliveryMetrics(),
			usage:    newUsageMetrics(time.Now),
			probe:    func() error { return probe() },
			stats:    func() bot.Stats { return stats },
			damaged:  func() (bot.Damaged, error) { return damaged, nil },
			adapters: map[chat.Platform]adapter{chat.Discord: &platform},
			log:      slog.New(slog.DiscardHandler),
		}).handler()
		expect := func(when string, status int, body string) {
			t.Helper()
			if gotStatus, got := get(h, "/healthz"); gotStatus != status || got != body {
				t.Errorf("%s: got %d %s, want %d %s", when, gotStatus, got, status, body)
			}
		}
		const well, failing = `{"discord":"ok","store":"ok"}`, `{"discord":"ok","store":"failing"}`

		expect("not connected", 503, `{"discord":"down","store":"ok"}`)
		platform.connected.Store(true)
		expect("connected", 200, well)
		damaged = bot.Damaged{Count: 3, Names: []string{"game 4", "game 12"}}
		expect("records set aside", 200, `{"discord":"ok","set_aside":"game 4, game 12 and 1 more","store":"ok"}`)
		damaged = bot.Damaged{}
		stats.Failures++
		expect("a move refused", 503, failing)
		time.Sleep(failureWindow)
		expect("none refused since", 200, well)
		probe = func() error { return errors.New("read-only file system") }
		expect("probed a moment ago", 200, well)
		time.Sleep(probeEvery)
		expect("the probe fails", 503, failing)
		time.Sleep(probeEvery)
		probe = func() error { <-t.Context().Done(); return t.Context().Err() }
		expect("the disk hangs", 503, `{"store":"stalled"}`)
	})
}

func TestMetricsAreRightAndDocumented(t *testing.T) {
	folder := backups{Dir: t.TempDir()}
	if err := touch(t.Context(), folder.path(time.Unix(1000, 0))); err != nil {
		t.Fatal(err)
	}
	delivery := newDeliveryMetrics()
	delivery.countCall(chat.Telegram, nil)
	delivery.countCall(chat.Telegram, &chat.SendError{Fault: chat.Throttled})
	delivery.timeBoard(chat.Telegram, 2*time.Second)
	rig := bottest.New(t)
	usage := newUsageMetrics(rig.Clock.Now)
	rig.Options.OnGame = usage.countGame
	core := rig.Core()
	rig.Start()
	for i, line := range [][3]string{
		{"dilek", "cafe", "/help"}, {"aylin", "club", "/challenge kalah"}, {"bora", "club", "/accept"}, {"bora", "club", "/resign confirm"},
		{"aylin", "club", "/challenge oware"}, {"aylin", "club", "/cancel"}, {"bora", "private-bora", "/play oware"}, {"cem", "guild", "/help"},
	} {
		must(usage.watch(rig.Bot).Handle(t.Context(), core.Said(line[0], line[1], line[2])))
		if i == 0 {
			rig.Wait(activeFor + time.Second)
		}
	}
	_, body := get((&monitor{
		delivery: delivery,
		usage:    usage,
		db:       database(writeFile(t, "12345")),
		probe:    func() error { return nil },
		stats:    func() bot.Stats { return bot.Stats{Moves: 7, Failures: 2, Limited: 3, Backlog: 4} },
		adapters: map[chat.Platform]adapter{chat.Discord: &scriptedAdapter{}, chat.Telegram: &scriptedAdapter{}},
		damaged:  func() (bot.Damaged, error) { return bot.Damaged{Count: 6}, nil },
		backups:  rotationOf(folder, touch),
	}).handler(), "/metrics")
	for _, want := range []string{
		"moves_total 7", "store_failures_total 2", "limited_total 3", "backlog_chats 4", "store_up 0", "store_bytes 5",
		`calls_total{outcome="ok",platform="telegram"} 1`, `calls_total{outcome="throttled",platform="telegram"} 1`,
		`press_to_board_seconds_sum{platform="telegram"} 2`,
		`platform_up{platform="discord"} 0`, "last_backup_timestamp_seconds 1000", "set_aside_records 6", "backups_up 1",
		`active_people{platform="telegram"} 2`, `active_chats{platform="telegram"} 2`, `active_people{platform="discord"} 1`,
		`games_begun_total{game="kalah",kind="friends"} 1`, `games_begun_total{game="oware",kind="computer"} 1`,
		`games_finished_total{ending="resigned",game="kalah",kind="friends"} 1`,
	} {
		if !strings.Contains(body, "\nmancalabot_"+want+"\n") {
			t.Errorf("no %s in:\n%s", want, body)
		}
	}
	if found := regexp.MustCompile(`aylin|bora|club|cancelled`).FindString(body); found != "" {
		t.Errorf("the metrics hold %q", found)
	}
	manual := must(os.ReadFile("../../docs/operating.md"))
	for _, name := range regexp.MustCompile(`(?m)^# TYPE mancalabot_\w+`).FindAllString(body, -1) {
		if name = strings.TrimPrefix(name, "# TYPE "); !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("docs/operating.md does not list %s", name)
		}
	}
}
