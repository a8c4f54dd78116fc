package main

import (
	"strings"
	"testing"
)

func TestEverySpellingGivesTheSameAnswer(t *testing.T) {
	for _, command := range [][]string{{"replay"}, {"replay", "--json"}, {"analyse", "--depth=3"}} {
		want := invoke(t, nil, "oware f a b b\noware f a b b\noware f a b b\nkalah c f e\n", command...)
		got := invoke(t, nil, "oware F f B e\n4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves FfBe\n[Event \"?\"]\n\n1. F f\n2. B e\nkalah 3 6 2\n", command...)
		if got != want || want.status != 0 || want.stdout == "" {
			t.Errorf("%v: got %+v\nwant %+v", command, got, want)
		}
	}
	if got, want := invoke(t, nil, "", "perft", "--depth=4", "oware F f B e"), invoke(t, nil, "", "perft", "--depth=4", "oware f a b b"); got != want {
		t.Errorf("perft: got %+v, want %+v", got, want)
	}
}

func TestMovesPastTheEndGetAWarning(t *testing.T) {
	got := invoke(t, nil, "\n0-0-0-0-1-1-1-1-0-0-0-1-23-20-S moves FbE\n", "replay", "--json")
	want := outcome{
		stdout: `{"positions":["0,0,0,0,0,0/0,0,0,0,0,0/26:22/-"],"result":"south"}` + "\n",
		stderr: "line 2: warning: the game ends at move 1; the record's 2 more are left out\n",
	}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnIllegalMoveIsPlaced(t *testing.T) {
	const (
		input = "[South \"Ama\"]\n\n1. A a\n2. A b\n\n[South \"Kofi\"]\n1. A\nkalah g\n"
		want  = "line 4: move 3 (2. A): cannot play A: that hole is empty; south can play B, C, D, E, F"
	)
	got := invoke(t, nil, input, "replay")
	if got.status != exitFailure || !strings.HasPrefix(got.stderr, want+"\nline 8: move 1") || !strings.Contains(got.stdout, `South "Kofi"`) {
		t.Errorf("got %+v", got)
	}
	lines := strings.Split(invoke(t, nil, input, "replay", "--json").stdout, "\n")
	if len(lines) != 4 || lines[0] != `{"error":"`+want+`"}` || !strings.HasPrefix(lines[2], `{"error":"move 1: cannot play g`) {
		t.Errorf("got %q", lines)
	}
}

func TestANumberAfterKalahIsAMoveAndSaysSo(t *testing.T) {
	const warning = `warning: 3 was read as a move; for 3 seeds in each hole, write "kalah 3 seeds"` + "\n"
	want := invoke(t, nil, "", "perft", "--depth=3", "kalah", "c")
	if want.stderr = warning; invoke(t, nil, "", "perft", "--depth=3", "kalah", "3") != want {
		t.Errorf("perft does not give %+v", want)
	}
	want = invoke(t, nil, "kalah c", "replay", "--json")
	if want.stderr = "line 1: " + warning; invoke(t, nil, "kalah 3", "replay", "--json") != want {
		t.Errorf("replay does not give %+v", want)
	}
	if got := invoke(t, nil, "", "solve", "--memory=70MB", "--time=1ns", "kalah", "3"); got.stderr != warning || got.status != 0 {
		t.Errorf("solve: got %+v", got)
	}
}

func TestAnEmptyInputIsNamed(t *testing.T) {
	for _, command := range [][]string{{"replay"}, {"replay", "--json"}, {"analyse", "--depth=1"}} {
		for _, input := range []string{"", "\uFEFF \r\n\n"} {
			if got := invoke(t, nil, input, command...); got.status != exitFailure || got.stdout != "" || !strings.Contains(got.stderr, "the input is empty") {
				t.Errorf("%v of %q: got %+v", command, input, got)
			}
		}
	}
}

func TestAFileThatIsNotUTF8GivesItsMovesAndTheCause(t *testing.T) {
	got := invoke(t, nil, "[South \"Jos\xe9\"]\n[North \"Kofi\"]\n1. F f\n", "replay")
	want := invoke(t, nil, "[North \"Kofi\"]\n1. F f\n", "replay")
	if got.status != 0 || got.stdout != want.stdout || !strings.HasPrefix(got.stderr, "line 1: warning: the text is not UTF-8") {
		t.Errorf("got %+v", got)
	}
}
