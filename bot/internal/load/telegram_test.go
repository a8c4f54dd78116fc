//go:build unix

package load

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"mancalabot/bot"
	fake "mancalabot/bot/internal/faketelegram"
	"mancalabot/bot/telegram"
	"mancalabot/engine"
)

// BenchmarkTelegram is the most moves that the adapter, the core and the fake
// can carry between them.
func BenchmarkTelegram(b *testing.B) {
	const moves = 15_000
	tables := telegramTables(b)
	var m meter
	for b.Loop() {
		m.measure(moves, func() { play(tables, moves) })
	}
	report(b, map[string]float64{"moves/s": m.rate(), "cpu-µs/move": m.cpuMicros()})
}

// BenchmarkLatency is the time from a press to its board. Presses fall due at
// random whether or not the bot keeps up, and are timed from when they fell due.
func BenchmarkLatency(b *testing.B) {
	const (
		perSecond = 200
		moves     = 20 * perSecond
	)
	tables, random := telegramTables(b), rand.New(rand.NewPCG(4, 4))
	var (
		m     meter
		mu    sync.Mutex
		waits []time.Duration
	)
	for b.Loop() {
		due := make(chan time.Time, moves)
		var players sync.WaitGroup
		for _, t := range tables {
			players.Go(func() {
				for at := range due {
					t.move()
					mu.Lock()
					waits = append(waits, time.Since(at))
					mu.Unlock()
					t.deal()
				}
			})
		}
		m.measure(moves, func() {
			at := time.Now()
			for range moves {
				at = at.Add(time.Duration(random.ExpFloat64() * float64(time.Second) / perSecond))
				time.Sleep(time.Until(at))
				due <- at
			}
			close(due)
			players.Wait()
		})
	}
	if b.Failed() {
		return
	}
	slices.Sort(waits)
	report(b, map[string]float64{
		"moves/s": m.rate(),
		"p50-ms":  millis(waits[len(waits)/2]),
		"p99-ms":  millis(waits[len(waits)*99/100]),
	})
}

func telegramTables(b *testing.B) []*table {
	tg := fake.New(b, fake.Options{NoSpec: true})
	adapter := telegram.New(telegram.Config{Token: fake.Token, API: tg.URL})
	core, _ := open(b, newArchive(b, smallArchive), adapter, bot.Options{})
	background(b, core.Run)
	background(b, func(ctx context.Context) {
		if err := adapter.Run(ctx, core); err != nil {
			b.Error(err)
		}
	})
	return newTables(b, func(int) room {
		return &telegramRoom{group: tg.Group("Club"), people: [2]*fake.User{tg.User("Aylin", ""), tg.User("Bora", "")}}
	})
}

type telegramRoom struct {
	group  *fake.Chat
	people [2]*fake.User
	board  fake.Message
}

func (r *telegramRoom) say(who engine.Side, text string) []string {
	r.people[who].Say(r.group, text)
	return r.nextBoard()
}

func (r *telegramRoom) press(who engine.Side, data string) []string {
	r.people[who].PressData(r.board, data)
	return r.nextBoard()
}

func (r *telegramRoom) nextBoard() (data []string) {
	r.board = r.group.WaitAfter(r.board)
	for _, button := range slices.Concat(r.board.Buttons...) {
		data = append(data, button.Data)
	}
	return data
}
