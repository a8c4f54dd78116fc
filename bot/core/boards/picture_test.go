package boards

import (
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
)

func TestABusyRendererTurnsAwayAndRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const waiting = 3
		rr, done := &Renderer{pictures: newRenderLimiter(1, waiting)}, make(chan struct{})
		drawing := func() ([]byte, error) { <-done; return io.ReadAll(strings.NewReader("png")) }
		var wg sync.WaitGroup
		for range waiting {
			wg.Go(func() {
				if rr.Picture(t.Context(), drawing) == nil {
					t.Error("somebody with a place in the queue was turned away")
				}
			})
		}
		synctest.Wait()
		if rr.Picture(t.Context(), drawing) != nil {
			t.Error("the queue is not bounded")
		}
		close(done)
		wg.Wait()
		if rr.Picture(t.Context(), drawing) == nil {
			t.Error("the renderer stayed busy")
		}
	})
}
