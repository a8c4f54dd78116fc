package endtoend

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"mancalabot/bot/chat"
)

func TestItPlaysAndBacksUpIn4GBOfAddressSpace(t *testing.T) {
	w := newWorld(t)
	w.wrapper = []string{"/bin/sh", "-c", `ulimit -v 4000000 && exec "$@"`, "sh"}
	w.bot = w.serve(tokens[0], tokens[1], "MANCALABOT_BACKUP_DIR="+t.TempDir())
	w.bot.awaitLogged("backup written")
	limits, err := os.ReadFile(fmt.Sprintf("/proc/%d/limits", w.bot.cmd.Process.Pid))
	if err != nil || !strings.Contains(string(limits), "4096000000") {
		t.Fatalf("the limit is not in force (%v):\n%s", err, limits)
	}
	w.discord.WaitReady()
	for _, on := range platforms {
		w.seat(on).play()
	}
	w.finish()
}

// restartWithFailingSyncs runs the bot under strace, which fails some of each thread's calls of fdatasync.
func (w *world) restartWithFailingSyncs(when string) {
	strace, err := exec.LookPath("strace")
	if err == nil {
		err = exec.CommandContext(w.t.Context(), strace, "-o", os.DevNull, "true").Run()
	}
	if err != nil {
		w.t.Skip("strace is needed to make a sync fail:", err)
	}
	w.bot.stop()
	// With -D the bot is still the process that was started.
	w.wrapper = []string{strace, "-D", "-f", "-qq", "-o", os.DevNull, "-e", "trace=fdatasync", "-e", "inject=fdatasync:error=EIO:when=" + when}
	w.bot = w.serve(tokens[0])
	w.wrapper = nil
}

func TestAFailedSyncAcknowledgesNothing(t *testing.T) {
	// A commit syncs its pages, and then its header. Which commit fails depends on the
	// threads that the bot runs on, so the game goes on until the bot has recovered or stopped.
	for _, when := range []string{"5", "6"} {
		t.Run("sync "+when, func(t *testing.T) {
			w := newWorld(t)
			w.bot = w.serve(tokens[0])
			table := w.seat(chat.Telegram)
			w.restartWithFailingSyncs(when)

			var last *attempt
			var unshown []string // the moves tried since the last that was shown
			refused := func() bool { return strings.Contains(last.receipt.Notice(), "nothing was saved") }
			for recovered := false; !recovered && w.bot.running() && !table.over(); {
				failedBefore := strings.Contains(w.bot.log(), "input/output error")
				table.await("a board to move on", func() bool { return table.send(byButton) })
				last = table.sent
				table.await("the board, a refusal or the end", func() bool { return table.settled() || refused() || !w.bot.running() })
				if unshown = append(unshown, last.after.String()); table.sent == nil {
					unshown, recovered = nil, failedBefore
				}
				if refused() && table.sent == nil {
					t.Fatalf("a refused move was shown:\n%s", transcript(table.room[:]...))
				}
			}
			w.bot.awaitLogged("input/output error")
			if !w.bot.running() {
				w.bot.wantFailure("did not confirm a write")
			}
			w.bot.kill()

			// The file has every move that was shown, and at most the one after.
			w.file.Check()
			if stored := w.stored()[table.id].Game.String(); stored != table.game.String() && !slices.Contains(unshown, stored) {
				t.Errorf("%q is stored, and %q was shown", stored, table.game)
			}
		})
	}
}
