package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestAnalyseAnswersEveryLine(t *testing.T) {
	records := "mangala 0,1,0,0,0,3,0/1,0,0,0,0,2,0/32:31/s\nmangala =\nlamlameta 1,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,1,0,0,0,0,0,0/22:24/n =\nchess\nmangala\n"
	got := invoke(t, nil, records, "analyse", "--json", "--depth", "9")
	lines := strings.Split(strings.TrimSpace(got.stdout), "\n")
	if got.status != exitFailure || len(lines) != 5 {
		t.Fatalf("got %+v", got)
	}
	for i, want := range []string{`{"best":"f","score":`, "the game is over", "a lot is due", "there is no game", `"depth":9,`} {
		if !strings.Contains(lines[i], want) || !json.Valid([]byte(lines[i])) {
			t.Errorf("line %d is %s, want %s", i+1, lines[i], want)
		}
	}
	if !strings.HasSuffix(lines[0], `"exact":true}`) || !strings.HasSuffix(lines[4], `"exact":false}`) {
		t.Errorf("only the ending is proven, but got\n%s", got.stdout)
	}
	if again := invoke(t, nil, records, "analyse", "--json", "--depth", "9"); again != got {
		t.Errorf("a second run gave %+v", again)
	}
}
