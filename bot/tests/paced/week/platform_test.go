package week

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/bot/core/press"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// platform is an adapter with a running bot behind it, and the club's members before it.
type platform interface {
	// say and press return at once. A press's notice can be read once it has been answered.
	say(who member, in room, c command)
	press(who member, on message, b chat.Button) (notice func() string)
	// showing returns the bot's messages in a room, oldest first, and history adds the deleted.
	showing(room) []message
	history(room) []message
	// threads returns the rooms that the bot has made.
	threads() []room
}

// member is a display name, which is also a handle.
type member string

// room is the group, a member's private chat, or a thread.
type room string

const group room = "group"

func (m member) private() room { return room(m) }

// command is as Discord takes it. Elsewhere the options' values follow the name.
type command struct {
	name    string
	options []option
}

type option struct{ name, value string }

func slash(name string, options ...option) command { return command{name, options} }

func (c command) String() string {
	text := "/" + c.name
	for _, o := range c.options {
		text += " " + o.value
	}
	return text
}

// message is one of the bot's, as it stands.
type message struct {
	id   string
	in   room
	text string
	// blocks are the parts of the text that are set in monospace.
	blocks  []string
	buttons [][]chat.Button
	// onlyFor is the one reader of an ephemeral message.
	onlyFor         member
	silent, deleted bool
	edits           int
	// native is the fake's own form, which a press needs.
	native any
}

func (m message) String() string {
	text := m.text
	for _, row := range m.buttons {
		text += "\n"
		for _, b := range row {
			text += "[" + b.Label + "]"
		}
	}
	return text
}

// button returns the button with a label, ticked or not.
func (m message) button(label string) (chat.Button, bool) {
	for _, b := range slices.Concat(m.buttons...) {
		if strings.TrimPrefix(b.Label, "✓ ") == label {
			return b, true
		}
	}
	return chat.Button{}, false
}

// data returns that of the first button, which tells what the message is.
func (m message) data() (d press.Data) {
	if len(m.buttons) > 0 {
		d, _ = press.Parse(m.buttons[0][0].Data)
	}
	return d
}

// holes returns the buttons of the holes that can be played.
func (m message) holes() []chat.Button {
	return slices.DeleteFunc(slices.Concat(m.buttons...), func(b chat.Button) bool { return !holeLabel.MatchString(b.Label) })
}

type adapter interface {
	chat.Sender
	Run(context.Context, chat.Handler) error
}

// serve runs a bot behind an adapter until the test ends.
func serve(t *testing.T, on chat.Platform, a adapter) {
	st, err := store.Open(context.Background(), filepath.Join(t.TempDir(), "games.db"), bot.Schema(), kv.Options{})
	if err != nil {
		t.Fatal(err)
	}
	core := bot.New(st, bot.Options{
		Senders:      map[chat.Platform]chat.Sender{on: a},
		CommandLimit: 240, // as the serve command has it
	})
	var running sync.WaitGroup
	running.Go(func() { core.Run(t.Context()) })
	running.Go(func() {
		if err := a.Run(t.Context(), core); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(func() {
		running.Wait()
		if err := st.Close(); err != nil {
			t.Error(err)
		}
	})
}

func convert[T any](from []T, f func(T) message) []message {
	all := make([]message, len(from))
	for i, m := range from {
		all[i] = f(m)
	}
	return all
}

// between returns each part of text that lies between two marks.
func between(text, opening, closing string) (parts []string) {
	for {
		_, rest, found := strings.Cut(text, opening)
		if !found {
			return parts
		}
		var part string
		part, text, _ = strings.Cut(rest, closing)
		parts = append(parts, part)
	}
}
