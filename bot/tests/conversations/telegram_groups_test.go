package conversations

import (
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/bottest/faketelegram"
)

// startGame has Bora challenge Aylin, who accepts and moves first.
func (p *telegramPlay) startGame(in *faketelegram.Chat) {
	p.t.Helper()
	p.say(p.bora, in, "/challenge @aylin mangala")
	p.press(p.aylin, in, "Accept")
	p.see(in, "Aylin to move")
}

func TestTelegramClosedTopicsHoldUpOnlyTheirBoard(t *testing.T) {
	p := newTelegramPlay(t)
	general := p.server.Forum("Forum")
	closed, open := general.Topic(p.aylin, "Closed"), general.Topic(p.aylin, "Open")
	p.startGame(closed)
	p.say(p.aylin, closed, "/move c")
	p.say(p.bora, closed, "/move a")
	closed.Delete(closed.Last())
	closed.CloseTopic(true)
	general.CloseTopic(true)
	p.say(p.aylin, p.aylin.Private(), "/resign #1 confirm")

	p.startGame(open)
	p.restart()
	p.say(p.aylin, open, "/move c")
	p.see(open, "Aylin sowed C")
	// This board is owed though nothing happens in the forum.
	p.say(p.bora, p.bora.Private(), "/resign #2 confirm")
	p.see(open, "Aylin wins")

	general.ReopenTopic(p.aylin)
	p.settle()
	p.clock.advance(time.Minute)
	p.settle()
	p.see(general, "Bora wins")
}

func TestTelegramOthersCommandsGetNoAnswer(t *testing.T) {
	p := newTelegramPlay(t)
	for _, text := range []string{"/ban", "/r/mancala", "/ban @bora", "/"} {
		if p.say(p.aylin, p.club, text); len(p.club.Showing()) > 0 {
			t.Fatalf("%q is answered", text)
		}
	}
	p.say(p.aylin, p.club, "/ban@"+faketelegram.BotName)
	p.see(p.club, "no command called")
	p.say(p.aylin, p.aylin.Private(), "/ban")
	p.see(p.aylin.Private(), "no command called")
}

func TestTelegramCommandsToCopyNameTheBotInGroups(t *testing.T) {
	p := newTelegramPlay(t)
	p.say(p.aylin, p.club, "/settings")
	p.see(p.club, "/settings@"+faketelegram.BotName+" picture")
	p.say(p.aylin, p.aylin.Private(), "/settings")
	p.see(p.aylin.Private(), "/settings picture")
}

func TestTelegramGameStaysInAPostsComments(t *testing.T) {
	for name, byReply := range map[string]bool{"open": false, "by reply to a comment": true} {
		t.Run(name, func(t *testing.T) {
			p := newTelegramPlay(t)
			p.club = p.server.Supergroup("Discussion")
			post := p.club.ChannelPost("News")
			if byReply {
				p.bora.Reply(p.aylin.Reply(post, "Who plays?"), "/challenge mangala")
			} else {
				p.bora.Reply(post, "/challenge mangala")
			}
			p.settle()
			p.press(p.aylin, p.club, "Accept")
			p.restart()
			p.clock.advance(time.Hour)
			p.press(p.aylin, p.club, "C")
			p.bora.Reply(p.see(p.club, "Aylin sowed C"), "a")
			p.settle()
			p.see(p.club, "Bora sowed A")
			p.bora.Reply(post, "/help")
			p.settle()
			for _, m := range p.club.Messages() {
				if m.FromBot() && m.Root != post.ID {
					t.Errorf("outside the comments: %s", m)
				}
			}
		})
	}
}

func TestTelegramBoardsResumeWhenTheBotIsUnmuted(t *testing.T) {
	p := newTelegramPlay(t)
	p.startGame(p.club)
	p.club.Mute(p.bora, true)
	p.say(p.aylin, p.club, "/move c")
	if m := p.club.Last(); slices.Contains(m.Notified, p.bora) && strings.Contains(m.Text, "Aylin sowed C") {
		t.Fatalf("posted while muted: %s", m)
	}
	muted := p.club.Last()
	p.club.Mute(p.bora, false)
	p.settle()
	if m := p.see(p.club, "Aylin sowed C"); m.ID == muted.ID {
		t.Errorf("no new board after: %s", m)
	}
}

func TestTelegramBasicGroupIsToldThatAChallengeByReplyIsOpen(t *testing.T) {
	p := newTelegramPlay(t)
	big := p.server.Supergroup("Big")
	for _, in := range []*faketelegram.Chat{p.club, big} {
		p.bora.Reply(p.aylin.Say(in, "hello"), "/challenge mangala")
		p.settle()
	}
	p.see(p.club, "I cannot see replies here")
	p.see(big, "Aylin")
}

func TestTelegramAdminsOfAGroupThatHidesItsMembers(t *testing.T) {
	p := newTelegramPlay(t)
	p.club.Promote(p.aylin)
	p.club.Hide(faketelegram.Members)
	p.say(p.bora, p.club, "/settings emoji")
	p.see(p.club, "Only this chat's admins")
	p.say(p.aylin, p.club, "/settings emoji")
	if _, ok := p.club.Last().Button("✓ Emoji"); !ok {
		t.Errorf("not changed: %s", p.club.Last())
	}
	p.clock.advance(time.Minute)
	p.server.Fail("getChatAdministrators", faketelegram.BadGateway())
	p.say(p.aylin, p.club, "/settings words")
	p.see(p.club, "could not check")
	p.club.Hide(faketelegram.MembersAndAdmins)
	p.say(p.aylin, p.club, "/settings words")
	p.see(p.club, "Make me an admin")
}

func TestTelegramUpgradeBringsNoSecondGreeting(t *testing.T) {
	for name, upgrade := range map[string]func(*telegramPlay) *faketelegram.Chat{
		"move first": func(p *telegramPlay) *faketelegram.Chat { return p.club.Upgrade(p.aylin) },
		"join first, in a poll of its own": func(p *telegramPlay) *faketelegram.Chat {
			polls := p.server.Calls("getUpdates")
			next, announce := p.club.UpgradeJoiningFirst(p.aylin)
			p.server.WaitCalls("getUpdates", polls+1)
			announce()
			return next
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newTelegramPlay(t)
			p.startGame(p.club)
			p.club = upgrade(p)
			p.settle()
			if p.see(p.club, "Aylin to move"); len(p.club.Showing()) != 1 {
				t.Error("the board is not alone")
			}
			p.club.Kick(p.aylin)
			p.club.Add(p.aylin)
			p.settle()
			if !strings.Contains(p.club.Transcript(), "[Learn") {
				t.Error("no greeting on being added again")
			}
		})
	}
}
