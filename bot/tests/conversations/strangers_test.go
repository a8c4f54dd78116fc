package conversations

import (
	"testing"

	"mancalabot/bot/chat"
)

func TestSeeksOfFormat2LeaveTheirGroups(t *testing.T) {
	coreOn(t, storedFile(2, ".seeks.db.gz")).PlayFile(storedFile(2, ".seeks.txt"))
}

func TestTelegramSeekerWhoHasNotStartedTheBotGetsALink(t *testing.T) {
	newTelegram(t).Play(`
		aylin: /seek oware 10m confirm
		see ?start=seek
		in private
		bora: /seek oware 10m confirm
		wait 3m
		showing 0 your opponent is
		aylin: /start seek
		see your opponent is Bora
		in club
		showing 0 Bora`)
}

func TestDiscordGuestSeeksInTheirDM(t *testing.T) {
	for name, open := range guestChats {
		t.Run(name, func(t *testing.T) {
			newDiscordGuest(t, open).Play(`
				in private
				bora: /seek oware confirm
				in club
				aylin: /seek oware confirm
				see you play strangers in our private chat
				wait 1s
				showing 0 Bora
				in private
				showing 1 your opponent is Bora`)
		})
	}
}

// Discord lets the bot answer a command in a DM where it may send nothing else.
func TestDiscordSeekerWhoseDMsAreClosedIsNotPaired(t *testing.T) {
	s := newDiscord(t)
	aylin := s.User("aylin")
	aylin.Installed, aylin.Stranger = true, true
	s.Play(`
		in private
		bora: /seek oware confirm
		in club
		aylin: /seek oware confirm
		aylin: /seek oware
		in private
		aylin: /start
		see I could not write to you
		wait 1s
		aylin: /seek oware
		aylin: /seek oware
		aylin: /games
		wait 3m
		showing 0 your opponent is
		as bora
		showing 0 your opponent is`)
	s.Server.WaitUntil("she joins a server", func() bool { aylin.Stranger = false; return true })
	s.Play(`
		aylin presses Seek again
		wait 1s
		see your opponent is Bora`)
}

func TestTelegramBlockFollowsAChangeOfUsername(t *testing.T) {
	s := newTelegram(t)
	// Aylin has never played Bora, and blocks him only after he has taken another name.
	s.Play("bora: /play kalah")
	s.User("bora").Handle = "bora2"
	s.Play(`
		bora: /help
		in private
		aylin: /block @bora
		in club`)
	s.User("bora").Handle, s.User("cem").Handle = "bora3", "bora"
	s.Play(`
		bora: /challenge @aylin kalah
		see You cannot start a game with
		aylin: /challenge @bora3 kalah
		see You cannot start a game with
		aylin: /challenge @bora kalah
		cem presses Accept
		see move 1`)

	// The block follows her too, and the list's name still lifts it.
	s.User("aylin").Handle = "aylin2"
	s.Play(`
		aylin: /games
		bora: /challenge @aylin2 kalah
		see You cannot start a game with
		in private
		aylin: /unblock @bora
		see bora is no longer blocked`)
}

func TestTelegramBlockOnAnUnknownUsernameTakesTheFirstID(t *testing.T) {
	s := newTelegram(t)
	s.Play("aylin: /block @bora\nbora: /help")
	s.User("bora").Handle, s.User("cem").Handle = "bora2", "bora"
	s.Play(`
		bora: /challenge @aylin kalah
		see You cannot start a game with
		cem: /challenge @aylin kalah
		see challenges you`)
}

func TestABlockFindsTheIDOfAHandleInEachFormat(t *testing.T) {
	for _, c := range []struct {
		format     int
		who, where string
	}{
		{1, "bora", "a game"}, {2, "bora", "a game"}, {2, "ece", "a seek"}, {2, "ferit", "a block"}, {2, "hale", "a mute"}, {2, "rana", "a tournament"},
	} {
		s := coreOn(t, storedFile(c.format, ".db.gz"))
		s.Restart()
		s.Say("zeki", "private-zeki", "/block @"+c.who)
		for id, want := range map[chat.UserID]string{chat.Telegram.User(c.who): "You cannot start a game", "telegram:heir": "challenges you"} {
			ev := s.Said(c.who, "hall", "/challenge @zeki kalah")
			if ev.From.ID = id; id != "telegram:heir" {
				ev.From.Handle = "renamed"
			}
			s.Deliver(ev)
			t.Logf("format %d, where %s is in %s: %s challenges", c.format, c.who, c.where, id)
			s.wantLast("hall", want)
		}
	}
}
