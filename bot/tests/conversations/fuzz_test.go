package conversations

import (
	"testing"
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
		s := newCore(t)
		s.Say("bora", "club", "/challenge @aylin mangala")
		s.Say("aylin", "club", "/accept")
		s.Press("aylin", s.Screen("club")[0], text)
		s.Say("aylin", "club", text)
		s.Say("aylin", "private-aylin", text)
		if s.Bot.Stats().Failures > 0 {
			t.Fatalf("%q failed in the core", text)
		}
	})
}
