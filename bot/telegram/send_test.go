package telegram

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

func TestSendingBeforeRunWaitsForIt(t *testing.T) {
	simulated(t, fake.Options{}, func(t *testing.T, r *rig) {
		brief, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := r.Send(brief, placeOf(r.club), board)
		_ = wantFault(t, err, chat.Transient)

		sent := make(chan error)
		go func() { sent <- r.try(r.club, board) }()
		synctest.Wait()
		r.start(nil)
		if err := <-sent; err != nil {
			t.Error(err)
		}
	})
}

func TestFormatting(t *testing.T) {
	r := running(t)
	text := chat.Text{
		{Kind: chat.Bold, Text: "a&b"}, {Text: "\n"}, {Kind: chat.Block, Text: "< 1\n2 >"}, {Text: "\n"},
		{Kind: chat.Mention, Text: "<Bora>", User: userOf(r.bora).ID}, {Text: " "},
		{Kind: chat.Mention, Text: "Aylin", Handle: "aylin"}, {Text: " "},
		{Kind: chat.Slash, Text: "/move C"}, {Text: " "}, {Kind: chat.Code, Text: "c"}, {Text: " example.org"},
	}
	m := r.post(r.club, chat.Message{Text: text, ReplyTo: "999"})
	want := fmt.Sprintf("<b>a&amp;b</b>\n<pre>&lt; 1\n2 &gt;</pre>\n"+
		`<a href="tg://user?id=%d">&lt;Bora&gt;</a> @aylin /move@mancala_test_bot C <code>c</code> example.org`, r.bora.ID)
	if m.HTML != want || m.Preview || !slices.Equal(m.Notified, []*fake.User{r.bora, r.aylin}) {
		t.Errorf("got %q, preview %v:\n%s", m.HTML, m.Preview, m)
	}
	hello := r.aylin.Say(r.aylin.Private(), "hello")
	m = r.post(r.aylin.Private(), chat.Message{Text: chat.Text{{Kind: chat.Slash, Text: "/move"}}, ReplyTo: idOf(hello)})
	if m.Text != "/move" || m.ReplyTo != hello.ID {
		t.Errorf("in private: got %s", m)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	r := running(t)
	for _, name := range []string{"@aylin", "/resign", "example.org", "https://example.org/x", "#tag $USD", `<a href="tg://user?id=1">x</a>`, "&lt;"} {
		m := r.post(r.club, chat.Message{Text: chat.Text{{Kind: chat.Verbatim, Text: name}}})
		if m.Text != name || len(m.Links) > 0 || len(m.Notified) > 0 {
			t.Errorf("%q: links %q in %s", name, m.Links, m)
		}
	}
	if m := r.post(r.club, chat.Message{Text: plain("try @aylin \xff")}); len(m.Notified) > 0 {
		t.Errorf("plain text notified: %s", m)
	}
}

func TestWideRowsAreSplitAndEditsReplaceButtons(t *testing.T) {
	r := running(t)
	var row []chat.Button
	for _, hole := range strings.Split("ABCDEFGHIJKL", "") {
		row = append(row, chat.Button{Label: hole, Data: hole})
	}
	m := r.post(r.club, chat.Message{Text: plain("old"), Buttons: [][]chat.Button{row}})
	if want := "#1 Mancala: old\n    [A][B][C][D][E][F]\n    [G][H][I][J][K][L]\n"; m.String() != want {
		t.Errorf("got %s", m)
	}
	for range 2 { // the second changes nothing
		r.change(m, chat.Message{Text: plain("new")})
	}
	r.wantTranscript("#1 Mancala (edited 1×): new\n")
}

func TestAFileIsADocument(t *testing.T) {
	r := running(t)
	file := chat.Message{
		Text: chat.Text{{Kind: chat.Bold, Text: strings.Repeat("<", chat.MaxText)}, {Text: "lost"}},
		File: &chat.File{Name: "game.txt", Data: []byte("c d")},
	}
	m := r.post(r.club, file)
	if m.File.Name != "game.txt" || string(m.File.Data) != "c d" || m.Text != strings.Repeat("<", 1023)+"…" {
		t.Errorf("got %s", m)
	}
	_ = wantFault(t, r.edit(m, board), chat.Uneditable)
	r.club.Mute(r.aylin, true)
	if e := wantFault(t, r.try(r.club, file), chat.Unreachable); e.Permission != "Send Files" {
		t.Errorf("permission %q", e.Permission)
	}
}

func TestGoneAndOldMessages(t *testing.T) {
	r, ctx := running(t), t.Context()
	at, gone, old := placeOf(r.club), r.post(r.club, board), r.post(r.club, board)
	for range 2 {
		if err := r.Delete(ctx, at, idOf(gone)); err != nil || len(r.club.Showing()) != 1 {
			t.Fatalf("%v:\n%s", err, r.club.Transcript())
		}
	}
	_ = wantFault(t, r.Edit(ctx, at, idOf(gone), board), chat.Uneditable)
	r.advance(48 * time.Hour)
	_ = wantFault(t, r.Delete(ctx, at, idOf(old)), chat.Uneditable)
}

func TestChatsThatCannotBeWrittenTo(t *testing.T) {
	r := running(t)
	_ = wantFault(t, r.try(r.bora.Private(), board), chat.Unreachable)

	forum := r.tg.Forum("Forum")
	topic := forum.Topic(r.aylin, "Games")
	topic.CloseTopic(true)
	_ = wantFault(t, r.try(topic, board), chat.NoThread)
	forum.CloseTopic(true)
	_ = wantFault(t, r.try(forum, board), chat.NoThread)

	next := r.club.Upgrade(r.aylin)
	if e := wantFault(t, r.try(r.club, board), chat.Relocated); e.MovedTo != placeOf(next).Chat {
		t.Errorf("moved to %q", e.MovedTo)
	}
	next.Mute(r.aylin, true)
	if e := wantFault(t, r.try(next, board), chat.Unreachable); e.Permission != "Send Messages" {
		t.Errorf("permission %q", e.Permission)
	}
	next.Kick(r.aylin)
	_ = wantFault(t, r.try(next, board), chat.Unreachable)
}

func TestFaults(t *testing.T) {
	r := running(t)
	topic := r.tg.Forum("Forum").Topic(r.aylin, "Games")
	forbidden := func(why string) fake.Failure { return fake.Failure{Code: 403, Description: "Forbidden: " + why} }
	for want, failures := range map[chat.Fault][]fake.Failure{
		chat.Transient: {
			fake.ServerError(), fake.BadGateway(), fake.LostReply(),
			{Code: 401, Description: "Unauthorized"}, {Code: 404, Description: "no /bot" + fake.Token},
		},
		chat.Uneditable: {badRequest("Message can't be edited")},
		chat.NoThread:   {badRequest("message thread not found")},
		chat.Unreachable: {
			badRequest("chat not found"), badRequest("have no write access to the chat"),
			forbidden("bot was blocked by the user"), forbidden("user is deactivated"),
			forbidden("bot is not a member of the supergroup chat"), forbidden("the group chat was deleted"),
		},
		chat.Rejected: {
			badRequest("BUTTON_DATA_INVALID"), badRequest("message is too long"), badRequest("reply markup is too long"),
			badRequest("message to be replied not found"), badRequest(`field "inline_keyboard" must be of type Array`),
			badRequest(`can't parse entities: Unsupported start tag "secret"`),
		},
	} {
		for _, failure := range failures {
			calls := r.tg.Calls("sendMessage")
			r.tg.Fail("sendMessage", failure)
			e := wantFault(t, r.try(topic, board), want)
			if n := r.tg.Calls("sendMessage") - calls; n != 1 || strings.Contains(e.Error(), "secret") {
				t.Errorf("%+v: %v after %d calls", failure, e, n)
			}
		}
	}
}
