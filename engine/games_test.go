package engine_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"testing"

	"mancalabot/engine"
)

// A knownGame is a record, the position after each of its moves, and its result.
type knownGame struct {
	Name, Record, Result string
	Positions            []string
}

func readGames(tb testing.TB, path string) []knownGame {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	var games []knownGame
	for line := range bytes.Lines(data) {
		var game knownGame
		if err := json.Unmarshal(line, &game); err != nil {
			tb.Fatalf("%s: %v", path, err)
		}
		games = append(games, game)
	}
	if len(games) == 0 {
		tb.Fatalf("%s holds no games", path)
	}
	return games
}

func parse(tb testing.TB, record string) engine.Game {
	tb.Helper()
	g, err := engine.ParseRecord(record)
	if err != nil {
		tb.Fatalf("%s: %v", record, err)
	}
	return g
}

// check plays the game twice: read whole, and move by move as a chat would.
func (want knownGame) check(t *testing.T) {
	whole := parse(t, want.Record)
	if whole.Len() != len(want.Positions) {
		t.Fatalf("read %d moves, want %d", whole.Len(), len(want.Positions))
	}
	g := whole.Rewind(0)
	for m, p := range whole.All() {
		if p.String() != want.Positions[g.Len()] {
			t.Fatalf("%v %v\n got %v\nwant %s", g, m, p, want.Positions[g.Len()])
		}
		var err error
		if g, err = g.Play(m); err != nil || g.Position() != p {
			t.Fatalf("%v: Play gave %v, %v; want %v", g, g.Position(), err, p)
		}
	}
	if got := whole.Position().Result().String(); got != want.Result {
		t.Errorf("result %q, want %q", got, want.Result)
	}
	for _, tr := range whole.Traces(0) {
		if err := checkTrace(tr); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEdges(t *testing.T) {
	for _, game := range readGames(t, "testdata/edges.jsonl") {
		t.Run(game.Name, game.check)
	}
}

func TestHouseRulesOfKalahAndOware(t *testing.T) {
	for i, game := range readGames(t, "testdata/house-rules.jsonl") {
		t.Run(fmt.Sprint("line ", i+1), game.check)
	}
}

func TestAgreesWithOtherPrograms(t *testing.T) {
	for _, file := range []string{"ludii-mangala.jsonl", "mancalagames-lamlameta.jsonl", "openspiel-kalah.jsonl", "openspiel-oware.jsonl"} {
		t.Run(file, func(t *testing.T) {
			path := "../../shared/games/" + file
			if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
				t.Skipf("%s is absent: other programs' games are kept outside the repository", path)
			}
			for i, game := range readGames(t, path) {
				t.Run(fmt.Sprint("line ", i+1), game.check)
			}
		})
	}
}

func TestPerft(t *testing.T) {
	data, err := os.ReadFile("testdata/perft.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		fields := strings.Fields(line)
		g := parse(t, fields[0])
		for depth, want := range append([]string{"1"}, fields[1:]...) {
			if got := g.Ruleset().Perft(g.Position(), depth); strconv.FormatUint(got, 10) != want {
				t.Errorf("%v at depth %d: %d lines, want %s", g, depth, got, want)
			}
		}
	}
}

func TestALotEndsAPerftLine(t *testing.T) {
	g := parse(t, lotDue)
	if got := g.Ruleset().Perft(g.Position(), 2); got != 0 {
		t.Errorf("%d lines, want 0", got)
	}
}
