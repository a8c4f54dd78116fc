package discord

import (
	"testing"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
)

func TestDeferralCountsFromTheInteractionsID(t *testing.T) {
	const onTheWay = 1500 * time.Millisecond
	for _, skew := range []time.Duration{0, time.Hour, -time.Hour} {
		paced(t, func(r *rig) {
			r.Advance(skew)
			r.start(r.handleManually)
			time.Sleep(time.Second)

			prompt, ev := r.run()
			time.Sleep(onTheWay)
			equal(r.t, prompt.Answer().Response, 0)
			ev.answer <- chat.Answer{}
			time.Sleep(time.Second)

			r.Advance(-onTheWay)
			delayed := r.aylin.Run(r.general, "board", nil)
			r.Advance(onTheWay)
			equal(r.t, delayed.Wait().Response, fake.Deferred)
		})
	}
}
