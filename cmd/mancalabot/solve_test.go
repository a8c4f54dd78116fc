package main

import (
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/engine/search"
)

const kalahEnding = "kalah 1,0,0,0,1,2/0,2,0,0,2,0/14:26/s"

func TestSolvePrintsEveryMovesValue(t *testing.T) {
	got := invoke(t, nil, "", append([]string{"solve", "--memory", "70MB"}, strings.Fields(kalahEnding)...)...)
	if want := "south to move: lead -12, by A or F\n  A  -12\n  E  -18\n  F  -12\nproven in "; got.status != 0 || got.stderr != "" || !strings.HasPrefix(got.stdout, want) {
		t.Errorf("got %+v, want %q", got, want)
	}
	got = invoke(t, nil, "", "solve", "--memory", "70MB", "--json", kalahEnding)
	if want := `{"score":-12,"exact":true,"low":-12,"high":-12,"best":["a","f"],"moves":[{"move":"a","score":-12,"exact":true,"low":-12,"high":-12},`; !strings.HasPrefix(got.stdout, want) {
		t.Errorf("got %+v, want %s", got, want)
	}
}

func TestSolveGivesBoundsWhenItsTimeIsUp(t *testing.T) {
	got := invoke(t, nil, "", "solve", "--memory", "70MB", "--time", "1ns", "kalah")
	if got.status != 0 || !strings.Contains(got.stdout, "lead -46 to +48\n") || !strings.Contains(got.stdout, "stopped") {
		t.Errorf("got %+v", got)
	}
	got = invoke(t, nil, "", "solve", "--memory", "70MB", "--time", "1ns", "--json", "oware")
	if want := `{"score":null,"exact":false,"low":-48,"high":48,"best":[],`; !strings.HasPrefix(got.stdout, want) {
		t.Errorf("got %+v, want %s", got, want)
	}
}

func TestProgressRewritesOneLineOfATerminal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		progress := newSolveProgress(&screen)
		progress.terminal = true
		solution := search.Solution{Nodes: 1_234_567, Endings: 15, Moves: []search.MoveBounds{
			{Move: 0, Bounds: search.Bounds{Low: -2, High: -2}}, {Move: 1, Bounds: search.Bounds{Low: -10, High: 4}},
		}}
		for range 2 {
			progress.report(solution) // too soon after the last
			time.Sleep(time.Second)
			progress.report(solution)
		}
		progress.clear()
		const line = ": lead -2 to +4, 1 of 2 moves, 1.2 M nodes, endings to 15"
		if want := eraseLine + "1s" + line + eraseLine + "2s" + line + eraseLine; screen.String() != want {
			t.Errorf("got %q, want %q", &screen, want)
		}
	})
}

func TestSolveTakesNoMoreMemoryThanTheMachineHas(t *testing.T) {
	for _, c := range []struct{ asked, installed, want byteSize }{
		{4 << 40, 8 << 30, 6 << 30},
		{1 << 30, 8 << 30, 1 << 30},
		{1 << 30, 1 << 20, leastMemory},
		{4 << 40, 0, 4 << 40},
	} {
		if got := c.asked.within(c.installed); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
	if got := installedMemory(); runtime.GOOS == "linux" && got < leastMemory {
		t.Errorf("this machine is said to have %d bytes", got)
	}
}
