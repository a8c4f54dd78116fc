package bottest

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/bottest/faketelegram"
)

func TestALiveBotPlaysOnThroughARestart(t *testing.T) {
	for name, connect := range map[string]func(*Rig) Driver{
		"core":     func(r *Rig) Driver { return r.Core() },
		"telegram": func(r *Rig) Driver { return r.Telegram(faketelegram.Options{InMemory: true, RateLimits: true}) },
		"discord":  func(r *Rig) Driver { return r.PacedDiscord(50 * time.Millisecond) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				time.Sleep(time.Until(Epoch))
				rig := NewLive(t)
				people := connect(rig)
				see := func(text string) Message {
					time.Sleep(10 * time.Second)
					m := Newest(people.Screen("club"), func(m Message) bool { return strings.Contains(m.Text, text) })
					if m.ID == "" {
						t.Fatalf("no %q in %v", text, people.Screen("club"))
					}
					return m
				}
				rig.Start()
				time.Sleep(10 * time.Second)
				people.Say("aylin", "club", "/play mangala easy")
				board := see("Aylin to move")
				rig.Restart()
				time.Sleep(10 * time.Second)
				hole, _ := board.Button("C")
				people.Press("aylin", board, hole.Data)
				see("Computer sowed")
			})
		})
	}
}
