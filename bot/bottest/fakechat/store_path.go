package fakechat

import (
	"os"
	"path/filepath"
	"testing"
)

// StorePath returns a path for a test's database. It prefers a folder in memory, where syncs cost nothing.
func StorePath(t *testing.T) string {
	t.Helper()
	const memory = "/dev/shm"
	if info, err := os.Stat(memory); err == nil && info.Mode().Perm() == os.ModePerm {
		t.Setenv("TMPDIR", memory)
	}
	return filepath.Join(t.TempDir(), "mancalabot.db")
}
