package conversations

import (
	"log/slog"
	"strings"
	"testing"
)

func TestDamagedGames(t *testing.T) { playFiles(t, "damage/*.txt", onCore) }

func TestADamagedGameIsLoggedOnce(t *testing.T) {
	s := newCore(t)
	var log strings.Builder
	s.Options.Log = slog.New(slog.NewTextHandler(&log, nil))
	s.Play(`
		bora: /challenge mangala
		in game 1, open becomes opin
		bora: /games
		bora: /board 1
		restart
		bora: /games
		bora: /board 1`)
	if got := log.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, `record="game 1"`) {
		t.Errorf("logged:\n%s", got)
	}
}
