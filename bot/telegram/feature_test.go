package telegram

import (
	"math/bits"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

// withEveryFeature gives m a time, a coloured button and a copy button.
func withEveryFeature(m chat.Message) chat.Message {
	m.Text = chat.Text{{Kind: chat.Time, Text: "Friday", At: time.Unix(1_800_000_000, 0)}}
	m.Buttons = [][]chat.Button{{{Label: "Resign", Data: "r", Tone: chat.Negative}}}
	m.Share = &chat.Share{SendLabel: "Send", Words: "Play!", Start: "j-1", CopyLabel: "Copy", Command: "/join 1"}
	return m
}

func featuresShown(m fake.Message) (shown features) {
	if strings.Contains(m.HTML, "<tg-time") {
		shown |= localTimes
	}
	if b, _ := m.Button("Resign"); b.Style == "danger" {
		shown |= buttonColours
	}
	if b, _ := m.Button("Copy"); b.Copy.Text == "/join 1" {
		shown |= copyButtons
	}
	return shown
}

func TestARefusedFeatureIsLeftOutFromThenOn(t *testing.T) {
	text, picture := withEveryFeature(board), withEveryFeature(pictured(t, "a.png", 8))
	for method, m := range map[string]chat.Message{"sendMessage": text, "editMessageText": text, "sendPhoto": picture, "editMessageMedia": picture} {
		t.Run(method, func(t *testing.T) {
			for _, refused := range []features{0, localTimes, buttonColours, copyButtons, allFeatures} {
				r := newRig(t, fake.Options{
					NoTimeTags: refused.has(localTimes), NoButtonStyles: refused.has(buttonColours), NoCopyButtons: refused.has(copyButtons),
				}, Config{}).start(nil)
				for range 2 {
					if strings.HasPrefix(method, "send") {
						r.post(r.club, m)
					} else {
						r.change(r.post(r.club, board), m)
					}
					got := r.club.Last()
					if got.Text != "Friday" || featuresShown(got) != allFeatures&^refused || (got.Picture == nil) != (m.Image == nil) {
						t.Errorf("refusing %03b: features %03b in %s", refused, featuresShown(got), got)
					}
				}
				reported, n := features(r.refused.Load()), bits.OnesCount(uint(refused))
				if reported != refused || r.tg.Calls(method) != 2+n || strings.Count(r.logs(), "refuses a newer feature") != n {
					t.Errorf("refusing %03b: reported %03b after %d calls:\n%s", refused, reported, r.tg.Calls(method), r.logs())
				}
			}
		})
	}
}

func TestAnotherRefusalSwitchesNothingOff(t *testing.T) {
	r, m := running(t), withEveryFeature(board)
	for _, failures := range [][]fake.Failure{
		{badRequest("BUTTON_DATA_INVALID")},
		{badRequest("message is too long")},
		{badRequest("can't parse entities: unmatched end tag"), badRequest("can't parse entities: unmatched end tag")},
	} {
		r.tg.Fail("sendMessage", failures...)
		_ = wantFault(t, r.try(r.club, m), chat.Rejected)
	}
	if got := r.post(r.club, m); featuresShown(got) != allFeatures || r.refused.Load() != 0 {
		t.Errorf("fell back on %03b: %s", r.refused.Load(), got)
	}
}
