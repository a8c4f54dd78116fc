package search

import "testing"

func TestExplainFindsThePlainestReason(t *testing.T) {
	for record, want := range map[string]Hint{
		"mangala 0,0,0,0,0,0,2/1,1,1,1,1,1,1/30:31/s g": {Motive: OnlyMove},
		"mangala 3,2,0,2,0,0,5/5,5,5,5,5,5,5/11:12/s a": {Motive: Captures, Count: 4},
		"mangala 2,1,1,0,0,0,0/0,0,0,0,0,0,0/33:33/s a": {Motive: MovesAgain},
		"mangala 2,2,4,0,4,0,0/2,4,0,0,0,0,0/26:26/s a": {Motive: Defends, Count: 6},
		"mangala 1,1,0,0,0,0,1/0,0,0,0,0,3,1/31:32/s a": {Motive: Prepares, Count: 2},
		"mangala c": {Motive: LongRun},
	} {
		g := parse(record)
		want.Move = g.Traces(0)[0].Move
		if got := Explain(g.Rewind(0), want.Choice); got != want {
			t.Errorf("%s: got %+v, want %+v", record, got, want)
		}
	}
}
