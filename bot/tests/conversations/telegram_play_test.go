package conversations

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

// say sends text as it is. A step adds the bot's name to a command.
func (s onTelegram) say(who *faketelegram.User, in *faketelegram.Chat, text string) {
	who.Say(in, text)
	s.Await()
}

// press taps a button on the latest message in a chat, and returns the toast.
func (s onTelegram) press(who *faketelegram.User, in *faketelegram.Chat, label string) string {
	s.rig.T.Helper()
	toast := who.Press(in.Last(), label).Answer()
	s.Await()
	return toast.Text
}

// see returns the latest message in a chat, which must hold the text.
func (s onTelegram) see(in *faketelegram.Chat, text string) faketelegram.Message {
	s.rig.T.Helper()
	m := in.Last()
	if !strings.Contains(m.Text, text) {
		s.rig.T.Fatalf("no %q in:\n%s", text, m)
	}
	return m
}

var telegramStartLink = regexp.MustCompile(`href="https://t\.me/` + faketelegram.BotName + `\?start=([\w-]{1,64})"`)

// follow opens the start link in a message.
func (s onTelegram) follow(who *faketelegram.User, m faketelegram.Message) {
	s.rig.T.Helper()
	link := telegramStartLink.FindStringSubmatch(m.HTML)
	if link == nil {
		s.rig.T.Fatalf("no start link in %q", m.HTML)
	}
	s.say(who, who.Private(), "/start "+link[1])
}

// startInline has Aylin share a card, and both take their seats. Bora moves first.
func (s onTelegram) startInline(query string) *faketelegram.Chat {
	s.Play("in card\naylin sends the card for " + query + "\naylin presses Play\nbora presses Accept\nsee Bora to move")
	return s.Room(bottest.Guest)
}

func TestTelegramInlineCardTakesHouseRules(t *testing.T) {
	s := newTelegram(t)
	if cards := s.aylin.Query("oware"); len(cards) != 2 {
		t.Errorf("%d cards, want Oware with and without its house rule", len(cards))
	}
	s.see(s.startInline("kalah(6,6) 1d"), "Kalah (six seeds)")
}

func TestTelegramInlineGameReachesAResult(t *testing.T) {
	s := newTelegram(t)
	friends := s.startInline("mangala")
	s.Play(`
		bora and aylin press ` + wholeGame + `
		see wins
		aylin presses Rematch
		bora presses Accept
		see game 2 · move 1`)
	if n := len(friends.Messages()); n != 1 {
		t.Errorf("%d messages, want the card alone", n)
	}
}

func TestTelegramInlineGameCallsInPrivateOnceItMay(t *testing.T) {
	s := newTelegram(t)
	friends := s.startInline("mangala 1d")
	s.rig.Clock.Advance(5 * time.Minute)
	s.press(s.bora, friends, "C")
	board := s.see(friends, "I cannot notify Aylin")
	t.Log(board)
	if due := fmt.Sprintf(`<tg-time unix="%d"`, s.rig.Clock.Now().Add(24*time.Hour).Unix()); !strings.Contains(board.HTML, due) {
		t.Errorf("no %s in %q", due, board.HTML)
	}
	s.follow(s.aylin, board)
	s.press(s.aylin, friends, "A")
	s.rig.Clock.Advance(5 * time.Minute)
	s.press(s.bora, friends, "D")
	s.see(s.aylin.Private(), "Bora sowed D")
	s.press(s.aylin, s.aylin.Private(), "B")
	s.see(friends, "Aylin sowed B")
}

func TestTelegramAdminsAloneChangeSettings(t *testing.T) {
	s := newTelegram(t)
	s.Play("bora: /settings emoji\nsee Only this chat's admins")
	s.Server.Fail("getChatMember", faketelegram.BadGateway())
	s.Play(`
		aylin: /settings emoji
		see could not check
		bora: /settings
		bora presses Words
		told Only this chat's admins
		aylin presses Words
		see [✓ Words]`)
}

func TestTelegramAlertsFollowAStartLink(t *testing.T) {
	s := newTelegram(t)
	s.say(s.bora, s.club, "/settings alerts on")
	s.say(s.bora, s.club, "/challenge @aylin mangala")
	s.press(s.aylin, s.club, "Accept")
	s.say(s.aylin, s.club, "/move c")
	if m := s.see(s.club, "Aylin sowed C"); !slices.Contains(m.Notified, s.bora) {
		t.Errorf("Bora, who never started the bot, is not called in the group: %s", m)
	}
	s.say(s.bora, s.club, "/board mine")
	s.follow(s.bora, s.see(s.club, "I cannot write to you until you write to me"))
	s.see(s.bora.Private(), "G  F  E  D  C  B  A")
	s.press(s.bora, s.bora.Private(), "A")
	s.club.WaitText("Bora sowed A")
	s.say(s.aylin, s.club, "/move g")
	s.see(s.bora.Private(), "Aylin sowed G")
	if m := s.club.Last(); len(m.Notified) > 0 {
		t.Errorf("called twice: %s", m)
	}
}

func TestTelegramInvitationLinkAndForgetting(t *testing.T) {
	s := newTelegram(t)
	s.say(s.aylin, s.aylin.Private(), "/invite mangala")
	s.follow(s.bora, s.see(s.aylin.Private(), "/join "))
	s.press(s.bora, s.bora.Private(), "C")
	s.see(s.aylin.Private(), "Bora sowed C")

	stored := func() bool {
		defer s.rig.Restart()
		return strings.Contains(s.rig.Dump(), fmt.Sprint(s.bora.ID))
	}
	if !stored() {
		t.Fatal("the dump does not show ids")
	}
	s.say(s.bora, s.bora.Private(), "/forget confirm")
	s.see(s.aylin.Private(), "Aylin wins")
	if stored() {
		t.Error("Bora's id is still stored")
	}
}

func TestTelegramAnswersStayInADialogAndAcknowledgementsFade(t *testing.T) {
	s := newTelegramWith(t, faketelegram.Options{})
	s.say(s.aylin, s.club, "/play kalah")
	board := s.club.Last()
	for _, step := range []struct {
		label, told string
		dialog      bool
	}{
		{"Hint", "💡", true}, {"Preview", "Press a hole", false}, {"C", "would end in your store", true}, {"C", "", false},
		{"·", "C is empty", true}, {"Hide tips", "Tips are off", true},
	} {
		s.rig.Clock.Advance(time.Second)
		toast := s.aylin.Press(s.club.Last(), step.label).Answer()
		if s.Await(); !strings.Contains(toast.Text, step.told) || toast.Alert != step.dialog {
			t.Errorf("%s: got %+v, want %+v", step.label, toast, step)
		}
	}
	if s.club.Last().ID != board.ID {
		t.Errorf("the group was sent:\n%s", s.club.Last())
	}
}

func TestAPreviewThatComesTooLateForItsDialogPicksNoHole(t *testing.T) {
	rig := bottest.New(t)
	core := rig.Core()
	rig.Start()
	core.Say("aylin", "club", "/play kalah")
	board := core.Screen("club")[0]
	preview, _ := board.Button("Preview")
	hole, _ := board.Button("C")
	core.Press("aylin", board, preview.Data)
	late := core.Event(chat.PressEvent, "aylin", "club")
	late.Message, late.Data, late.Late = chat.MessageID(board.ID), hole.Data, true
	core.Deliver(late)
	rig.Clock.Advance(time.Minute)
	if told := core.Press("aylin", board, hole.Data).Notice(); !strings.Contains(told, "would end") {
		t.Errorf("the second press got %q, and the board is:\n%s", told, core.Screen("club")[0])
	}
}

func TestTelegramQuickGameInAPacedGroupNeverFreezes(t *testing.T) {
	s := newTelegramWith(t, faketelegram.Options{RateLimits: true})
	s.say(s.aylin, s.club, "/challenge @"+faketelegram.BotName+" easy lamlameta")
	for turn := range 25 {
		board := s.club.Last()
		holes := slices.Concat(board.Buttons[:2]...)
		hole := slices.IndexFunc(holes, func(b faketelegram.Button) bool { return strings.Index(b.Label, "·") > 0 })
		s.rig.Clock.Advance(time.Second)
		if toast := s.press(s.aylin, s.club, holes[hole].Label); toast != "" && !strings.HasSuffix(toast, "The board is coming.") {
			t.Fatalf("turn %d: told %q", turn, toast)
		}
		for waited := 0; s.club.Last().Seq == board.Seq; waited++ {
			if waited == 5 {
				t.Fatalf("turn %d: the board is frozen", turn)
			}
			s.rig.Clock.Advance(time.Second)
			s.Await()
		}
	}
	if calls, shown := s.Server.Calls("editMessageText"), s.club.Last().Edits; calls != 25 || shown != calls {
		t.Errorf("%d calls and %d edits, want one a turn", calls, shown)
	}
}
