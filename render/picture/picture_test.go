package picture

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"mancalabot/engine"
)

var mangala = must(engine.ParseRuleset("mangala"))

type turn struct {
	rules engine.Ruleset
	moves []engine.Trace
}

// turnOf returns the last n moves of a record.
func turnOf(record string, n int) turn {
	g := must(engine.ParseRecord(record))
	return turn{g.Ruleset(), g.Traces(g.Len() - n)}
}

func lastMove(record string) engine.Trace { return turnOf(record, 1).moves[0] }

// longTurn is seventeen moves, each of which ends in the store.
const longTurn = "kalah 6,4,2,3,1,1/4,4,4,4,4,4/3:4/s f d f e f a f b f e f c f d f e f"

// randomMoves plays a game of each ruleset at random, and returns each move as a turn.
func randomMoves() (all []turn) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range engine.Rulesets() {
		g := engine.NewGame(rules)
		for g.Position().Phase() != engine.Over && g.Len() < 400 {
			moves := slices.Collect(rules.Moves(g.Position()).All())
			if len(moves) == 0 {
				moves = []engine.Move{engine.LotSouth, engine.LotNorth}
			}
			g = must(g.Play(moves[random.IntN(len(moves))]))
		}
		for moves := range slices.Chunk(g.Traces(0), 1) {
			all = append(all, turn{rules, moves})
		}
	}
	return all
}

func TestTheLastMoveIsMarked(t *testing.T) {
	s := sceneAfter(lastMove("mangala 0,2,0,2,0,0,5/5,5,5,5,5,5,5/11:15/s b"))
	want := [maxColumns]holeState{1: {began: true}, 2: {taken: 1}, 3: {taken: 3, reached: true}, 6: {count: 5}}
	if got := s.holes[engine.South]; got != want {
		t.Errorf("south's row is %+v, want %+v", got, want)
	}
	if want := [2]seat{{won: 15, gained: 4}, {won: 15, role: role{toMove: true}}}; s.seats != want {
		t.Errorf("the seats are %+v, want %+v", s.seats, want)
	}
}

func TestAMoveThatLedElsewhereIsNotMarked(t *testing.T) {
	tr := lastMove("mangala a")
	if !bytes.Equal(must(Position(mangala, tr.Before, &tr, engine.South)), must(Position(mangala, tr.Before, nil, engine.South))) {
		t.Error("the position before a move shows its marks")
	}
}

func TestFramesKeepToTheEngine(t *testing.T) {
	turns := randomMoves()
	for _, record := range heavy {
		turns = append(turns, turnOf(record, 1))
	}
	counters := func(s scene) int {
		n := s.hand.count + s.flight.count
		for _, side := range sides {
			n += s.seats[side].won
			for _, h := range s.holes[side] {
				n += h.count
			}
		}
		return n
	}
	for _, turn := range turns {
		tr := turn.moves[0]
		frames := framesOf(tr)
		if len(frames) > maxFrames+2 {
			t.Fatalf("%v %v: %d frames", tr.Before, tr.Move, len(frames))
		}
		for i, f := range frames {
			if got, want := counters(f.scene), counters(sceneOf(tr.Before)); got != want {
				t.Fatalf("%v %v: frame %d shows %d counters of %d", tr.Before, tr.Move, i, got, want)
			}
		}
		if tr.Before.Phase() == engine.LotDue || tr.After.Phase() == engine.Opening {
			if sceneAfter(tr).holes != sceneOf(tr.After).holes {
				t.Fatalf("%v %v: a new round has old marks", tr.Before, tr.Move)
			}
			continue
		}
		played, after := frames[len(frames)-2].scene, sceneAfter(tr)
		if played.holes != after.holes || played.seats[0].won != after.seats[0].won {
			t.Fatalf("%v %v: the steps lead to %+v, want %v", tr.Before, tr.Move, played, tr.After)
		}
	}
}

func TestAShortMoveShowsEveryCounter(t *testing.T) {
	var hands []int
	for _, f := range framesOf(lastMove("mangala a")) {
		if s := f.scene; s.hand.shown && s.flight.count == 0 {
			hands = append(hands, s.hand.count)
		}
	}
	if want := []int{5, 4, 3, 2, 1, 0}; !slices.Equal(hands, want) {
		t.Errorf("the hand held %v, want %v", hands, want)
	}
}

func TestASkipAndAFacedPairEachGetAFrame(t *testing.T) {
	for record, shows := range map[string]func(scene) bool{
		"k": func(s scene) bool { return s.holes[engine.North][11].skipped },
		"i": func(s scene) bool { h := s.holes[engine.North][9]; return h.faced && h.count == 2 },
	} {
		tr := lastMove("lamlameta 0,0,3,0,1,0,0,0,1,0,4,2/2,0,1,3,0,0,2,0,1,2,0,2/12:12/s " + record)
		if !slices.ContainsFunc(framesOf(tr), func(s frame) bool { return shows(s.scene) }) {
			t.Errorf("move %s does not show the pair", record)
		}
	}
}

func TestATurnShowsEachOfItsMovesWithinTheFrames(t *testing.T) {
	moves := turnOf(longTurn, 17).moves
	frames := framesOf(moves...)
	if len(frames) > maxFrames+2 {
		t.Errorf("%d frames", len(frames))
	}
	for n, tr := range moves {
		at := slices.IndexFunc(frames, func(f frame) bool { return f.scene == sceneAfter(tr) })
		if at < 0 {
			t.Fatalf("move %d is not shown in its place", n+1)
		}
		frames = frames[at:]
	}
}

func TestTheEndlessRelayIsEndless(t *testing.T) {
	stopped := func(s engine.Step) bool { return s.Kind == engine.LapLimit }
	if !slices.ContainsFunc(lastMove(heavy["endless"]).Steps, stopped) {
		t.Error("the relay ends by itself, so it no longer tests the limits")
	}
}

func TestDrawingAtOnceGivesTheSamePictures(t *testing.T) {
	tr := lastMove("mangala 0,2,0,2,0,0,5/5,5,5,5,5,5,5/11:15/s b")
	var files [4][]byte
	var all sync.WaitGroup
	for i := range files {
		all.Go(func() {
			files[i] = append(must(Position(mangala, tr.After, &tr, engine.South)), must(Turn(mangala, []engine.Trace{tr}, engine.South))...)
		})
	}
	all.Wait()
	if len(slices.CompactFunc(files[:], bytes.Equal)) != 1 {
		t.Error("the pictures differ")
	}
}

func TestNoPositionIsAnError(t *testing.T) {
	if _, err := Position(mangala, engine.Position{}, nil, engine.South); err == nil {
		t.Error("drew the zero position")
	}
	if _, err := Turn(mangala, []engine.Trace{{}}, engine.South); err == nil {
		t.Error("animated the zero trace")
	}
	if _, err := Turn(mangala, nil, engine.South); err == nil {
		t.Error("animated no moves")
	}
}
