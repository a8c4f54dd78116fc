package discord_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
)

// startIdleGames starts a game in each of n new channels, and returns when their first reminders fall due.
func (w *world) startIdleGames(n int) (channels []*fake.Channel, due time.Time) {
	const (
		wave          = 500 // well within what the adapter takes at once
		reminderAfter = 45 * time.Minute
	)
	type challenge struct {
		*fake.Interaction
		opponent *fake.User
	}
	var challenges []challenge
	channels = repeat(n, w.Channel)
	for some := range slices.Chunk(channels, wave) {
		for _, in := range some {
			opponent := w.newPerson()
			challenges = append(challenges, challenge{w.newPerson().Run(in, "challenge", fake.Options{"opponent": opponent, "game": "mangala 1h"}), opponent})
		}
		time.Sleep(2 * latency)
	}
	due = time.Now().Add(reminderAfter)
	for some := range slices.Chunk(challenges, wave) {
		for _, c := range some {
			c.opponent.Press(c.WaitMessage(), "Accept")
		}
		time.Sleep(2 * latency)
	}
	return channels, due
}

func TestRemindersUseTheAllowanceAndDelayNoPress(t *testing.T) {
	simulate(t, func(w *world) {
		channels, due := w.startIdleGames(size(200, 10_000))
		time.Sleep(time.Until(due) - time.Minute)
		live := repeat(size(5, 20), w.newDistantGame)
		time.Sleep(time.Until(due) + time.Second)
		own, opposite := playAll(live, size(2, 40), time.Duration(size(1, 4))*time.Second)
		played := time.Now()
		w.within("press to the mover's board", own, 99, time.Second)
		w.within("press to the opponent's board", opposite, 99, time.Second)

		var written []time.Time
		for _, in := range channels {
			reminder, ok := w.await("a reminder", func() (fake.Message, bool) {
				all := in.Messages()
				return all[len(all)-1], strings.Contains(all[len(all)-1].Text, "Reminder")
			})
			if !ok {
				return
			}
			written = append(written, reminder.Written)
		}
		first, last := slices.MinFunc(written, time.Time.Compare), slices.MaxFunc(written, time.Time.Compare)
		if last.Before(played) {
			w.t.Errorf("the reminders were done %v before the presses", played.Sub(last))
		}
		calls := 0
		for _, c := range w.Calls() {
			if c.UsesAllowance() && c.At.After(first) && !c.At.After(last) {
				calls++
			}
		}
		used := 100 * float64(calls) / last.Sub(first).Seconds() / fake.GlobalLimit
		w.t.Logf("%d reminders in %v, using %.1f%% of the allowance", len(written), last.Sub(first).Round(time.Second), used)
		if used < 95 {
			w.t.Error("under 95% of the allowance was used")
		}
	})
}
