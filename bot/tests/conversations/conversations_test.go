// Package conversations plays the conversations under testdata, and tests what a script cannot say.
package conversations

import (
	"path/filepath"
	"strings"
	"testing"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/bottest/script"
)

func TestConversations(t *testing.T) {
	for _, folder := range []string{"core", "everywhere"} {
		playFolder(t, folder, onCore)
	}
}

func TestConversationsOnTelegram(t *testing.T) {
	playFolder(t, "everywhere", func(t *testing.T) *script.Conversation { return newTelegram(t).Conversation })
}

func TestConversationsOnDiscord(t *testing.T) {
	playFolder(t, "everywhere", func(t *testing.T) *script.Conversation { return newDiscord(t).Conversation })
}

func TestForgettingALongHistory(t *testing.T) { onCore(t).PlayFile("testdata/forget/long_history.txt") }

// playFolder plays each conversation of a folder with a bot of its own.
func playFolder(t *testing.T, folder string, start func(*testing.T) *script.Conversation) {
	files, err := filepath.Glob(filepath.Join("testdata", folder, "*.txt"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no conversations in %s: %v", folder, err)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) { start(t).PlayFile(file) })
	}
}

func onCore(t *testing.T) *script.Conversation {
	t.Parallel()
	return newCore(t).Conversation
}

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
	club.Deny(fakediscord.CreatePublicThreads) // so that one script fits every platform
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
