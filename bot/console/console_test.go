package console

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mancalabot/bot/chat"
)

type handlerFunc func(context.Context, chat.Event) (chat.Answer, error)

func (f handlerFunc) Handle(ctx context.Context, ev chat.Event) (chat.Answer, error) {
	return f(ctx, ev)
}

// pipe runs a console on input, once setUp has sent what is already in the chat.
func pipe(t *testing.T, input string, setUp func(*Console)) (events []chat.Event, output string) {
	t.Helper()
	var out strings.Builder
	c := New(Config{In: strings.NewReader(input), Out: &out})
	if setUp != nil {
		setUp(c)
		out.Reset()
	}
	err := c.Run(t.Context(), handlerFunc(func(_ context.Context, ev chat.Event) (chat.Answer, error) {
		if admin, err := ev.IsAdmin(t.Context()); !admin || err != nil {
			t.Errorf("%s is not an admin: %v", ev.From.Name, err)
		}
		events = append(events, ev)
		return chat.Answer{}, nil
	}))
	if err != nil {
		t.Fatal(err)
	}
	return events, out.String()
}

func send(t *testing.T, c *Console, to chat.Place, rows ...[]chat.Button) chat.MessageID {
	t.Helper()
	id, err := c.Send(t.Context(), to, chat.Message{Buttons: rows})
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func row(labels ...string) (buttons []chat.Button) {
	for _, label := range labels {
		buttons = append(buttons, chat.Button{Label: label, Data: "data " + label})
	}
	return buttons
}

func TestLinesBecomeEvents(t *testing.T) {
	for input, want := range map[string][]string{
		"/move c":                          {"player|/move c"},
		"aylin: /move c\nd\n":              {"aylin|/move c", "player|d"},
		"Aylin:\nc\nbora : d\ne\nyou:\nf":  {"aylin|c", "bora|d", "aylin|e", "player|f"},
		"AYLİN:a\nAYLIN:b\naylın:c":        {"aylin|a", "aylin|b", "aylin|c"},
		"\uFEFFaylin: a\r\n\r\n \nb\r\n":   {"aylin|a", "player|b"},
		"/challenge @Bora lamlameta round": {"player|/challenge lamlameta round|bora"},
		"/move@MancalaBot c":               {"player|/move c"},
		"mancalabot: /help":                {"player|/help"},
		"write to a@example.org":           {"player|write to a@example.org"},
		"/rules mangala: why":              {"player|/rules mangala: why"},
		"a\x1b\x00\u009b\u202eb\tc":        {"player|ab c"},
		"7":                                {"player|7"},
		"a\naylin: /QUIT\nb":               {"player|a"},
	} {
		events, _ := pipe(t, input, nil)
		var got []string
		for _, ev := range events {
			if ev.Kind != chat.MessageEvent || ev.Private || ev.Place != group {
				t.Errorf("%q: %+v is not said in the group", input, ev)
			}
			s := ev.From.ID.Local() + "|" + ev.Text
			for _, u := range ev.Mentions {
				s += "|" + u.ID.Local()
			}
			got = append(got, s)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestPeopleAreNamed(t *testing.T) {
	_, got := splitMentions("@BORA, @İpek @ışık. @mancalabot")
	want := []chat.User{
		{ID: "console:bora", Name: "Bora", Handle: "bora"},
		{ID: "console:ipek", Name: "İpek", Handle: "ipek"},
		{ID: "console:işik", Name: "Işık", Handle: "ışık"},
		{ID: "console:mancalabot", Name: "Mancalabot", Handle: "mancalabot", Kind: chat.ThisBot},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestLongLineIsRefusedAndTheNextRead(t *testing.T) {
	longest := strings.Repeat("😀", maxLine)
	for _, long := range []string{longest + "x", strings.Repeat("😀", 1<<18), strings.Repeat("x", maxLine+1)} {
		events, out := pipe(t, long+"\n"+longest+"\r\n", nil)
		if len(events) != 1 || events[0].Text != longest || !strings.Contains(out, "4096 characters") {
			t.Errorf("%d bytes: %d events, output %q", len(long), len(events), out)
		}
	}
}

func TestIDsDifferBetweenRuns(t *testing.T) {
	seen := map[string]bool{}
	for range 2 {
		events, _ := pipe(t, "a\na", func(c *Console) { seen[string(send(t, c, group))] = true })
		for _, ev := range events {
			seen[string(ev.ID)], seen[string(ev.Message)] = true, true
		}
	}
	if len(seen) != 10 {
		t.Errorf("got %d distinct ids, want 10: %v", len(seen), seen)
	}
}

func TestButtonsArePressed(t *testing.T) {
	var older, latest chat.MessageID
	events, out := pipe(t, "2\naylin: [ accept ]\n[C·5]\n[c]\n[·]\n3\n0\n[nothing]\n[]", func(c *Console) {
		older = send(t, c, group, row("✅ Accept", "Decline"))
		latest = send(t, c, group, row("A·9", " · ", "C·5"), row("Rules", "Resign"))
		send(t, c, group)
	})
	want := []string{"Resign", "✅ Accept", "C·5", "C·5", " · "}
	if len(events) != len(want) {
		t.Fatalf("got %+v, want presses of %q", events, want)
	}
	for i, ev := range events {
		message := latest
		if i == 1 {
			message = older
		}
		if ev.Kind != chat.PressEvent || ev.Data != "data "+want[i] || ev.Message != message {
			t.Errorf("got %+v, want a press of %q", ev, want[i])
		}
	}
	if strings.Count(out, "They go up to 2") != 2 || strings.Count(out, "No button has that label") != 2 {
		t.Errorf("refusals: %q", out)
	}
}

func TestButtonsThatAreGoneCannotBePressed(t *testing.T) {
	events, _ := pipe(t, "1\n[yes]\n[accept]", func(c *Console) {
		send(t, c, group, row("Resign"))
		deleted, edited := send(t, c, group, row("Accept")), send(t, c, group, row("Yes"))
		if err := errors.Join(c.Delete(t.Context(), group, deleted), c.Edit(t.Context(), group, edited, chat.Message{})); err != nil {
			t.Fatal(err)
		}
	})
	if len(events) != 1 || events[0].Kind != chat.MessageEvent {
		t.Errorf("got %+v, want only the number, said", events)
	}
}

func TestMessagesArePrinted(t *testing.T) {
	m := chat.Message{
		Text: chat.Text{
			{Kind: chat.Bold, Text: "Mangala"}, {Text: "\n"},
			{Kind: chat.Verbatim, Text: "Bo\x1b[2J\nra\u009b\r"}, {Text: " and "}, {Kind: chat.Mention, Text: "Aylin"},
		},
		File:    &chat.File{Name: "game.txt", Data: []byte("mangala c\a\n")},
		Buttons: [][]chat.Button{row("A·9", " · "), row("Rules", "Resign"), row("More")},
	}
	want := "Mangala\nBo[2J ra and @Aylin\n--- game.txt ---\nmangala c\n[A·9][ · ]\n1 [Rules]  2 [Resign]\n3 [More]\n\n"
	if got := format(m, false); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := format(m, true); !strings.HasPrefix(got, bold+"Mangala"+reset) {
		t.Errorf("not styled: %q", got)
	}
}

func TestLinesWrapBetweenWords(t *testing.T) {
	kept := "   A  B  C\n\n" + bold + "çöş" + reset + " ığü ab\n"
	if got, want := wrap(kept+"one two three unbreakable-word", 11), kept+"one two\nthree\nunbreakable-word"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRepliesAreOutBeforeTheNextLine(t *testing.T) {
	var (
		out strings.Builder
		c   *Console
	)
	c = New(Config{In: strings.NewReader("a\nb\n"), Out: &out, Settle: func(ctx context.Context) {
		if err := c.Edit(ctx, group, "old", chat.Message{Text: chat.Text{{Text: "board"}}}); err != nil {
			t.Error(err)
		}
	}})
	err := c.Run(t.Context(), handlerFunc(func(_ context.Context, ev chat.Event) (chat.Answer, error) {
		return chat.Answer{Notice: chat.Text{{Text: ev.Text}}}, nil
	}))
	if want := "a\n\nboard\n\nb\n\nboard\n\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v; want %q", out.String(), err, want)
	}
}

func TestRunReportsAFailedEvent(t *testing.T) {
	full := errors.New("disk full")
	c := New(Config{In: strings.NewReader("a\n"), Out: io.Discard})
	err := c.Run(t.Context(), handlerFunc(func(context.Context, chat.Event) (chat.Answer, error) {
		return chat.Answer{}, full
	}))
	if !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
}

func TestRunEndsWithItsContextWhileReading(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r, w := io.Pipe()
	defer w.Close()
	go func() {
		_, _ = io.WriteString(w, "half a li") // returns once it has been read
		cancel()
	}()
	if err := New(Config{In: r, Out: io.Discard}).Run(ctx, nil); err != nil {
		t.Error(err)
	}
}

func TestTabCompletes(t *testing.T) {
	games := []chat.Suggestion{{Value: "mangala"}, {Value: "lamlameta"}, {Value: "lamlameta+round"}}
	commands := []chat.Command{
		{Name: "challenge", Options: []chat.Option{{Suggestions: games}}},
		{Name: "cancel"}, {Name: "resign"},
	}
	for head, want := range map[string]string{
		"":                   "/",
		"/c":                 "/c",
		"/CH":                "/challenge ",
		"aylin:/r":           "aylin:/resign ",
		" ışık: /q":          " ışık: /quit ",
		"/challenge @bora m": "/challenge @bora mangala ",
		"/challenge l":       "/challenge lamlameta",
		"/pr":                "/private ",
		"/private /res":      "/private /resign ",
		"/resign m":          "/resign m",
		"hello":              "hello",
	} {
		if got, _ := complete(head, commands); got != want {
			t.Errorf("%q: got %q, want %q", head, got, want)
		}
	}
}
