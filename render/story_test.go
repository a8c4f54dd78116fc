package render

import (
	"strings"
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// matchAt returns a running match whose board is to tell the moves from index unshown on.
func matchAt(g engine.Game, unshown int, south, north string) match.Match {
	return match.Match{
		ID: 12, Stage: match.Playing, Started: time.Unix(1, 0), Game: g, FirstUnshownMove: unshown,
		Seats: [2]match.Seat{{Player: match.Player{Name: south}}, {Player: match.Player{Name: north}}},
	}
}

func TestWhyNamesTheRuleBehindEachStep(t *testing.T) {
	for record, wants := range map[string][]string{
		"mangala 3,2,0,2,0,0,5/5,5,5,5,5,5,5/11:12/s a":                         {"took 3 from their own D", "makes a hole 1 or 3", "took 1 from their own C", "just before"},
		"mangala+chain 3,2,0,2,0,0,5/5,5,5,5,5,5,5/11:12/s a":                   {"go on backwards"},
		"mangala+even 2,3,1,0,0,0,5/5,5,5,5,5,5,5/12:12/s a":                    {"makes a hole 2 or 4", "holds 2 or 4"},
		"mangala 2,1,1,0,0,0,0/0,0,0,0,0,0,0/33:33/s a":                         {"Nothing was taken", "Bora had nothing to sow", "Passing:"},
		"lamlameta 0,0,0,0,0,0,0,0,0,1,3,2/1,0,0,0,0,0,0,0,0,0,2,0/20:19/s k":   {"Skipped Bora's pair in K", "Pairs:"},
		"lamlameta 1,0,0,0,2,0,0,0,0,0,0,0/0,2,0,3,0,2,0,0,2,0,0,0/18:18/s a":   {"6 from B, F and I", "Capture:"},
		"lamlameta 1,0,0,0,0,0,0,0,0,0,0,1/0,0,0,0,0,0,0,0,0,0,0,0/28:18/s a e": {"Ending:", "could not refill", "Those that you cannot fill close"},
		"lamlameta 1,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,1,0,0,0,0,0,0/22:24/n = s": {"Stalemate", "a lot decides", "Aylin won the lot"},
		"lamlameta 2,2,2,2,2,0,0,3,3,0,1,2/4,3,4,0,1,3,3,2,3,1,2,1/2:0/n f":     {"Lap 1: Sowed 3 from F", "Laps 7 to 994", "Lap 1000: ", "stops after 1,000 laps"},
		"kalah c": {"Sowed 4 from C and ended in their store, making 1", "you move again"},
		"mangala-modern 4,4,4,4,4,3/4,4,4,4,4,3/1:1/s f": {"one stone stays", "never your opponent's", "makes an even number"},
		"oware 1,0,0,0,0,2/0,0,0,0,1,2/21:21/s f":        {"took nothing", "no seeds"},
		"oware 12,0,0,0,0,0/4,4,4,4,4,4/6:6/s a":         {"Skipped the hole it came from", "you skip the hole"},
		"oware 0,0,0,0,0,1/0,0,0,0,0,0/24:23/s f":        {"Feeding:", "no move reaches"},

		"kalah+empty 1,0,0,0,0,1/1,0,0,0,0,1/22:22/s a":                       {"took 1 from their own B", "even if it faces nothing"},
		"kalah 1,0,0,0,0,1/1,0,0,0,0,1/22:22/s a":                             {"Nothing was taken", "that faces seeds"},
		"oware+cycle 0,0,0,0,0,1/1,0,0,0,0,0/24:22/s f a a f b e c d d c e b": {"for the second time", "as soon as a position repeats"},
	} {
		checkHolds(t, VoiceFor("en").ExplainMoves(matchAt(parseGame(record), 0, "Aylin", "Bora")), wants...)
	}
}

func TestWhyAndCaptionsFitTheirMessages(t *testing.T) {
	long := strings.Repeat("🎲", 300)
	everywhere(t, func(t *testing.T, v Voice, rs engine.Ruleset) {
		g := randomGame(rs)
		for n := 1; n < g.Len(); n += 7 {
			m := matchAt(g.Rewind(n), max(0, n-8), long, long)
			checkFits(t, v.ExplainMoves(m), chat.MaxText+1)
			checkFits(t, v.Caption(m, View{Mention: true}), chat.MaxCaption+1)
			checkFits(t, v.Replay(m, n-1, n-1), chat.MaxCaption+1)
			for hole := range rs.Moves(m.Game.Position()).All() {
				checkFits(t, must(v.Preview(m, hole, View{Style: Words})), chat.MaxText+1)
				break
			}
		}
	})
}

// longRun is a move of south's, and then ten of north's.
const longRun = "kalah 2,1,1,1,1,1/1,1,3,2,4,6/12:12/s a a c a b a f a e a b"

func checkHolds(t *testing.T, text chat.Text, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestALongRunIsOneLineAndWhyTellsEachMove(t *testing.T) {
	m := matchAt(parseGame(longRun), 0, "Aylin", "Bora")
	checkHolds(t, VoiceFor("en").Match(m, View{}), "• Aylin sowed A", "• Bora played A, C, A, B, A, F, A, E, A, B and won 10.")
	if why := VoiceFor("en").ExplainMoves(m).String(); strings.Count(why, " sowed ") != m.Game.Len() {
		t.Errorf("want all %d moves in\n%s", m.Game.Len(), why)
	}
}

func TestOwnMoveIsNeverLeftOut(t *testing.T) {
	m := matchAt(parseGame("mangala a b c d e f g a"), 0, "Aylin", "")
	m.Seats[engine.North].Player = match.Player{Computer: match.Easy}
	checkHolds(t, VoiceFor("en").Match(m, View{}), "• Aylin played A.\n(2 earlier moves are not shown.)\n• Computer sowed D")
}

func TestARoundsEndIsAHeadline(t *testing.T) {
	for record, want := range map[string]string{
		"0,0,0,0,0,0,0,0,0,0,0,1/0,0,0,0,0,1,0,0,0,0,0,0/10:36/s l f d": "Round 1: Bora won, 38 to 10.\nHoles for round 2: Bora 12, Aylin 5.\n\n🔵",
		"1,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,1,0,0,0,0,0,0/22:24/n = s":   "Round 1: Bora won, 25 to 23.\nHoles for round 2: Bora 12, Aylin 12.\n\n🔵",
		"1,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,1,0,0,0,0,0,0/23:23/n =":     "Round 1: a draw, with 24 each.",
		"k k a g c": "Round 1: Aylin won, 48 to 0.\n\n🔵",
	} {
		text := VoiceFor("en").Match(matchAt(parseGame("lamlameta "+record), 0, "Aylin", "Bora"), View{})
		checkHolds(t, text, want)
		if strings.Count(text.String(), "Round ") != 1 {
			t.Errorf("the round's end is told twice:\n%s", text)
		}
	}
}
