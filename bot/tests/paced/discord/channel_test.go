package discord_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
)

// atOnce allows for an answer's own call, and for one before it.
const atOnce = 2 * latency

// every calls do at each interval until the function that it returns is called.
func every(interval time.Duration, do func()) (stop func()) {
	var running sync.WaitGroup
	stopped := make(chan struct{})
	running.Go(func() {
		for {
			select {
			case <-time.After(interval):
				do()
			case <-stopped:
				return
			}
		}
	})
	return func() {
		close(stopped)
		running.Wait()
	}
}

func TestBusyChannelIsFair(t *testing.T) {
	t.Run("pairs", func(t *testing.T) { testBusyChannel(t, (*world).newGame) })
	// These games compete for the channel's five edits in 5 s.
	t.Run("opponents elsewhere", func(t *testing.T) { testBusyChannel(t, (*world).newGameFrom) })
}

func testBusyChannel(t *testing.T, newGame func(*world, *fake.Channel) *game) {
	simulate(t, func(w *world) {
		club, spammer, bystander := w.Channel(), w.newPerson(), w.newPerson()
		games := repeat(5, func() *game { return newGame(w, club) })
		// Each /board is a new message, and an old one to delete from the channel's allowance.
		spammed := w.newGame(club)
		stopSpam := every(200*time.Millisecond, func() {
			spammer.Run(club, "help", nil)
			spammed.seats[0].Run(club, "board", nil)
		})
		var replies waits
		stopAsking := every(700*time.Millisecond, func() {
			_, took := w.ask(bystander, club, "games", nil)
			replies = append(replies, took)
		})
		own, opposite := playAll(games, size(7, 40), 500*time.Millisecond)
		stopAsking()
		stopSpam()

		w.within("a bystander's reply", replies, 100, atOnce)
		w.within("press to board", own, 99, time.Second)
		if len(opposite) > 0 {
			w.within("press to the opponent's board", opposite, 100, 10*time.Second)
		}
		var means waits
		for _, g := range games {
			means = append(means, slices.Concat(g.own, g.opposite).mean())
		}
		least, most := slices.Min(means), slices.Max(means)
		w.t.Logf("the games' mean waits run from %v to %v", least, most)
		if most >= 2*least {
			w.t.Error("one game waits twice as long as another")
		}
	})
}

func TestSlowWorkDelaysNoOtherPair(t *testing.T) {
	const upload = 3 * time.Second
	// Each prepares in a channel, and returns what sets the slow work going.
	for name, prepare := range map[string]func(*world, *fake.Channel) (start func() *fake.Interaction){
		"review": func(w *world, in *fake.Channel) func() *fake.Interaction {
			g := w.newGame(in)
			playAll([]*game{g}, 4, 0)
			w.ask(g.seats[0].User, in, "resign", fake.Options{"confirm": true})
			return func() *fake.Interaction { return g.seats[0].Run(in, "review", nil) }
		},
		"computer": func(w *world, in *fake.Channel) func() *fake.Interaction {
			who := w.newPerson()
			return func() *fake.Interaction {
				return who.Run(in, "play", fake.Options{"game": "mangala", "level": "hard", "second": true})
			}
		},
		"picture": func(w *world, in *fake.Channel) func() *fake.Interaction {
			g := w.newGame(in)
			playAll([]*game{g}, 2, 0)
			return func() *fake.Interaction { return g.seats[0].Run(in, "watch", nil) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(w *world) {
				club := w.Channel()
				start, pair := prepare(w, club), []*game{w.newGame(club)}
				w.SlowUploads(upload)
				alone, _ := playAll(pair, 5, 500*time.Millisecond)

				// A search pauses for a moment after each event, so it takes simulated time too.
				slow := start()
				time.Sleep(time.Millisecond)
				pressed := time.Now()
				beside, _ := playAll(pair, 5, 500*time.Millisecond)
				time.Sleep(2 * upload)

				if answer := slow.WaitMessage(); answer.Written.Sub(pressed) <= latency/2 {
					w.t.Errorf("this was no slow work, at %v:\n%s", answer.Written.Sub(pressed), answer)
				}
				w.t.Logf("alone: %v", alone)
				w.within("beside it", beside, 100, alone.percentile(100))
			})
		})
	}
}
