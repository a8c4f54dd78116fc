package conversations

import (
	"strconv"
	"strings"
	"testing"

	"mancalabot/bot"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/bot/telegram"
)

// converse starts a conversation, and returns the function that plays its next steps.
func converse(t *testing.T, s stage) (c *conversation, play func(script string)) {
	t.Parallel()
	c = &conversation{t: t, stage: s, room: "club", marked: map[string]shown{}}
	return c, func(script string) {
		for line := range strings.Lines(strings.TrimSpace(script)) {
			line = strings.TrimSpace(line)
			c.line = "step: " + line
			c.do(strings.ReplaceAll(line, "CODE", c.code), steps)
		}
	}
}

// newGuestStage is a chat into which only Aylin's own account brings the bot.
func newGuestStage(t *testing.T, open func(*fakediscord.Server) *fakediscord.Channel) *discordStage {
	s := newDiscordStage(t)
	s.channel, s.server.User("aylin").Installed = open(s.server), true
	return s
}

func TestDiscordGuestGameIsPlayedToAResult(t *testing.T) {
	for name, open := range map[string]func(*fakediscord.Server) *fakediscord.Channel{
		"friends": (*fakediscord.Server).FriendsDM, "server": (*fakediscord.Server).ForeignChannel,
	} {
		t.Run(name, func(t *testing.T) {
			s := newGuestStage(t, open)
			_, play := converse(t, s)
			play(`
				aylin: /challenge @bora lamlameta round
				calls bora
				bora presses Accept
				see [Draw][Undo][End round][Resign]
				bora presses K
				wait 2h
				restart
				aylin presses G
				calls bora
				showing 1 Lamlameta
				bora presses Resign
				bora presses Yes, resign
				see @aylin wins
				aylin: /challenge @bora mangala
				bora presses Accept
				bora and aylin press mangala a a a c e b c d a b e a d a b c d g f f c d f a b c a b a a e f d g f f c e d f b b g c e b d a c g a d d e e c d f d e
				see [Rematch]
				showing 1 Mangala`)
		})
	}
}

func TestDiscordGuestIsRemindedByDM(t *testing.T) {
	s := newGuestStage(t, (*fakediscord.Server).FriendsDM)
	_, play := converse(t, s)
	play(`
		aylin: /challenge @bora mangala
		bora presses Accept
		restart
		as bora
		in private
		wait 25h
		see Bora to move
		bora presses C
		see Bora sowed C
		in club
		showing 0 Bora sowed C
		aylin presses A
		see Bora sowed C
		miss permission
		aylin: /board mine
		aylin presses A
		showing 2 Aylin sowed A`)
}

func TestDiscordAdmins(t *testing.T) {
	_, play := converse(t, newDiscordStage(t))
	play(`
		bora: /settings emoji
		see Only this chat's admins can change its settings
		bora: /settings
		bora presses Words
		told Only this chat's admins
		aylin: /settings
		aylin presses Words
		see ✓ Words
		bora: /challenge @cem mangala
		cem presses Accept
		cem and bora press mangala c a
		deniz: /abort #1
		see Only this chat's admins can abort
		aylin: /abort
		see Aborted: no result
		in private
		bora: /settings emoji
		miss admins`)
}

func TestDiscordAlerts(t *testing.T) {
	s := newDiscordStage(t)
	_, play := converse(t, s)
	play(`
		bora: /challenge @aylin mangala 1d
		aylin presses Accept
		see 2026-03-03 12:00 UTC`)
	if board := s.channel.WaitText("Aylin to move"); !strings.Contains(board.Content, "<t:1772539200:f> (<t:1772539200:R>)") {
		t.Errorf("the deadline is not in the reader's zone:\n%s", board.Content)
	}
	play(`
		bora: /settings alerts on
		aylin: /move c
		calls nobody
		as bora
		in private
		showing 1 G  F  E  D  C  B  A
		bora presses A
		posts 0, edits 1
		in club
		showing 1 Bora sowed A`)
	s.server.User("bora").DM().Deny(fakediscord.SendMessages)
	play(`
		aylin: /move g
		calls bora`)
}

func TestDiscordOwnViewMovesTheSharedBoard(t *testing.T) {
	for name, denied := range map[string]fakediscord.Permission{"member": 0, "hidden channel": fakediscord.ViewChannel} {
		t.Run(name, func(t *testing.T) {
			s := newDiscordStage(t)
			s.channel.Deny(denied)
			_, play := converse(t, s)
			play(`
				bora: /challenge @aylin mangala
				aylin presses Accept
				aylin presses C
				bora: /board mine
				see G  F  E  D  C  B  A
				bora presses A
				showing 2 Bora sowed A`)
			for _, m := range s.channel.Messages() {
				if own := strings.Contains(m.Text, "G  F  E"); own != (m.OnlyFor == "bora") {
					t.Errorf("shown to the wrong people:\n%s", m)
				}
			}
		})
	}
}

func TestInvitationFromTelegramToDiscord(t *testing.T) {
	d := newDiscordStage(t)
	tg := &telegramStage{connected: d.connected, seen: map[string]faketelegram.Message{}}
	tg.server = faketelegram.New(t, faketelegram.Options{Now: d.clock.Now})
	aylin, bora := tg.server.User("Aylin", "aylin_handle"), d.server.User("bora")
	tg.group, tg.users = tg.server.Group("Club"), map[string]*faketelegram.User{"aylin": aylin}
	d.hangUp()
	d.server.Drop()
	d.connectAll(map[chat.Platform]adapter{
		chat.Discord:  d.newAdapter(),
		chat.Telegram: telegram.New(telegram.Config{Token: faketelegram.Token, API: tg.server.URL, Commands: bot.Commands(), Now: d.clock.Now}),
	})
	t.Cleanup(d.hangUp) // before the Telegram server stops
	d.server.WaitReady()

	c, play := converse(t, tg)
	play("aylin: /invite lamlameta round")
	c.stage = d
	play("bora: /join CODE")
	for i, hole := range strings.Fields("K G L K K G") {
		who := [...]string{"bora", "aylin"}[i%2]
		c.stage = [...]stage{d, tg}[i%2]
		play("wait 1h\n" + who + " presses " + hole)
		c.stage = [...]stage{tg, d}[i%2]
		play("showing 1 game 1 · move " + strconv.Itoa(i+2))
	}
	play("bora: /resign confirm\nsee wins: Bora resigned")
	c.stage = tg
	play("showing 1 wins: Bora resigned")

	var onDiscord, onTelegram strings.Builder
	for _, m := range d.channel.History() {
		onDiscord.WriteString(m.Content + m.String())
	}
	for _, m := range tg.group.Messages() {
		onTelegram.WriteString(m.HTML + m.Text)
	}
	aylinID := strconv.FormatInt(aylin.ID, 10)
	confined(t, onTelegram.String(), onDiscord.String(), aylinID, aylin.Handle, strconv.FormatInt(tg.group.ID(), 10))
	confined(t, onDiscord.String(), onTelegram.String(), bora.ID, bora.Name, d.channel.ID)
}

// confined checks that a person is called by id at home, and that nothing of theirs shows abroad.
func confined(t *testing.T, home, abroad, id string, others ...string) {
	t.Helper()
	if !strings.Contains(home, id) {
		t.Errorf("%s is never called in their own chat", id)
	}
	for _, secret := range append(others, id) {
		if strings.Contains(abroad, secret) {
			t.Errorf("%s crossed platforms:\n%s", secret, abroad)
		}
	}
}

func TestDiscordGameGoesOnInAnArchivedThread(t *testing.T) {
	s := newDiscordStage(t)
	s.channel = s.channel.Thread()
	_, play := converse(t, s)
	play("aylin: /play mangala")
	s.channel.Archive()
	play(`
		aylin presses C
		see Computer sowed
		miss permission
		showing 1 to move`)
}

func TestDiscordGuestPlaysTheComputer(t *testing.T) {
	_, play := converse(t, newGuestStage(t, (*fakediscord.Server).FriendsDM))
	play(`
		aylin: /challenge @mancalabot mangala
		see Aylin to move
		aylin presses C
		posts 0, edits 1
		see Computer sowed
		aylin presses Hint
		see move 3: play
		wait 1h
		restart
		aylin presses Undo
		see move 1
		aylin: /move d
		see Computer sowed
		aylin presses Resign
		aylin presses Yes, resign
		see Computer wins
		aylin presses Rematch
		see game 2
		see Aylin to move`)
}
