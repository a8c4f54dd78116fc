package engine_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func readGames(tb testing.TB, path string) (games []knownGame) {
	tb.Helper()
	for line := range bytes.Lines(must(os.ReadFile(path))) {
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

func parse(record string) engine.Game { return must(engine.ParseRecord(record)) }

// check plays the game twice: read whole, and move by move as a chat would.
func (want knownGame) check(t *testing.T) {
	whole := parse(want.Record)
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

func TestKnownGames(t *testing.T) {
	const others = "../../shared/games/"
	for _, path := range []string{
		"testdata/edges.jsonl", "testdata/house-rules.jsonl",
		others + "ludii-mangala.jsonl", others + "mancalagames-lamlameta.jsonl", others + "openspiel-kalah.jsonl", others + "openspiel-oware.jsonl",
	} {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && strings.HasPrefix(path, others) {
				t.Skipf("%s is absent: other programs' games are kept outside the repository", path)
			}
			for i, game := range readGames(t, path) {
				t.Run(cmp.Or(game.Name, fmt.Sprint("line ", i+1)), game.check)
			}
		})
	}
}

func TestPerft(t *testing.T) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/perft.txt")))) {
		fields := strings.Fields(line)
		g := parse(fields[0])
		for depth, want := range append([]string{"1"}, fields[1:]...) {
			if got := g.Ruleset().Perft(g.Position(), depth); strconv.FormatUint(got, 10) != want {
				t.Errorf("%v at depth %d: %d lines, want %s", g, depth, got, want)
			}
		}
	}
}

func TestALotEndsAPerftLine(t *testing.T) {
	g := parse(lotDue)
	if got := g.Ruleset().Perft(g.Position(), 2); got != 0 {
		t.Errorf("%d lines, want 0", got)
	}
}
