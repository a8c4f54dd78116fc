package conversations

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mancalabot/bot"
)

// Buttons and start links stay in chats long after an upgrade. These conversations
// hold the exact data that a release put in them, so that data is never edited.

func TestReleasedButtonsAndLinksWork(t *testing.T) { playFiles(t, "released/*.txt", onCore) }

// These join the released ones at the next release. Until then their data may change.
func TestUnreleasedButtonsAndLinksWork(t *testing.T) { playFiles(t, "unreleased/*.txt", onCore) }

func TestEveryKindOfButtonAndLinkIsPinned(t *testing.T) {
	files, err := filepath.Glob(filepath.Join("testdata", "*released", "*.txt"))
	must(t, err)
	files = append(files, storedFile(1, ".buttons.txt"))
	var all strings.Builder
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		all.Write(text)
	}
	for verb := range bot.Declared().Buttons {
		if !strings.Contains(all.String(), " presses {"+string(verb)+":") {
			t.Errorf("no conversation in testdata/unreleased presses the exact data of a %q button", verb)
		}
	}
	for kind := range bot.Declared().Links {
		if !strings.Contains(all.String(), ": /start "+string(kind)) {
			t.Errorf("no conversation in testdata/unreleased follows a %q link", kind)
		}
	}
}

func TestReleasedButtonsWorkOnStoredGames(t *testing.T) {
	coreOn(t, storedFile(1, ".db.gz")).PlayFile(storedFile(1, ".buttons.txt"))
}
