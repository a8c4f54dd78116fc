package render

import (
	"strings"
	"testing"

	"mancalabot/bot/chat"
)

func TestAMoveIsExplainedByTheHouseRuleThatDecidedIt(t *testing.T) {
	for record, wants := range map[string][]string{
		"kalah+empty 1,0,0,0,0,1/1,0,0,0,0,1/22:22/s a":                       {"took 1 from their own B", "even if it faces nothing"},
		"kalah 1,0,0,0,0,1/1,0,0,0,0,1/22:22/s a":                             {"Nothing was taken", "that faces seeds"},
		"oware+cycle 0,0,0,0,0,1/1,0,0,0,0,0/24:22/s f a a f b e c d d c e b": {"for the second time", "at the first repetition"},
	} {
		g := parseGame(t, record)
		got := VoiceFor("en").explainWithin(chat.MaxText, g, g.Len()-1, sampleNames).String()
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("%s: no %q in\n%s", record, want, got)
			}
		}
	}
}
