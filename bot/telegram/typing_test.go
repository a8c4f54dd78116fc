package telegram

import (
	"testing"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
)

func TestTypingCostsNoMessageItsTurn(t *testing.T) {
	r := newRig(t, fake.Options{RateLimits: true}, Config{Pace: true}).start(nil)
	topic := r.tg.Forum("Forum").Topic(r.aylin, "Games")
	typeAfter := func(d time.Duration, want int) {
		t.Helper()
		r.advance(d)
		if r.Typing(t.Context(), placeOf(topic)); topic.Typed() != want {
			t.Fatalf("typed %d times, want %d", topic.Typed(), want)
		}
	}
	typeAfter(0, 1)
	typeAfter(0, 1)
	for range chatBurst {
		r.post(topic, board)
	}
	typeAfter(typingInterval, 1) // the chat has no room for a message

	r.tg.Fail("sendChatAction", fake.TooManyRequests(30))
	typeAfter(time.Second, 1)
	r.post(topic, board)
	typeAfter(29*time.Second, 1)
	typeAfter(time.Second, 2)
}
