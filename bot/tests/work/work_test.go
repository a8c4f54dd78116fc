// The race detector empties pools at random, which makes regular expressions allocate.
//go:build !race

// Package work bounds the work of reading what people send.
package work

import (
	"context"
	"io"
	"runtime"
	"strings"
	"testing"

	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
)

// FuzzWork repeats a piece of text up to the limit of a message or of a file. Memory that is
// allocated stands for work, since it does not depend on how busy the machine is.
func FuzzWork(f *testing.F) {
	const fixed, perByte, uploadLimit = 8 << 20, 200, 256 << 10
	for _, seed := range [][2]string{
		{"/settings daily 9", " x"}, {"/settings daily 9", " ﷺ"}, {"/rules", " mangla"}, {"why", " ﷺ"}, {"/study kalah", " ﷺ"},
		{"", "12,Aylin Demir,2026/03/02,4.5\n"}, {"kalah", "+empty"}, {"oware", " A f"}, {"", "[Event \"x\"]\n"}, {"1.", " x\n"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, start, piece string) {
		if piece == "" || len(start) > 100 {
			return
		}
		rig := bottest.New(t)
		s := rig.Core()
		rig.Start()
		filled := func(size int) string { return start + strings.Repeat(piece, (size-len(start))/len(piece)) }
		file := s.Said("aylin", "private-aylin", "")
		file.Upload = &chat.Upload{Open: func(context.Context) (io.ReadCloser, error) {
			return io.NopCloser(strings.NewReader(filled(uploadLimit))), nil
		}}
		for size, ev := range map[int]chat.Event{
			100: s.Said("aylin", "private-aylin", filled(100)), 1000: s.Said("aylin", "private-aylin", filled(1000)), uploadLimit: file,
		} {
			allocated := func() uint64 {
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				s.Handle(ev)
				runtime.ReadMemStats(&after)
				return after.TotalAlloc - before.TotalAlloc
			}
			// The first use of a reader may build its tables.
			allocated()
			if bytes := allocated(); bytes > uint64(fixed+perByte*size) {
				t.Errorf("%d bytes of %q after %q took %d MB", size, piece, start, bytes>>20)
			}
		}
	})
}
