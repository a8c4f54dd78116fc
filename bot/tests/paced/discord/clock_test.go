package discord_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
)

func TestAClockStopsWhileTheGatewayIsDown(t *testing.T) {
	for name, fault := range map[string]fake.GatewayFault{"cut": fake.Cut, "silent": fake.Silence} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(w *world) {
				c := w.newClub(2)
				c.ask(c.players[0], c.host, "tournament", fake.Options{"action": "set", "time": "1m"})
				c.say(c.players[0], c.host, "start")
				time.Sleep(30 * time.Second)
				thread, _ := c.seatOf(c.players[0])
				forfeit := func() (fake.Message, bool) {
					found := matching(thread, func(m fake.Message) bool { return strings.Contains(m.Text, "wins on time") })
					return append(found, fake.Message{})[0], len(found) > 0
				}

				w.Break(slices.Repeat([]fake.Break{{At: fake.AtDial, Fault: fake.Cut}}, 8)...)
				w.FailConnections(fault)
				for len(w.PendingBreaks()) > 0 {
					time.Sleep(time.Second)
				}
				for w.Stats().Live == 0 || !w.answers(c.players[1], c.host) {
					time.Sleep(time.Second)
				}
				back := time.Now()
				m, _ := w.await("the forfeit", forfeit)
				// Half a minute was left. The outage counts from the last heartbeat, which may be before the turn began.
				if left := m.Written.Sub(back); left < 25*time.Second || left > 80*time.Second {
					t.Errorf("the forfeit came %v after the outage", left)
				}
			})
		})
	}
}

// answers reports whether the bot answers a command within a second.
func (w *world) answers(who *fake.User, in *fake.Channel) bool {
	i := who.Run(in, "help", nil)
	time.Sleep(time.Second)
	return len(i.Answer().Messages) > 0
}
