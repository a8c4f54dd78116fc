package console

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/chat"
)

var withAylin = chat.Place{Chat: chat.Console.User("aylin").Direct()}

func whereabouts(events []chat.Event) (all []string) {
	for _, ev := range events {
		all = append(all, fmt.Sprint(ev.From.ID.Local(), " ", ev.Chat.Local(), " ", ev.Private, " ", ev.Text, ev.Data))
	}
	return all
}

func TestSpeakingInPrivate(t *testing.T) {
	events, _ := pipe(t, "aylin: /private /invite\na\n/PRIVATE\nb\nbora: c\n/group d\ne\naylin: /group\nf\n/privateer", nil)
	want := []string{
		"aylin @aylin true /invite", "player room false a", "player @player true b", "bora @bora true c",
		"player room false d", "player @player true e", "aylin room false f", "aylin room false /privateer",
	}
	if got := whereabouts(events); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyItsOwnerPressesAPrivateButton(t *testing.T) {
	events, out := pipe(t, "aylin: 1\nbora: 1\nbora: [mute]\naylin: [rules]\naylin: /private [rules]", func(c *Console) {
		send(t, c, group, row("Rules"))
		send(t, c, withAylin, row("Mute"))
	})
	want := []string{"aylin @aylin true data Mute", "bora room false data Rules", "aylin room false data Rules"}
	if got := whereabouts(events); !slices.Equal(got, want) || strings.Count(out, "No button has that label") != 2 {
		t.Errorf("got %q, want %q; output %q", got, want, out)
	}
}

func printed(t *testing.T, to chat.Place, messages ...chat.Message) string {
	t.Helper()
	var out strings.Builder
	c := New(Config{Out: &out})
	for _, m := range messages {
		if _, err := c.Send(t.Context(), to, m); err != nil {
			t.Fatal(err)
		}
	}
	return out.String()
}

func TestAPrivateMessageIsFramedAndTellsLocalTime(t *testing.T) {
	due := chat.Span{Kind: chat.Time, Text: "in UTC", At: time.Date(2026, 3, 2, 22, 30, 0, 0, time.FixedZone("elsewhere", 100*60))}
	got := printed(t, withAylin, chat.Message{Text: chat.Text{{Text: "Move\n\nby "}, due}})
	if want := "┌ In private, to @aylin\n│ Move\n│\n│ by " + due.At.Local().Format("2006-01-02 15:04 MST") + "\n\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
