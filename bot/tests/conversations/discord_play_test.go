package conversations

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/bottest/script"
)

const wholeGame = "mangala a a a c e b c d a b e a d a b c d g f f c d f a b c a b a a e f d g f f c e d f b b g c e b d a c g a d d e e c d f d e"

func TestDiscordGuestGameIsPlayedToAResult(t *testing.T) {
	for name, open := range guestChats {
		t.Run(name, func(t *testing.T) {
			s := newDiscordGuest(t, open)
			s.Play(`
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
				bora and aylin press ` + wholeGame + `
				see [Rematch]
				showing 1 Mangala`)
		})
	}
}

func TestDiscordGuestIsRemindedByDM(t *testing.T) {
	s := newDiscordGuest(t, (*fakediscord.Server).FriendsDM)
	s.Play(`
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
	newDiscord(t).Play(`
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
	s := newDiscord(t)
	s.Play(`
		bora: /challenge @aylin mangala 1d
		aylin presses Accept
		see 2026-03-03 12:00 UTC`)
	if board := s.club.WaitText("Aylin to move"); !strings.Contains(board.Content, "<t:1772539200:f> (<t:1772539200:R>)") {
		t.Errorf("the deadline is not in the reader's zone:\n%s", board.Content)
	}
	s.Play(`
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
	s.User("bora").DM().Deny(fakediscord.SendMessages)
	s.Play(`
		aylin: /move g
		calls bora`)
}

func TestDiscordOwnViewMovesTheSharedBoard(t *testing.T) {
	for name, denied := range map[string]fakediscord.Permission{"member": 0, "hidden channel": fakediscord.ViewChannel} {
		t.Run(name, func(t *testing.T) {
			s := newDiscord(t)
			s.club.Deny(denied)
			s.Play(`
				bora: /challenge @aylin mangala
				aylin presses Accept
				aylin presses C
				bora: /board mine
				see G  F  E  D  C  B  A
				bora presses A
				showing 2 Bora sowed A`)
			for _, m := range s.club.Messages() {
				if own := strings.Contains(m.Text, "G  F  E"); own != (m.OnlyFor == "bora") {
					t.Errorf("shown to the wrong people:\n%s", m)
				}
			}
		})
	}
}

func TestInvitationFromTelegramToDiscord(t *testing.T) {
	rig := bottest.New(t)
	tg, d := rig.Telegram(faketelegram.Options{}), rig.Discord()
	tg.Tag = "_handle"
	rig.Start()
	s := script.New(t, rig, tg, d)
	s.Play("aylin: /invite lamlameta round\nabroad\nbora: /join CODE")
	for i, hole := range strings.Fields("K G L K K G") {
		who, other := [...]string{"bora", "aylin"}[i%2], [...]string{"at home", "abroad"}[i%2]
		s.Play(fmt.Sprintf("wait 1h\n%s presses %s\n%s\nshowing 1 game 1 · move %d", who, hole, other, i+2))
	}
	s.Play(`
		bora: /resign confirm
		see wins: Bora resigned
		at home
		showing 1 wins: Bora resigned`)

	aylin, bora, group, channel := tg.User("aylin"), d.User("bora"), tg.Room("club"), d.Room("club")
	var onDiscord, onTelegram strings.Builder
	for _, m := range channel.History() {
		onDiscord.WriteString(m.Content + m.String())
	}
	for _, m := range group.Messages() {
		onTelegram.WriteString(m.HTML + m.Text)
	}
	aylinID := strconv.FormatInt(aylin.ID, 10)
	confined(t, onTelegram.String(), onDiscord.String(), aylinID, aylin.Handle, strconv.FormatInt(group.ID(), 10))
	confined(t, onDiscord.String(), onTelegram.String(), bora.ID, bora.Name, channel.ID)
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
	s := newDiscordIn(t, func(server *fakediscord.Server) *fakediscord.Channel { return server.Channel().Thread() })
	s.Play("aylin: /play mangala")
	s.club.Archive()
	s.Play(`
		aylin presses C
		see Computer sowed
		miss permission
		showing 1 to move`)
}

func TestDiscordGuestPlaysTheComputer(t *testing.T) {
	newDiscordGuest(t, (*fakediscord.Server).FriendsDM).Play(`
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
