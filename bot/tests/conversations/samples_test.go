package conversations

import (
	"bytes"
	"image"
	_ "image/gif"
	_ "image/png"
	"reflect"
	"slices"
	"testing"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/bot/core/press"
)

func TestSamplesHoldWhatTheyAreNamedFor(t *testing.T) {
	self := chat.Telegram.User("4242")
	samples, err := bot.Samples(t.Context(), chat.Telegram.Chat("-10"), self, time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	span := func(kind chat.SpanKind) func(chat.Message) bool {
		return func(m chat.Message) bool {
			return slices.ContainsFunc(m.Text, func(s chat.Span) bool { return s.Kind == kind })
		}
	}
	picture := func(want string) func(chat.Message) bool {
		return func(m chat.Message) bool {
			_, format, _ := image.DecodeConfig(bytes.NewReader(m.Image.Data))
			return format == want
		}
	}
	holds := map[string]func(chat.Message) bool{
		"text board":  span(chat.Block),
		"emoji board": func(m chat.Message) bool { return bytes.ContainsRune([]byte(m.Text.String()), '\u20e3') },
		"words board": func(m chat.Message) bool { return !span(chat.Block)(m) && len(m.Buttons) > 0 },
		"PNG board":   picture("png"),
		"coloured buttons": func(m chat.Message) bool {
			return slices.ContainsFunc(m.Buttons[0], func(b chat.Button) bool { return b.Tone == chat.Positive })
		},
		"invitation": func(m chat.Message) bool { return m.Share != nil },
		"deadline":   span(chat.Time),
		"mention":    span(chat.Mention),
		"GIF":        picture("gif"),
		"file":       func(m chat.Message) bool { return m.File != nil && len(m.File.Data) > 0 },
	}
	if len(samples) != len(holds) {
		t.Fatalf("%d samples, want %d", len(samples), len(holds))
	}
	for _, s := range samples {
		if !holds[s.Name](s.Message) {
			t.Errorf("%s is not that: %s", s.Name, s.Message.Text)
		}
		messages := []chat.Message{s.Message}
		if s.Edit != nil {
			messages = append(messages, *s.Edit)
			if reflect.DeepEqual(s.Message.Text, s.Edit.Text) {
				t.Errorf("%s: the edit changes nothing", s.Name)
			}
		}
		for _, m := range messages {
			if slices.ContainsFunc(m.Text, func(s chat.Span) bool { return s.Kind == chat.Mention && s.User != self }) {
				t.Errorf("%s calls somebody: %s", s.Name, m.Text)
			}
			for _, b := range slices.Concat(m.Buttons...) {
				if d, ok := press.Parse(b.Data); !ok || d.Game != 0 {
					t.Errorf("%s: the button %q could reach a game", s.Name, b.Data)
				}
			}
		}
	}
}
