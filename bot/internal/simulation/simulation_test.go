package simulation

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

var (
	seeds     = flag.Uint64("seeds", 12, "how many seeds to simulate")
	firstSeed = flag.Uint64("seed", 1, "the first seed")
)

// storePath prefers a folder in memory, where syncs cost nothing.
func storePath(t *testing.T) string {
	t.Helper()
	const memory = "/dev/shm"
	if info, err := os.Stat(memory); err == nil && info.Mode().Perm() == os.ModePerm {
		t.Setenv("TMPDIR", memory)
	}
	return filepath.Join(t.TempDir(), "games.db")
}

func TestThePromiseHolds(t *testing.T) {
	path, total := storePath(t), map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		w := simulate(t, path, seed, plant{})
		if w.err != nil {
			t.Errorf("-seed %d -seeds 1: %v", seed, w.err)
		}
		if *seeds == 1 {
			t.Log(strings.Join(w.trace, "\n"))
		}
		for what, n := range w.tally {
			total[what] += n
		}
	}
	for _, what := range slices.Sorted(maps.Keys(total)) {
		t.Logf("%9d %s", total[what], what)
	}
	// People who no longer understand the screen would break no promise.
	for _, what := range []string{"moves", "refusals", "crashes"} {
		if *seeds >= 10 && total[what] < int(*seeds) {
			t.Errorf("only %d %s in %d seeds", total[what], what, *seeds)
		}
	}
	for _, d := range slices.Concat(deeds, mishaps) {
		if *seeds >= 200 && total[d.name] == 0 {
			t.Errorf("%q never happened in %d seeds", d.name, *seeds)
		}
	}
}

func TestASeedRepeatsItself(t *testing.T) {
	path := storePath(t)
	if first, second := simulate(t, path, 3, plant{}), simulate(t, path, 3, plant{}); !slices.Equal(first.trace, second.trace) {
		t.Error("two runs of one seed differ")
	}
}

// plant is a fault put into the bot from outside.
type plant struct {
	// event may change an event, and reports whether the bot is to get it.
	event  func(*world, *chat.Event) bool
	sender func(*world) chat.Sender
	// start runs on the store before each start.
	start func(*world)
}

func TestPlantedFaultsAreCaught(t *testing.T) {
	for _, c := range []struct {
		name  string
		plant plant
		want  error
	}{
		{"acknowledging before storing", plant{event: acknowledgeAndCrash}, errStored},
		{"forgetting event ids", plant{event: renameEvent}, errStored},
		{"obeying old boards", plant{event: freshenButton}, errStored},
		{"dropping a send", plant{sender: func(w *world) chat.Sender { return leaky{wire{w}} }}, errShown},
		{"keeping the outbox in memory", plant{start: emptyOutbox}, errShown},
	} {
		t.Run(c.name, func(t *testing.T) {
			const patience = 100
			path := storePath(t)
			for seed := range uint64(patience) {
				if err := simulate(t, path, seed+1, c.plant).err; errors.Is(err, c.want) {
					t.Logf("seed %d: %v", seed+1, err)
					return
				}
			}
			t.Errorf("in %d seeds, never found that %v", patience, c.want)
		})
	}
}

// acknowledgeAndCrash now and then confirms an event that a crash keeps from the store.
func acknowledgeAndCrash(w *world, _ *chat.Event) bool {
	return !w.strikes("crash after acknowledging", 0.015)
}

func renameEvent(w *world, ev *chat.Event) bool {
	ev.ID += chat.EventID(fmt.Sprint("/", w.tally["events"]))
	return true
}

func freshenButton(w *world, ev *chat.Event) bool {
	if ev.Kind == chat.Pressed && !w.dead {
		b := buttonsOf(chat.Message{Buttons: [][]chat.Button{{{Data: ev.Data}}}})[0]
		if stored, ok := w.stored(b.game); ok {
			ev.Data = fmt.Sprintf("%s:%d:%d:%s", b.verb, b.game, stored.Rev, b.arg)
		}
	}
	return true
}

// leaky reports a failed send as done.
type leaky struct{ chat.Sender }

func (l leaky) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	id, err := l.Sender.Send(ctx, to, m)
	if failure, ok := errors.AsType[*chat.SendError](err); ok && failure.Fault == chat.Transient {
		return "dropped", nil
	}
	return id, err
}

func emptyOutbox(w *world) {
	w.must(w.store.Update(func(tx *store.Tx) error {
		for _, id := range tx.Waiting() {
			for show, ok := tx.NextShow(id); ok; show, ok = tx.NextShow(id) {
				tx.Shown(show)
			}
		}
		return nil
	}))
}
