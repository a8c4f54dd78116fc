package bot_test

import (
	"path/filepath"
	"slices"
	"testing"

	"mancalabot/bot/chat"
)

// Buttons and start links stay in chats long after an upgrade. These conversations
// hold the exact data that a release put in them, so that data is never edited.

func TestReleasedButtonsAndLinksWork(t *testing.T) {
	playScripts(t, "released", func(t *testing.T) stage { return newCoreStage(t) }, releasedSteps...)
}

func TestReleasedButtonsWorkOnStoredGames(t *testing.T) {
	s := stageOn(t, filepath.Join(storedFolder, "format-1.db.gz"))
	playScript(t, filepath.Join(storedFolder, "format-1.buttons.txt"), s, releasedSteps...)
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
