package bot_test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var rewrite = flag.String("rewrite", "", "write testdata/stored/`NAME`.db.gz from make.txt; never do it to a released one")

// Each file under testdata/stored was written by a release. The conversation of
// the same name plays on from it.
func TestStoredDatabasesOpenWhole(t *testing.T) {
	folder := filepath.Join("testdata", "stored")
	if *rewrite != "" {
		s := newCoreStage(t)
		playScript(t, filepath.Join(folder, "make.txt"), s, coreSteps...)
		s.stop()
		must(t, pack(s.path, filepath.Join(folder, *rewrite+".db.gz")))
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*.db.gz"))
	if len(files) == 0 {
		t.Fatal("there is no stored database")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			s := newCoreStage(t)
			s.stop()
			must(t, unpack(file, s.path))
			// These would otherwise be taken for repeats of the stored events.
			s.events = 1_000_000
			playScript(t, strings.TrimSuffix(file, ".db.gz")+".txt", s, coreSteps...)
		})
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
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

func unpack(from, to string) error {
	packed, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o600)
}
