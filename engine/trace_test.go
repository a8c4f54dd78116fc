package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"mancalabot/engine"
)

// A table is a board of loose counters on which a trace is acted out by hand.
type table struct {
	holes [2][12]int
	won   [2]int
	hand  int
}

func tableOf(p engine.Position) (t table) {
	for side := range engine.Side(2) {
		t.won[side] = p.Won(side)
		for column := range p.Columns() {
			t.holes[side][column] = p.Count(engine.Hole{Side: side, Column: column})
		}
	}
	return t
}

func (t table) total() int {
	total := t.won[0] + t.won[1] + t.hand
	for column := range 12 {
		total += t.holes[0][column] + t.holes[1][column]
	}
	return total
}

// act performs a step and reports whether what it says was true.
func (t *table) act(step engine.Step) (ok bool) {
	hole := &t.holes[step.Hole.Side][step.Hole.Column]
	switch step.Kind {
	case engine.Lift:
		ok = t.hand == 0 && *hole == step.Count && *hole > 0
		t.hand, *hole = *hole, 0
	case engine.Drop:
		t.hand--
		*hole++
		ok = t.hand >= 0 && *hole == step.Count
	case engine.Skip:
		ok = t.hand > 0 && (*hole == 2 || *hole == 0)
	case engine.Facing:
		ok = t.hand == 0 && *hole == 1 && t.holes[step.Hole.Side.Other()][step.Hole.Column] > 0
	case engine.Store:
		t.hand--
		t.won[step.Side]++
		ok = t.hand >= 0 && t.won[step.Side] == step.Count
	case engine.Capture, engine.Gather:
		ok = *hole == step.Count && *hole > 0
		t.won[step.Side] += *hole
		*hole = 0
	case engine.RowEmpty:
		ok = t.holes[step.Side] == [12]int{}
	case engine.RoundEnd:
		ok = t.won[step.Side] == step.Count
	case engine.LotWon:
		ok = t.won[step.Side]%2 == 1
		t.won[step.Side]++
		t.won[step.Side.Other()]--
	case engine.Refill:
		for column := range step.Count {
			if step.Side == engine.North {
				column = 11 - column
			}
			t.holes[step.Side][column] += 2
			t.won[step.Side] -= 2
		}
		ok = t.won[step.Side] >= 0
	default:
		ok = t.hand == 0
	}
	return ok
}

// checkTrace acts out the steps on Before and expects to arrive at After.
func checkTrace(tr engine.Trace) error {
	t := tableOf(tr.Before)
	for i, step := range tr.Steps {
		if !t.act(step) {
			return fmt.Errorf("%v %v: step %d, %+v, is untrue", tr.Before, tr.Move, i, step)
		}
	}
	if t != tableOf(tr.After) {
		return fmt.Errorf("%v %v: the steps lead to %v, not to %v", tr.Before, tr.Move, t, tr.After)
	}
	return nil
}

// tell writes steps briefly: a hole is its side's initial and its letter.
func tell(steps []engine.Step) string {
	formats := map[engine.StepKind]string{
		engine.Lift: "lift H N", engine.Drop: "H=N", engine.Skip: "skip H", engine.Facing: "facing H",
		engine.Capture: "S captures H N", engine.LapLimit: "lap limit", engine.Pass: "S passes",
		engine.RowEmpty: "S is empty", engine.Repeated: "repeated", engine.Dragged: "dragged",
		engine.Blocked: "blocked", engine.Agreed: "agreed", engine.Gather: "S gathers H N",
		engine.RoundEnd: "S has N", engine.LotWon: "S wins the lot", engine.Refill: "S fills N",
		engine.Store: "S stores N", engine.Again: "S again", engine.Fed: "S is fed", engine.Void: "void at H",
		engine.Unfed: "S cannot feed", engine.OverHalf: "S has over half",
	}
	var told []string
	for _, step := range steps {
		hole := fmt.Sprintf("%.1v%c", step.Hole.Side, 'A'+step.Hole.Column)
		fields := strings.NewReplacer("H", hole, "S", step.Side.String(), "N", fmt.Sprint(step.Count))
		told = append(told, fields.Replace(formats[step.Kind]))
	}
	return strings.Join(told, ", ")
}

func TestTheLastMoveIsTold(t *testing.T) {
	for _, c := range []struct{ name, record, steps, turn string }{
		{
			"a capture across the rows", "mangala 4,0,0,0,0,2,0/5,5,5,5,5,5,2/16:16/s f",
			"lift sF 2, sG=1, nG=3, south captures nG 3, south captures sG 1", "/n",
		},
		{
			"an empty row passes", "mangala 1,1,0,0,0,0,0/0,0,0,0,0,0,0/34:34/s a",
			"lift sA 1, sB=2, north passes", "/s",
		},
		{
			"a skipped pair", "lamlameta 0,0,0,0,0,0,0,0,0,0,0,1/1,0,0,0,0,0,0,0,0,0,0,2/22:22/s l",
			"lift sL 1, skip nL, nK=1", "/n",
		},
		{
			"a relay and a sweep", "lamlameta 1,1,0,0,0,0,0,0,0,0,0,0/1,0,0,2,0,2,0,0,0,0,0,0/21:20/s a",
			"lift sA 1, sB=2, lift sB 2, sC=1, sD=1, facing sD, south captures nF 2, south captures nD 2", "/n",
		},
		{
			"closed holes give no step", "lamlameta 1,x,x,x,x,x,x,x,x,x,x,x/1,0,0,0,0,0,0,0,0,0,0,0/0:46/s a",
			"lift sA 1, nL=1", "/n",
		},
		{
			"a row of pairs passes", "lamlameta 0,0,0,0,0,0,0,0,0,0,0,2/2,0,0,0,0,0,0,0,0,0,0,1/22:21/n l",
			"lift nL 1, nK=1, south passes", "/n",
		},
		{
			"an empty row ends the round", "lamlameta 1,0,0,0,0,0,0,0,0,0,0,1/0,0,0,0,0,0,0,0,0,0,0,0/28:18/s a",
			"lift sA 1, sB=1, north is empty, south gathers sB 1, south gathers sL 1, " +
				"south has 30, north has 18, south fills 12, north fills 9", "/n*",
		},
		{
			"a lot is called", lotDue,
			"agreed, south gathers sA 1, north gathers nF 1, south has 23, north has 25", "/?",
		},
		{"a lot is drawn", lotDue + " n", "north wins the lot, south fills 11, north fills 12", "/s*"},
		{"a lot ends the match", "lamlameta 0,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0,0,0,0,0/1:47/? n", "north wins the lot", "0:48/-"},
		{"a store gives another move", "kalah c", "lift sC 4, sD=5, sE=5, sF=5, south stores 1, south again", "1:0/s"},
		{"one stone stays", "mangala-modern d", "lift sD 4, sD=1, sE=5, sF=5, south stores 1, south again", "1:0/s"},
		{
			"a capture empties the other row", "kalah 1,0,0,0,0,2/0,3,0,0,0,0/20:22/s a",
			"lift sA 1, sB=1, facing sB, south captures nB 3, south captures sB 1, north is empty, south gathers sF 2", "26:22/-",
		},
		{
			"an emptied row takes the other", "mangala-modern 0,0,0,0,0,1/2,0,0,0,0,0/22:23/s f",
			"lift sF 1, south stores 23, south is empty, south gathers nA 2", "25:23/-",
		},
		{"a void capture", "oware 1,0,0,0,0,2/0,0,0,0,1,2/21:21/s f", "lift sF 2, nF=3, nE=2, void at nE", "21:21/n"},
		{"feeding", "oware 1,0,0,0,0,1/0,0,0,0,0,0/23:23/s f", "lift sF 1, nF=1, north is fed", "/n"},
		{
			"a row that cannot be fed", "oware 0,0,0,0,0,1/0,0,0,0,0,0/24:23/s f",
			"lift sF 1, nF=1, north is fed, north cannot feed, north gathers nF 1", "24:24/-",
		},
		{
			"25 ends it", "oware 1,0,0,0,0,1/1,0,0,0,0,1/23:21/s f",
			"lift sF 1, nF=2, south captures nF 2, south has over half, south gathers sA 1, north gathers nA 1", "26:22/-",
		},
		{
			"one round has no tally", "lamlameta+round 1,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0,0,0,0,0/23:24/s a",
			"lift sA 1, sB=1, north is empty, south gathers sB 1", "24:24/-",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := parse(c.record)
			tr := g.Traces(g.Len() - 1)[0]
			if got := tell(tr.Steps); got != c.steps {
				t.Errorf("\n got %s\nwant %s", got, c.steps)
			}
			if !strings.HasSuffix(tr.After.String(), c.turn) {
				t.Errorf("%v does not end in %s", tr.After, c.turn)
			}
		})
	}
}

func TestAnEndingNamesItsCause(t *testing.T) {
	causes := map[string]string{
		"an endless relay stops after 1000 laps":                      "lap limit",
		"200 moves without a capture end the round":                   "dragged",
		"a stalemate leaves odd counters, and the lot falls to south": "repeated",
		"an agreed ending, and the winner of a levelling lot opens":   "agreed",
		"the round ends, the weaker player loses holes and opens":     "south is empty",
		"after a level round the player who could not move opens":     "north is empty",
	}
	for _, game := range readGames(t, "testdata/edges.jsonl") {
		name := strings.TrimPrefix(game.Name, "lamlameta: ")
		cause, ok := causes[name]
		if !ok {
			continue
		}
		delete(causes, name)
		var steps []engine.Step
		for _, tr := range parse(game.Record).Traces(0) {
			steps = append(steps, tr.Steps...)
		}
		if n := strings.Count(tell(steps), cause); n != 1 {
			t.Errorf("%s: %q is told %d times, want once", name, cause, n)
		}
	}
	if len(causes) > 0 {
		t.Errorf("no record for %v", causes)
	}
}
