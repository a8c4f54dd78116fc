package action

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/chat"
)

// endless is a file that never ends, and counts what is read of it.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	e.read += len(p)
	return len(p), nil
}

func TestReadingStopsAtTheLimitWhateverWasDeclared(t *testing.T) {
	var file endless
	_, err := readUpload(t.Context(), &chat.Upload{Size: 1, Open: func(context.Context) (io.ReadCloser, error) { return io.NopCloser(&file), nil }})
	if !errors.Is(err, errTooLarge) || file.read != maxUpload+1 {
		t.Errorf("read %d bytes: %v", file.read, err)
	}
}

func TestStalledFetchesAreBoundedAndTimeOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var opened atomic.Int32
		ev := chat.Event{Upload: &chat.Upload{Open: func(ctx context.Context) (io.ReadCloser, error) {
			opened.Add(1)
			<-ctx.Done()
			return nil, ctx.Err()
		}}}
		d, began := &Dispatcher{Log: slog.New(slog.DiscardHandler)}, time.Now()
		var fetching sync.WaitGroup
		for n := range maxFetches + 5 {
			ev := ev
			ev.From.ID = chat.UserID(fmt.Sprint(n))
			fetching.Go(func() { d.fetch(t.Context(), ev, handler{}) })
		}
		fetching.Wait()
		if took := time.Since(began); opened.Load() != maxFetches || took != fetchTimeout || d.fetches.Load() != 0 {
			t.Errorf("%d fetches took %v, and %d still count", opened.Load(), took, d.fetches.Load())
		}
	})
}
