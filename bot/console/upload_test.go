package console

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mancalabot/bot/chat"
)

func TestCommandTakesALocalFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "my games.ogn")
	if err := os.WriteFile(path, []byte("kalah c"), 0o600); err != nil {
		t.Fatal(err)
	}
	events, output := pipe(t, "/study 2 < "+path+"\n/help <3\n/study < "+folder, func(c *Console) {
		c.cfg.Commands = []chat.Command{{Name: "help"}, {Name: "study", Options: []chat.Option{{Kind: chat.Attachment}}}}
	})
	if len(events) != 2 || events[0].Text != "/study 2" || events[1].Text != "/help <3" || events[1].Upload != nil || !strings.Contains(output, "there is no file") {
		t.Fatalf("got %v and %q", events, output)
	}
	file, err := events[0].Upload.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if data, err := io.ReadAll(file); string(data) != "kalah c" || events[0].Upload.Size != 7 {
		t.Errorf("read %q of %d bytes: %v", data, events[0].Upload.Size, err)
	}
}
