package render

import (
	"strings"
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// longRun is a move of south's, and then ten of north's.
const longRun = "kalah 2,1,1,1,1,1/1,1,3,2,4,6/12:12/s a a c a b a f a e a b"

func started(m match.Match) match.Match {
	m.Started = time.Unix(1, 0)
	return m
}

func checkHolds(t *testing.T, text chat.Text, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestALongRunIsOneLineAndWhyTellsEachMove(t *testing.T) {
	m := started(matchAt(parseGame(t, longRun), 0, "Aylin", "Bora"))
	checkHolds(t, VoiceFor("en").Match(m, View{}), "• Aylin sowed A", "• Bora played A, C, A, B, A, F, A, E, A, B: +10.")
	if why := VoiceFor("en").ExplainMoves(m).String(); strings.Count(why, " sowed ") != m.Game.Len() {
		t.Errorf("want all %d moves in\n%s", m.Game.Len(), why)
	}
}

func TestOwnMoveIsNeverLeftOut(t *testing.T) {
	m := started(matchAt(parseGame(t, "mangala a b c d e f g a"), 0, "Aylin", ""))
	m.Seats[engine.North].Player = match.Player{Computer: "easy"}
	checkHolds(t, VoiceFor("en").Match(m, View{}), "• Aylin played A.\n(2 earlier moves are not shown.)\n• Computer sowed D")
}

func TestARoundsEndIsAHeadline(t *testing.T) {
	for record, want := range map[string]string{
		"0,0,0,0,0,0,0,0,0,0,0,1/0,0,0,0,0,1,0,0,0,0,0,0/10:36/s l f d": "Round 1: Bora won, 38 to 10.\nHoles for round 2: Bora 12, Aylin 5.\n\n🔴",
		"1,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,1,0,0,0,0,0,0/22:24/n = s":   "Round 1: Bora won, 25 to 23.\nHoles for round 2: Bora 12, Aylin 12.\n\n🔴",
		"1,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,1,0,0,0,0,0,0/23:23/n =":     "Round 1: level, with 24 each.",
		"k k a g c": "Round 1: Aylin won, 48 to 0.\n\n🔴",
	} {
		text := VoiceFor("en").Match(started(matchAt(parseGame(t, "lamlameta "+record), 0, "Aylin", "Bora")), View{})
		checkHolds(t, text, want)
		if strings.Count(text.String(), "Round ") != 1 {
			t.Errorf("the round's end is told twice:\n%s", text)
		}
	}
}
