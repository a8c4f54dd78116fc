package engine_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mancalabot/engine"
)

const (
	lotDue    = "lamlameta 1,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,1,0,0,0,0,0,0/22:24/n ="
	onePair   = " 2,1,0,0,0,0,0,0,0,0,0,x/0,0,0,0,0,1,0,0,0,0,0,0/20:24/s"
	shortGame = "lamlameta k k a g c"
)

func TestARefusalNamesItsReasonAndChangesNothing(t *testing.T) {
	wantRefusal(t, "mangala a g", 7, engine.NoSuchHole)
	wantRefusal(t, "mangala a g", 13, engine.NoSuchHole)
	wantRefusal(t, "mangala a g", 200, engine.NoSuchHole)
	wantRefusal(t, "mangala a g", 0, engine.EmptyHole)
	wantRefusal(t, "mangala a g", engine.LotNorth, engine.NoLotDue)
	wantRefusal(t, "lamlameta", 9, engine.NotOpeningHole)
	wantRefusal(t, "lamlameta"+onePair, 0, engine.PairHole)
	wantRefusal(t, "lamlameta+free"+onePair, 0, engine.PairHole)
	wantRefusal(t, "lamlameta"+onePair, 2, engine.EmptyHole)
	wantRefusal(t, "lamlameta"+onePair, 11, engine.ClosedHole)
	wantRefusal(t, lotDue, 0, engine.AwaitingLot)
	wantRefusal(t, lotDue, engine.Agree, engine.AwaitingLot)
	wantRefusal(t, shortGame, 0, engine.GameOver)
	wantRefusal(t, shortGame, engine.Agree, engine.GameOver)
}

func wantRefusal(t *testing.T, record string, m engine.Move, reason engine.Reason) {
	t.Helper()
	g := parse(record)
	after, err := g.Play(m)
	illegal, ok := errors.AsType[*engine.IllegalMove](err)
	if !ok || *illegal != (engine.IllegalMove{Move: m, Reason: reason}) || after != g {
		t.Errorf("%s %v: got %v, %v; want reason %d", record, m, after, err, reason)
	}
}

func TestBranchesDoNotDisturbEachOther(t *testing.T) {
	trunk := parse("mangala a b c").Rewind(2)
	left, _ := trunk.Play(3)
	right, _ := trunk.Play(4)
	if got, want := fmt.Sprint(trunk, "|", left, "|", right), "mangala a b|mangala a b d|mangala a b e"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestIndexesAreHeldWithinTheGame(t *testing.T) {
	g := parse(shortGame)
	if g.Rewind(-1) != engine.NewGame(g.Ruleset()) || g.Rewind(6) != g {
		t.Errorf("rewound to %v and %v", g.Rewind(-1), g.Rewind(6))
	}
	if all, none := len(g.Traces(-1)), len(g.Traces(6)); all != 5 || none != 0 {
		t.Errorf("got %d and %d traces, want 5 and 0", all, none)
	}
}

func TestARoundBeginsWithItsRefill(t *testing.T) {
	for record, want := range map[string]int{
		"mangala a": 1, shortGame: 1, lotDue: 1, lotDue + " s": 2, lotDue + " s k": 2, "lamlameta = =": 3,
	} {
		if got := parse(record).Round(); got != want {
			t.Errorf("%s: round %d, want %d", record, got, want)
		}
	}
}

func TestAGameNeverOutgrowsItsRecord(t *testing.T) {
	longest := "lamlameta" + strings.Repeat(" =", 100_000)
	if _, err := parse(longest).Play(engine.Agree); err == nil {
		t.Error("move 100,001 was played")
	}
	// The first move is illegal, so this message shows that none was tried.
	_, err := engine.ParseRecord("mangala" + strings.Repeat(" z", 100_001))
	if want := "a record holds at most 100000 moves, and this one has 100001"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestGamesAndRulesetsAreStoredAsText(t *testing.T) {
	type stored struct {
		Rules engine.Ruleset
		Game  engine.Game
	}
	g := parse("mangala+six a")
	for text, want := range map[string]stored{
		`{"Rules":"mangala+six","Game":"mangala+six a"}`: {g.Ruleset(), g},
		`{"Rules":"","Game":""}`:                         {},
	} {
		if data, err := json.Marshal(want); string(data) != text {
			t.Errorf("wrote %s, %v; want %s", data, err, text)
		}
		var got stored
		if err := json.Unmarshal([]byte(text), &got); err != nil || got != want {
			t.Errorf("read %s as %v, %v", text, got, err)
		}
	}
	if err := g.UnmarshalText([]byte("mangala z")); err == nil || g.Len() != 1 {
		t.Errorf("a bad record gave %v and left %v", err, g)
	}
}

func TestTheZeroGameRefusesMoves(t *testing.T) {
	g := engine.NewGame(engine.Ruleset{})
	if _, err := g.Play(engine.Agree); err == nil || !g.IsZero() {
		t.Errorf("got %q, %v", g, err)
	}
}

func TestRulesetsDescribeThemselves(t *testing.T) {
	r := parse("lamlameta+free").Ruleset()
	got := fmt.Sprintln(engine.Games(), r.Name(), r.Base(), r.HouseRules(), r.Options(), r.Offered(), r.Counters())
	if want := "[mangala lamlameta mangala-modern kalah oware] lamlameta lamlameta [free] [round free] [lamlameta+round lamlameta] 48\n"; got != want {
		t.Errorf("\n got %swant %s", got, want)
	}
	matches := slices.DeleteFunc(engine.Rulesets(), func(r engine.Ruleset) bool { return !r.HasRounds() })
	if got := fmt.Sprint(len(engine.Rulesets()), matches); got != "23 [lamlameta lamlameta+free]" {
		t.Errorf("rulesets, and those with rounds: %s", got)
	}
}

func TestMovesAreWrittenAsInARecord(t *testing.T) {
	got := fmt.Sprint(engine.Move(0), engine.Move(11), engine.Lot(engine.South), engine.Lot(engine.North), engine.Agree, engine.Move(26))
	if want := "a l s n = ?"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if column, ok := engine.Agree.Column(); ok {
		t.Errorf("an agreement names column %d", column)
	}
}

func TestAHoleOffTheBoardIsNeitherFullNorClosed(t *testing.T) {
	p := parse("mangala").Position()
	for _, h := range []engine.Hole{{Column: -1}, {Column: 7}, {Side: engine.North, Column: 7}} {
		if p.Count(h) != 0 || p.Closed(h) {
			t.Errorf("%v holds %d, closed %t", h, p.Count(h), p.Closed(h))
		}
	}
}

func TestKalahHasOneNumberOfSeeds(t *testing.T) {
	_, err := engine.ParseRuleset("kalah+seeds6+empty+seeds3")
	if want := "kalah cannot have both seeds6 and seeds3; keep one"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
	if r := parse("kalah+empty+seeds6+seeds6").Ruleset(); r.String() != "kalah+seeds6+empty" || r.Counters() != 72 {
		t.Errorf("got %v, with %d seeds", r, r.Counters())
	}
}

func TestTheLargestHandfulIsSown(t *testing.T) {
	// Five laps of thirteen, and six more that end in the store.
	got := parse("kalah+seeds6 71,0,0,0,0,0/1,0,0,0,0,0/0:0/s a").Position().String()
	if want := "5,6,6,6,6,6/6,5,5,5,5,5/6:0/s"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// turnedNotation turns a position round by rewriting its notation.
func turnedNotation(p engine.Position) string {
	reversed := func(list, sep string) string {
		items := strings.Split(list, sep)
		slices.Reverse(items)
		return strings.Join(items, sep)
	}
	parts := strings.Split(p.String(), "/")
	return strings.Join([]string{reversed(parts[1], ","), reversed(parts[0], ","), reversed(parts[2], ":"), "s" + parts[3][1:]}, "/")
}

func TestAGameFromHereIsTheOneThatItsNotationGives(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, rules := range engine.Rulesets() {
		for g := engine.NewGame(rules); g.Position().Phase() != engine.Over && g.Len() < 400; g, _ = g.Play(randomMove(g, rng)) {
			p := g.Position()
			if p.Phase() == engine.LotDue {
				continue
			}
			want := parse(rules.String() + " " + p.String())
			if got := g.FromHere(); got != want {
				t.Fatalf("from %v: got %v", want, got)
			}
			if p.Turn() == engine.North {
				want = parse(rules.String() + " " + turnedNotation(p))
			}
			if got := g.SouthToMove(); got != want {
				t.Fatalf("%v with south to move: got %v, want %v", p, got, want)
			}
		}
	}
}
