package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnyLineEndWillDo(t *testing.T) {
	var got []string
	err := eachRecord(strings.NewReader("\uFEFFmangala a\rMANGALA  b\r\n\r\nmangala c\n"), func(r record) error {
		got = append(got, fmt.Sprint(r.line, " ", r.game))
		return r.err
	})
	if want := "1 mangala a, 2 mangala b, 4 mangala c"; err != nil || strings.Join(got, ", ") != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
