package conversations

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/bot/telegram"
	"mancalabot/store/upkeep"
)

// telegramPlay is the real core behind the real adapter, for what only Telegram has.
// Each of its actions returns once the bot has said all that follows.
type telegramPlay struct {
	*process
	server      *faketelegram.Server
	aylin, bora *faketelegram.User
	club        *faketelegram.Chat
	// handling is held for reading during each event, which may be confirmed before it is answered.
	handling   sync.RWMutex
	paced      bool
	disconnect func()
}

func (p *telegramPlay) Handle(ctx context.Context, ev chat.Event) (chat.Answer, error) {
	p.handling.RLock()
	defer p.handling.RUnlock()
	return p.Bot.Handle(ctx, ev)
}

func newTelegramPlay(t *testing.T) *telegramPlay { return startTelegramPlay(t, false) }

// startTelegramPlay, if paced, has the server enforce its limits and the adapter keep them.
func startTelegramPlay(t *testing.T, paced bool) *telegramPlay {
	p := &telegramPlay{process: newProcess(t), paced: paced}
	p.server = faketelegram.New(t, faketelegram.Options{Now: p.clock.Now, RateLimits: paced})
	p.aylin, p.bora, p.club = p.server.User("Aylin", "aylin"), p.server.User("Bora", "bora"), p.server.Group("Club")
	p.connect()
	t.Cleanup(func() {
		p.disconnect()
		if t.Failed() || testing.Verbose() {
			t.Logf("club:\n%s\nAylin:\n%s\nBora:\n%s", p.club.Transcript(), p.aylin.Private().Transcript(), p.bora.Private().Transcript())
		}
	})
	return p
}

func (p *telegramPlay) connect() {
	adapter := telegram.New(telegram.Config{
		Token: faketelegram.Token, API: p.server.URL, Pace: p.paced, Commands: bot.Commands(), Profile: bot.Profile(), Now: p.clock.Now,
	})
	p.start(map[chat.Platform]chat.Sender{chat.Telegram: adapter})
	ctx, cancel := context.WithCancel(context.Background())
	done, polls := make(chan error, 1), p.server.Calls("getUpdates")
	go func() { done <- adapter.Run(ctx, p) }()
	p.disconnect = func() {
		cancel()
		if err := <-done; err != nil {
			p.t.Error(err)
		}
	}
	p.server.WaitCalls("getUpdates", polls+1)
}

func (p *telegramPlay) restart() {
	p.disconnect()
	p.stop()
	p.connect()
	p.settle()
}

func (p *telegramPlay) settle() {
	p.server.WaitConfirmed()
	p.handling.Lock()
	defer p.handling.Unlock()
	p.Settle(p.t.Context())
}

func (p *telegramPlay) say(who *faketelegram.User, in *faketelegram.Chat, text string) {
	who.Say(in, text)
	p.settle()
}

// press taps a button on the latest message in a chat, and returns the toast.
func (p *telegramPlay) press(who *faketelegram.User, in *faketelegram.Chat, label string) string {
	p.t.Helper()
	toast := who.Press(in.Last(), label).Answer()
	p.settle()
	return toast.Text
}

// see returns the latest message in a chat, which must hold the text.
func (p *telegramPlay) see(in *faketelegram.Chat, text string) faketelegram.Message {
	p.t.Helper()
	m := in.Last()
	if !strings.Contains(m.Text, text) {
		p.t.Fatalf("no %q in:\n%s", text, m)
	}
	return m
}

var telegramStartLink = regexp.MustCompile(`href="https://t\.me/` + faketelegram.BotName + `\?start=([\w-]{1,64})"`)

// follow opens the start link in a message.
func (p *telegramPlay) follow(who *faketelegram.User, m faketelegram.Message) {
	p.t.Helper()
	link := telegramStartLink.FindStringSubmatch(m.HTML)
	if link == nil {
		p.t.Fatalf("no start link in %q", m.HTML)
	}
	p.say(who, who.Private(), "/start "+link[1])
}

// startInline has Aylin share a card, and both take their seats. Bora moves first.
func (p *telegramPlay) startInline(query string) *faketelegram.Chat {
	friends := p.server.Elsewhere("Friends")
	p.aylin.Share(friends, p.aylin.Query(query)[0])
	p.press(p.aylin, friends, "Play")
	p.press(p.bora, friends, "Accept")
	p.see(friends, "Bora to move")
	return friends
}

func TestTelegramInlineGameReachesAResult(t *testing.T) {
	p := newTelegramPlay(t)
	friends := p.startInline("mangala")
	for moves := 0; strings.Contains(friends.Last().Text, "to move") || strings.Contains(friends.Last().Text, "again"); moves++ {
		board, mover := friends.Last(), p.aylin
		if regexp.MustCompile(`Bora (to move|\w+ again)`).MatchString(board.Text) {
			mover = p.bora
		}
		hole := slices.IndexFunc(board.Buttons[0], func(b faketelegram.Button) bool { return b.Label[0] >= 'A' && b.Label[0] <= 'G' })
		if toast := p.press(mover, friends, board.Buttons[0][hole].Label); toast != "" || moves > 500 {
			t.Fatalf("move %d: told %q on:\n%s", moves, toast, board)
		}
	}
	t.Log(p.see(friends, " wins"))
	p.press(p.aylin, friends, "Rematch")
	p.press(p.bora, friends, "Accept")
	p.see(friends, "game 2 · move 1")
	if n := len(friends.Messages()); n != 1 {
		t.Errorf("%d messages, want the card alone", n)
	}
}

func TestTelegramInlineGameCallsInPrivateOnceItMay(t *testing.T) {
	p := newTelegramPlay(t)
	friends := p.startInline("mangala 1d")
	p.clock.advance(5 * time.Minute)
	p.press(p.bora, friends, "C")
	board := p.see(friends, "I cannot call Aylin")
	t.Log(board)
	if due := fmt.Sprintf(`<tg-time unix="%d"`, p.clock.Now().Add(24*time.Hour).Unix()); !strings.Contains(board.HTML, due) {
		t.Errorf("no %s in %q", due, board.HTML)
	}
	p.follow(p.aylin, board)
	p.press(p.aylin, friends, "A")
	p.clock.advance(5 * time.Minute)
	p.press(p.bora, friends, "D")
	p.see(p.aylin.Private(), "Bora sowed D")
	p.press(p.aylin, p.aylin.Private(), "B")
	p.see(friends, "Aylin sowed B")
}

func TestTelegramAdminsAloneChangeSettings(t *testing.T) {
	p := newTelegramPlay(t)
	p.club.Promote(p.aylin)
	p.say(p.bora, p.club, "/settings emoji")
	p.see(p.club, "Only this chat's admins")
	p.server.Fail("getChatMember", faketelegram.BadGateway())
	p.say(p.aylin, p.club, "/settings emoji")
	p.see(p.club, "could not check")
	p.say(p.bora, p.club, "/settings")
	if toast := p.press(p.bora, p.club, "Words"); !strings.Contains(toast, "Only this chat's admins") {
		t.Errorf("told %q", toast)
	}
	p.press(p.aylin, p.club, "Words")
	if _, ok := p.club.Last().Button("✓ Words"); !ok {
		t.Errorf("not changed: %s", p.club.Last())
	}
}

func TestTelegramAlertsFollowAStartLink(t *testing.T) {
	p := newTelegramPlay(t)
	p.say(p.bora, p.club, "/settings alerts on")
	p.say(p.bora, p.club, "/challenge @aylin mangala")
	p.press(p.aylin, p.club, "Accept")
	p.say(p.aylin, p.club, "/move c")
	if m := p.see(p.club, "Aylin sowed C"); !slices.Contains(m.Notified, p.bora) {
		t.Errorf("Bora, who never started the bot, is not called in the group: %s", m)
	}
	p.say(p.bora, p.club, "/board mine")
	p.follow(p.bora, p.see(p.club, "I may not write to you first"))
	p.see(p.bora.Private(), "G  F  E  D  C  B  A")
	p.press(p.bora, p.bora.Private(), "A")
	p.club.WaitText("Bora sowed A")
	p.say(p.aylin, p.club, "/move g")
	p.see(p.bora.Private(), "Aylin sowed G")
	if m := p.club.Last(); len(m.Notified) > 0 {
		t.Errorf("called twice: %s", m)
	}
}

func TestTelegramInvitationLinkAndForgetting(t *testing.T) {
	p := newTelegramPlay(t)
	p.say(p.aylin, p.aylin.Private(), "/invite mangala")
	p.follow(p.bora, p.see(p.aylin.Private(), "/join "))
	p.press(p.bora, p.bora.Private(), "C")
	p.see(p.aylin.Private(), "Bora sowed C")

	// The open file is locked, so a copy is dumped.
	stored := func() bool {
		var dump bytes.Buffer
		data, err := os.ReadFile(p.path)
		must(t, err)
		must(t, os.WriteFile(p.path+".copy", data, 0o600))
		must(t, upkeep.Dump(p.path+".copy", &bot.Schema().Schema, &dump))
		return strings.Contains(dump.String(), fmt.Sprint(p.bora.ID))
	}
	if !stored() {
		t.Fatal("the dump does not show ids")
	}
	p.say(p.bora, p.bora.Private(), "/forget confirm")
	p.see(p.aylin.Private(), "Aylin wins")
	if stored() {
		t.Error("Bora's id is still stored")
	}
}

func TestTelegramQuickGameInAPacedGroupNeverFreezes(t *testing.T) {
	p := startTelegramPlay(t, true)
	p.say(p.aylin, p.club, "/challenge @"+faketelegram.BotName+" easy lamlameta")
	for turn := range 25 {
		board := p.club.Last()
		holes := slices.Concat(board.Buttons[:2]...)
		hole := slices.IndexFunc(holes, func(b faketelegram.Button) bool { return b.Label[0] >= 'A' && b.Label[0] <= 'L' })
		p.clock.advance(time.Second)
		if toast := p.press(p.aylin, p.club, holes[hole].Label); toast != "" && !strings.HasSuffix(toast, "The board is coming.") {
			t.Fatalf("turn %d: told %q", turn, toast)
		}
		for waited := 0; p.club.Last().Seq == board.Seq; waited++ {
			if waited == 5 {
				t.Fatalf("turn %d: the board is frozen", turn)
			}
			p.clock.advance(time.Second)
			p.settle()
		}
	}
	if calls, shown := p.server.Calls("editMessageText"), p.club.Last().Edits; calls != 25 || shown != calls {
		t.Errorf("%d calls and %d edits, want one a turn", calls, shown)
	}
}
