// Package conversations plays the conversations under testdata, and tests what a script cannot say.
package conversations

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/bottest/script"
)

func TestConversations(t *testing.T) {
	playFiles(t, "core/*.txt", onCore)
	playFiles(t, "everywhere/*.txt", onCore)
}

func TestConversationsOnTelegram(t *testing.T) {
	playFiles(t, "everywhere/*.txt", func(rig *bottest.Rig) bottest.Driver { return rig.Telegram(faketelegram.Options{InMemory: true}) })
}

func TestConversationsOnDiscord(t *testing.T) {
	playFiles(t, "everywhere/*.txt", func(rig *bottest.Rig) bottest.Driver {
		d := rig.DiscordInMemory()
		d.Room("club").Deny(fakediscord.CreatePublicThreads) // so that one script fits every platform
		return d
	})
}

func TestForgettingALongHistory(t *testing.T) { playFiles(t, "forget/long_history.txt", onCore) }

// playFiles plays each conversation that matches with a bot of its own. Under testing/synctest
// work takes no time, so no search is cut short on a slow machine.
func playFiles(t *testing.T, pattern string, connect func(*bottest.Rig) bottest.Driver) {
	files, err := filepath.Glob(filepath.Join("testdata", pattern))
	if err != nil || len(files) == 0 {
		t.Fatalf("no conversation matches %s: %v", pattern, err)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) {
				rig := bottest.New(t)
				people := connect(rig)
				rig.Restart()
				script.New(t, rig, people, nil).PlayFile(file)
			})
		})
	}
}

func onCore(rig *bottest.Rig) bottest.Driver { return rig.Core() }

var (
	must    = bottest.Must
	private = bottest.Private
)

// core is a conversation straight with the core.
type core struct {
	*bottest.Core
	*script.Conversation
}

func newCore(t testing.TB) core {
	rig := bottest.New(t)
	people := rig.Core()
	rig.Restart()
	return core{people, script.New(t, rig, people, nil)}
}

// last returns the newest message in a room.
func (s core) last(room string) bottest.Message {
	screen := s.Screen(room)
	return screen[len(screen)-1]
}

func (s core) wantLast(room, want string) {
	s.T.Helper()
	if got := s.last(room); !strings.Contains(got.String(), want) {
		s.T.Errorf("got %q, want %q", got, want)
	}
}

// onTelegram is a conversation through the real adapter.
type onTelegram struct {
	*bottest.Telegram
	*script.Conversation
	rig         *bottest.Rig
	aylin, bora *faketelegram.User
	club        *faketelegram.Chat
}

func newTelegram(t *testing.T) onTelegram { return newTelegramWith(t, faketelegram.Options{}) }

func newTelegramWith(t *testing.T, options faketelegram.Options) onTelegram {
	t.Parallel()
	rig := bottest.New(t)
	tg := rig.Telegram(options)
	rig.Restart()
	return onTelegram{tg, script.New(t, rig, tg, nil), rig, tg.User("aylin"), tg.User("bora"), tg.Room("club")}
}

// onDiscord is a conversation through the real adapter.
type onDiscord struct {
	*bottest.Discord
	*script.Conversation
	rig  *bottest.Rig
	club *fakediscord.Channel
}

func newDiscord(t *testing.T) onDiscord { return newDiscordIn(t, (*fakediscord.Server).Channel) }

// newDiscordIn holds the conversation in a kind of channel.
func newDiscordIn(t *testing.T, open func(*fakediscord.Server) *fakediscord.Channel) onDiscord {
	t.Parallel()
	rig := bottest.New(t)
	d := rig.Discord()
	club := open(d.Server)
	d.SetRoom("club", club)
	rig.Restart()
	return onDiscord{d, script.New(t, rig, d, nil), rig, club}
}

// newDiscordGuest is in a chat into which only Aylin's own account brings the bot.
func newDiscordGuest(t *testing.T, open func(*fakediscord.Server) *fakediscord.Channel) onDiscord {
	s := newDiscordIn(t, open)
	s.User("aylin").Installed = true
	return s
}

var guestChats = map[string]func(*fakediscord.Server) *fakediscord.Channel{
	"friends": (*fakediscord.Server).FriendsDM, "server": (*fakediscord.Server).ForeignChannel,
}
