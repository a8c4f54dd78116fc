package endtoend

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// limitFiles makes the process's writes fail beyond an offset, and returns the
// function that ends that.
func (p *process) limitFiles(offset int) (lift func()) {
	var before unix.Rlimit
	pid := p.cmd.Process.Pid
	check(p.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &before))
	check(p.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(offset), Max: before.Max}, nil))
	return func() { check(p.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &before, nil)) }
}

func TestFailingDiskRefusesAloudAndDamagesNothing(t *testing.T) {
	// The second limit lies within the first page after bbolt's two headers.
	for _, limit := range []int{0, 2*os.Getpagesize() + 100} {
		t.Run(fmt.Sprintf("beyond byte %d", limit), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.start()
			for _, on := range platforms {
				w.seat(on).play()
			}

			lift := w.bot.limitFiles(limit)
			for _, table := range w.tables {
				table.wantRefused(byButton)
			}
			lift()
			for _, table := range w.tables {
				table.play()
			}

			// A bot that dies with its disk still full leaves a sound file too.
			w.bot.limitFiles(limit)
			for _, table := range w.tables {
				table.wantRefused(byTyping)
			}
			w.bot.kill()
			w.bot.wantLogged("event not stored", "file too large")
			w.audit(&interrupted{})
		})
	}
}

func (t *table) wantRefused(how manner) {
	t.world.t.Helper()
	t.await("a board to move on", func() bool { return t.send(how) })
	t.await("the refusal", func() bool { return strings.Contains(t.sent.receipt.Notice(), "nothing was saved") })
	t.sent = nil
}
