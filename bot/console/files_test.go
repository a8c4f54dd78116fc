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

func TestPicturesAreSavedAndNamed(t *testing.T) {
	dir := t.TempDir()
	picture := func(data string) chat.Message {
		return chat.Message{Text: chat.Text{{Text: "caption"}}, Image: &chat.Image{Name: "board.png", Data: []byte(data)}}
	}
	t.Setenv("TMPDIR", dir)
	shown := strings.Split(printed(t, group, picture("first"), picture("second")), "\ncaption\n\n")
	for i, want := range []string{"first", "second"} {
		path := strings.TrimPrefix(shown[i], "Picture: ")
		if data, err := os.ReadFile(path); string(data) != want || !strings.HasPrefix(path, dir) {
			t.Errorf("%q holds %q, %v; want %q", path, data, err, want)
		}
	}

	t.Setenv("TMPDIR", filepath.Join(dir, "missing"))
	if got := printed(t, group, picture("lost")); !strings.Contains(got, "Set TMPDIR") || !strings.Contains(got, "\ncaption") {
		t.Errorf("with nowhere to save: got %q", got)
	}
}

func TestAFileThatIsNotTextIsSaved(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	const content = "PK\xff"
	shown := printed(t, group, chat.Message{Text: chat.Text{{Text: "caption"}}, File: &chat.File{Name: "results.xlsx", Data: []byte(content)}})
	_, path, _ := strings.Cut(strings.TrimSpace(shown), "caption\nFile: ")
	if data, err := os.ReadFile(path); string(data) != content {
		t.Errorf("%q names a file of %q, %v", shown, data, err)
	}
}
