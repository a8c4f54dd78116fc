//go:build unix

package load

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/engine"
)

// BenchmarkTelegram is the most moves that the adapter, the core and the fake
// can carry between them.
func BenchmarkTelegram(b *testing.B) {
	const moves = 15_000
	tables, _ := telegramTables(b)
	var m meter
	for b.Loop() {
		m.measure(moves, func() { play(tables, moves) })
	}
	report(b, map[string]float64{"moves/s": m.rate(), "cpu-µs/move": m.cpuMicros()})
}

// BenchmarkLatency is the time from a press to its board. Presses fall due at
// random whether or not the bot keeps up, and are timed from when they fell due.
func BenchmarkLatency(b *testing.B) {
	b.Run("alone", func(b *testing.B) { latency(b, 0) })
	b.Run("beside-master", func(b *testing.B) { latency(b, 100) })
}

// spar has somebody play the master, at a move a second, until ctx ends. It returns how long each reply took.
func spar(ctx context.Context, tg *fake.Server, random *rand.Rand) (waits []time.Duration) {
	r := &telegramRoom{group: tg.Group("Dojo"), people: [2]*fake.User{tg.User("Cem", "")}}
	for ctx.Err() == nil {
		r.say(engine.South, "/play mangala master")
		for ctx.Err() == nil {
			holes := slices.DeleteFunc(slices.Clone(r.board.Buttons[0]), func(b fake.Button) bool { return !strings.ContainsAny(b.Label, "123456789") })
			if len(holes) == 0 {
				break
			}
			time.Sleep(time.Duration(random.Int64N(int64(2 * time.Second))))
			began := time.Now()
			r.press(engine.South, holes[random.IntN(len(holes))].Data)
			waits = append(waits, time.Since(began))
		}
	}
	return waits
}

func p99(waits []time.Duration) float64 {
	slices.Sort(waits)
	return millis(waits[len(waits)*99/100])
}

// latency times moves between people while so many others play the master.
func latency(b *testing.B, sparring int) {
	const (
		perSecond = 200
		moves     = 20 * perSecond
	)
	tables, tg := telegramTables(b)
	random := rand.New(rand.NewPCG(4, 4))
	var (
		m              meter
		mu             sync.Mutex
		waits, replies []time.Duration
		others         sync.WaitGroup
	)
	ctx, stop := context.WithCancel(b.Context())
	for n := range uint64(sparring) {
		others.Go(func() {
			own := spar(ctx, tg, rand.New(rand.NewPCG(7, n)))
			mu.Lock()
			defer mu.Unlock()
			replies = append(replies, own...)
		})
	}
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
	stop()
	others.Wait()
	if b.Failed() {
		return
	}
	slices.Sort(waits)
	report(b, map[string]float64{
		"moves/s": m.rate(),
		"p50-ms":  millis(waits[len(waits)/2]),
		"p99-ms":  p99(waits),
	})
	if sparring > 0 {
		b.ReportMetric(p99(replies), "reply-p99-ms")
		b.ReportMetric(float64(len(replies)), "replies")
	}
}

func telegramTables(b *testing.B) ([]*table, *fake.Server) {
	rig := newArchive(b, smallArchive).Rig
	tg := rig.Telegram(fake.Options{NoSpec: true}).Server
	serve(rig)
	return newTables(b, func(int) room {
		return &telegramRoom{group: tg.Group("Club"), people: [2]*fake.User{tg.User("Aylin", ""), tg.User("Bora", "")}}
	}), tg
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
