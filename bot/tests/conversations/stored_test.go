package conversations

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	bolt "go.etcd.io/bbolt"

	"mancalabot/bot"
	"mancalabot/store"
)

var rewrite = flag.String("rewrite", "", "write testdata/stored/`NAME`.db.gz from make.txt, unless it is a released one")

var storedFolder = filepath.Join("testdata", "stored")

// releasedDatabases has the SHA-256 of each file that a release wrote. Later code
// cannot write the same again, so an entry is never changed or removed.
var releasedDatabases = map[string]string{
	"format-1.db.gz":       "13d84d3777c6ea47bb6d32d7cf3be8a57c82c7a43805d785659297a3ca6083f5",
	"format-2.seeks.db.gz": "e86a4ee7b6f9d7655505e45a301e3ab09d48493ff1b0dd67e772e4542414e392",
	"format-2.db.gz":       "03919c834a974ef91c518e54b280c280973192a3bd9d539ebf692f67e43c7556",
}

func TestReleasedDatabasesAreUnchanged(t *testing.T) {
	for name, want := range releasedDatabases {
		data, err := os.ReadFile(filepath.Join(storedFolder, name))
		must(t, err)
		if got := fmt.Sprintf("%x", sha256.Sum256(data)); got != want {
			t.Errorf("%s is not as it was released (its SHA-256 is %s): restore it from git", name, got)
		}
	}
}

// Each database under testdata/stored has a conversation of the same name, which plays
// on from it. make.txt only grows, so the conversations of earlier formats do too.
func TestStoredDatabasesOpenWhole(t *testing.T) {
	if *rewrite != "" {
		writeDatabase(t, filepath.Join(storedFolder, *rewrite+".db.gz"))
	}
	for format := 1; format <= bot.Schema().Format(); format++ {
		for script := 1; script <= format; script++ {
			t.Run(fmt.Sprintf("format-%d.txt on format %d", script, format), func(t *testing.T) {
				coreOn(t, storedFile(format, ".db.gz")).PlayFile(storedFile(script, ".txt"))
			})
		}
	}
}

func storedFile(format int, ending string) string {
	return filepath.Join(storedFolder, fmt.Sprint("format-", format, ending))
}

// Opening a file gives it a bucket for each kind of record and each index that the store declares.
func TestTheNewestStoredDatabaseHasEveryKindOfRecord(t *testing.T) {
	const remedy = "add one to make.txt, and write the file again with -rewrite"
	s := coreOn(t, storedFile(bot.Schema().Format(), ".db.gz"))
	s.Open()
	s.Stop()

	db, err := bolt.Open(s.Path, 0o600, nil)
	must(t, err)
	defer func() { must(t, db.Close()) }()
	must(t, db.View(func(tx *bolt.Tx) error {
		declared := bot.Declared()
		for _, job := range slices.AppendSeq(slices.Collect(maps.Keys(declared.Jobs)), maps.Keys(declared.Planned)) {
			// A game's timer is derived from the game.
			if k, _ := tx.Bucket([]byte("jobs")).Cursor().Seek([]byte(job)); job != store.GameTimer && !bytes.HasPrefix(k, []byte(job+"\x00")) {
				t.Errorf("it has no job %s: %s", job, remedy)
			}
		}
		return tx.ForEach(func(name []byte, b *bolt.Bucket) error {
			// No feature gives one player a board of anything but a game.
			if k, _ := b.Cursor().First(); k == nil && string(name) != "boards_by_player" {
				t.Errorf("it has no record in %s: %s", name, remedy)
			}
			return nil
		})
	}))
}

func writeDatabase(t *testing.T, file string) {
	if _, released := releasedDatabases[filepath.Base(file)]; released {
		t.Fatalf("%s is released, and stays as it is: give -rewrite another name", file)
	}
	s := newCore(t)
	s.PlayFile(filepath.Join(storedFolder, "make.txt"))
	s.Stop()
	must(t, pack(s.Path, file))
}

// coreOn returns a stopped bot whose database is a copy of the packed file.
func coreOn(t *testing.T, file string) core {
	s := newCore(t)
	s.Stop()
	s.Unpack(file)
	// New events would otherwise be taken for repeats of the stored ones.
	s.Events = 1_000_000
	return s
}

func pack(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write(data); err != nil {
		return err
	}
	if err := w.Close(); err != nil {
		return err
	}
	return os.WriteFile(to, packed.Bytes(), 0o600)
}
