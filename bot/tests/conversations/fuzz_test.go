package conversations

import (
	"testing"

	"mancalabot/bot/chat"
)

// FuzzEvents sends anything, as words and as a press, into a running game. The
// hall checks every message that comes out.
func FuzzEvents(f *testing.F) {
	for _, seed := range []string{
		"/move c", "m:1:2:c", "/challenge @cem lamlameta round", "choose:2:1:mangala", "/resign #1 confirm",
		"resign:1:2:south", "/settings emoji", "/rules mangala how?", "/export 1", "rules:0:0:x", "/games",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := newCoreStage(t)
		s.say("bora", "club", "/challenge @aylin mangala")
		s.say("aylin", "club", "/accept")
		s.press("aylin", "club", s.screen("club")[0], chat.Button{Data: text})
		s.say("aylin", "club", text)
		s.say("aylin", "private-aylin", text)
		if s.Stats().Failures > 0 {
			t.Fatalf("%q failed in the core", text)
		}
	})
}
