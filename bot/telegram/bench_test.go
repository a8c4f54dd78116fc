package telegram

import (
	"context"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

// BenchmarkPresses has 64 chats each press, and wait for the edit and the answer.
func BenchmarkPresses(b *testing.B) {
	tg := fake.New(b, fake.Options{NoSpec: true})
	a := New(Config{Token: fake.Token, API: tg.URL})
	var row []chat.Button
	for _, hole := range "ABCDEFG" {
		row = append(row, chat.Button{Label: string(hole) + "·4", Data: "m:12:9:" + string(hole)})
	}
	var moves atomic.Int64
	next := func() chat.Message {
		return chat.Message{Buttons: [][]chat.Button{row}, Text: chat.Text{
			{Kind: chat.Bold, Text: "Mangala · move " + strconv.FormatInt(moves.Add(1), 10)}, {Text: "\n"},
			{Kind: chat.Block, Text: "<  1  9  2  4  9  9  .\n   A  B  C  D  E  F  G\n   9  .  8  1  .  3 10 >"},
			{Text: "\nBora sowed G and took 3 from Aylin's B."},
		}}
	}
	ctx, stop := context.WithCancel(b.Context())
	var bot, players sync.WaitGroup
	bot.Go(func() {
		err := a.Run(ctx, handlerFunc(func(ctx context.Context, ev chat.Event) (chat.Answer, error) {
			return chat.Answer{}, a.Edit(ctx, ev.Place, ev.Message, next())
		}))
		if err != nil {
			b.Error(err)
		}
	})
	defer bot.Wait()
	defer stop()
	tg.WaitCalls("getUpdates", 1)

	var pressed atomic.Int64
	b.ResetTimer()
	for range 64 {
		players.Go(func() {
			c, u := tg.Group("Club"), tg.User("Aylin", "")
			if _, err := a.Send(ctx, placeOf(c), next()); err != nil {
				b.Error(err)
				return
			}
			for m := c.Last(); pressed.Add(1) <= int64(b.N); m = c.WaitAfter(m) {
				u.Press(m, "C").Answer()
			}
		})
	}
	players.Wait()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "moves/s")
}
