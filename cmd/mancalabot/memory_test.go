package main

import (
	"io"
	"math"
	"runtime/debug"
	"strings"
	"testing"

	"mancalabot/engine/search"
)

const noLimit = math.MaxInt64

func TestTheSmallestMemoryLimitHolds(t *testing.T) {
	for _, c := range []struct {
		container uint64
		runtime   int64
		want      memoryLimit
	}{
		{0, noLimit, memoryLimit{256e6, fromDefault}},
		{math.MaxUint64, 1e9, memoryLimit{256e6, fromDefault}},
		{200e6, noLimit, memoryLimit{200e6, fromContainer}},
		{200e6, 220e6, memoryLimit{200e6, fromContainer}},
		{200e6, 150e6, memoryLimit{150e6, fromVariable}},
		{0, 150e6, memoryLimit{150e6, fromVariable}},
	} {
		if got := smallestLimit(c.container, c.runtime); got != c.want {
			t.Errorf("container %d, runtime %d: got %v, want %v", c.container, c.runtime, got, c.want)
		}
	}
}

func TestASmallerLimitIsTakenFromTheTables(t *testing.T) {
	for _, c := range []struct{ limit, runtime, tables int64 }{
		{256e6, 220e6, 126e6},
		{200e6, 164e6, 70e6},
		{130e6, 94e6, 0},
		{100e6, 94e6, 0},
		{50e6, 50e6, 0},
	} {
		if m := (memoryLimit{bytes: c.limit}); m.forRuntime() != c.runtime || int64(m.forTables()) != c.tables {
			t.Errorf("%d gives the runtime %d and the tables %d", c.limit, m.forRuntime(), m.forTables())
		}
	}
	if got := smallestLimit(0, noLimit).forTables(); got < search.PlainTablesBytes {
		t.Errorf("the default leaves %d bytes, too few for every plain game's table", got)
	}
}

// limitReader is an empty input that notes the runtime's limit when it is read.
type limitReader struct{ limit int64 }

func (r *limitReader) Read([]byte) (int, error) {
	r.limit = debug.SetMemoryLimit(-1)
	return 0, io.EOF
}

func TestTheConsoleKeepsToASmallLimitAndWarnsOfIt(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(120e6))
	var in limitReader
	var stdout, stderr strings.Builder
	status := run(t.Context(), []string{"--db", t.TempDir() + "/games.db", "console"}, process{func(string) string { return "" }, &in, &stdout, &stderr})
	if want := `limit="120 MB" from=GOMEMLIMIT needed="130 MB"`; status != 0 || in.limit != besideTables || !strings.Contains(stderr.String(), want) {
		t.Errorf("status %d, with a limit of %d:\n%s", status, in.limit, &stderr)
	}
}
