package bot

import (
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
)

func TestABusyEaselTurnsAwayAndRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const waiting = 3
		b, e, done := &Bot{}, newEasel(waiting), make(chan struct{})
		drawing := func() ([]byte, error) { <-done; return io.ReadAll(strings.NewReader("png")) }
		var wg sync.WaitGroup
		for range waiting {
			wg.Go(func() {
				if b.draw(e, drawing) == nil {
					t.Error("somebody with a place in the queue was turned away")
				}
			})
		}
		synctest.Wait()
		if b.draw(e, drawing) != nil {
			t.Error("the queue is not bounded")
		}
		close(done)
		wg.Wait()
		if b.draw(e, drawing) == nil {
			t.Error("the easel stayed busy")
		}
	})
}
