package store

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	bolt "go.etcd.io/bbolt"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
	"mancalabot/store/upkeep"
)

// seeksOfFormat2 returns a database that the release wrote. The script beside it tells its games.
func seeksOfFormat2(t *testing.T) string {
	packed := must(os.ReadFile("../bot/tests/conversations/testdata/stored/format-2.seeks.db.gz"))
	return fileOf(t, must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed))))))
}

func TestFormat3FindsTheGamesOfSeeksAndTheirRematches(t *testing.T) {
	oneByOne := NewSchema()
	oneByOne.Migrations[1] = func(tx *kv.Tx, resume []byte) []byte { return makeFormat3(&Tx{kv: tx}, resume, 1) }
	path := seeksOfFormat2(t)
	got, _ := upgraded(t, path, oneByOne)
	want, _ := upgraded(t, seeksOfFormat2(t), schema)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the size of a batch matters:\n%s", diff)
	}
	withBolt(t, path, false, func(tx *bolt.Tx) {
		if _, block := tx.Bucket([]byte("blocks")).Cursor().First(); !bytes.Contains(block, []byte(`"whom":{"id":"telegram:spammer"`)) {
			t.Errorf("the block by handle has no id: %s", block)
		}
	})
	salvaged := filepath.Join(t.TempDir(), "salvaged.db")
	must(upkeep.Salvage(t.Context(), seeksOfFormat2(t), salvaged, &schema.Schema, func(string) {}))

	for _, path := range []string{path, salvaged} {
		sound(t, path)
		s := must(open(path))
		update(t, s, func(tx *Tx) {
			var strangers []match.ID
			for _, g := range loadAll[Game](tx, games.Bucket) {
				if g.FromSeek {
					strangers = append(strangers, g.ID)
				}
			}
			if want := []match.ID{1, 2, 3, 4, 5}; !slices.Equal(strangers, want) {
				t.Errorf("the games between strangers are %v, want %v", strangers, want)
			}
		})
		succeed(t, s.Close())
	}
}

func TestFormat3KeepsTheComputersStrengthAndCountsPastWins(t *testing.T) {
	who, s := match.Player{ID: "telegram:ann", Name: "Ann"}, must(open(filepath.Join(t.TempDir(), "games.db")))
	update(t, s, func(tx *Tx) {
		add := func(record string, level match.Level, result engine.Result) match.ID {
			g := must(engine.ParseRecord(record))
			m := must(match.PlayComputer(who, engine.South, level, g.Ruleset(), time.Now()))
			if m.Game, m.Result = g, result; result != engine.Unfinished {
				m.Stage, m.Ending = match.Ended, match.Resigned
			}
			return tx.AddGame(Game{Match: m}).ID
		}
		running := map[match.ID]match.Level{
			add("oware a", match.Hard, engine.Unfinished): 4, add("kalah+empty a", match.Medium, engine.Unfinished): 4,
			add("mangala a", match.Hard, engine.Unfinished): match.Hard, add("oware a", match.Master, engine.Unfinished): match.Master,
		}
		add("oware a b", match.Hard, engine.SouthWins)
		add("mangala a b", match.Medium, engine.SouthWins)
		add("kalah a b", match.Master, engine.NorthWins)
		makeFormat3(tx, nil, format3Batch)
		for id, want := range running {
			if g, _ := tx.Game(id); g.ComputerLevel() != want {
				t.Errorf("%v goes on at level %d, want %d", g.Game, g.ComputerLevel(), want)
			}
		}
		want := map[string]match.Ladder{"oware": {Level: 5, Beaten: 4}, "mangala": {Level: 4, Beaten: 3}, "kalah": {LostTo: match.Master}}
		if diff := cmp.Diff(want, tx.Person(who.ID).Ladders); diff != "" {
			t.Errorf("the ladders differ:\n%s", diff)
		}
	})
	succeed(t, s.Close())
}

func TestFormat3GivesAHandleToWhoeverUsedItLast(t *testing.T) {
	closedFile(t, 0, func(tx *Tx) {
		// The older game has the later move.
		for i, id := range []match.PlayerID{"telegram:later", "telegram:earlier"} {
			g := newGame(club)
			g.Seats[0] = match.Seat{Player: match.Player{ID: id, Handle: "Shared"}, Acted: noon.AddDate(0, 0, -i)}
			tx.AddGame(g)
		}
		for resume := makeFormat3(tx, nil, 1); resume != nil; {
			resume = makeFormat3(tx, resume, 1)
		}
		if id := tx.LastWithHandle(chat.Telegram, "shared"); id != "telegram:later" {
			t.Errorf("the handle is that of %q", id)
		}
	})
}
