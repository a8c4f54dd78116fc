package conversations

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mancalabot/bot"
	"mancalabot/bot/chat"
)

// Buttons and start links stay in chats long after an upgrade. These conversations
// hold the exact data that a release put in them, so that data is never edited.

func TestReleasedButtonsAndLinksWork(t *testing.T) {
	playScripts(t, "released", func(t *testing.T) stage { return newCoreStage(t) }, releasedSteps...)
}

// These join the released ones at the next release. Until then their data may change.
func TestUnreleasedButtonsAndLinksWork(t *testing.T) {
	playScripts(t, "unreleased", func(t *testing.T) stage { return newCoreStage(t) }, releasedSteps...)
}

func TestEveryKindOfButtonAndLinkIsPinned(t *testing.T) {
	files, err := filepath.Glob(filepath.Join("testdata", "*released", "*.txt"))
	must(t, err)
	files = append(files, storedFile(1, ".buttons.txt"))
	var all strings.Builder
	for _, file := range files {
		script, err := os.ReadFile(file)
		must(t, err)
		all.Write(script)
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
	playScript(t, storedFile(1, ".buttons.txt"), stageOn(t, storedFile(1, ".db.gz")), releasedSteps...)
}

var releasedSteps = append([]step{on(`(\pL+) presses \{(.*)\}`, pressData)}, coreSteps...)

// pressData presses on the newest message that shows the data or, if the bot now
// writes its buttons differently, on the newest that has any.
func pressData(c *conversation, args []string) {
	who, data := args[0], args[1]
	c.speaker = who
	message := c.newestWith("")
	for _, s := range c.stage.screen(c.where()) {
		if slices.ContainsFunc(s.buttons, func(b chat.Button) bool { return b.Data == data }) {
			message = s
		}
	}
	c.act(who, func() { c.notice = c.stage.press(who, c.where(), message, chat.Button{Data: data}) })
}
