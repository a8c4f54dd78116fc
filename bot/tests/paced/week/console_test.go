package week

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/bot/console"
)

// onConsole types into a console, and keeps each message that the console is given to print.
type onConsole struct {
	*console.Console
	core     chat.Handler
	keyboard io.Writer
	members  []member

	mu     sync.Mutex
	rooms  map[room][]message
	notice string
}

func newConsole(t *testing.T, members []member, _ string) platform {
	t.Setenv("TMPDIR", t.TempDir()) // for its pictures
	in, keyboard := io.Pipe()
	p := &onConsole{
		Console:  console.New(console.Config{In: in, Out: io.Discard, Commands: bot.Commands()}),
		keyboard: keyboard, members: members, rooms: map[room][]message{},
	}
	t.Cleanup(func() { _ = keyboard.Close() })
	serve(t, chat.Console, p)
	return p
}

func (p *onConsole) typeLine(who member, in room, words string) {
	if in != group {
		words = "/private " + words
	}
	fmt.Fprintf(p.keyboard, "%s: %s\n", who, words)
}

func (p *onConsole) say(who member, in room, c command) { p.typeLine(who, in, c.String()) }

func (p *onConsole) press(who member, on message, b chat.Button) func() string {
	p.typeLine(who, on.in, "["+b.Label+"]")
	return func() string {
		p.mu.Lock()
		defer p.mu.Unlock()
		return p.notice
	}
}

func (p *onConsole) showing(in room) []message {
	p.mu.Lock()
	defer p.mu.Unlock()
	var all []message
	for _, m := range p.rooms[in] {
		if !m.deleted {
			all = append(all, m)
		}
	}
	return all
}

func (p *onConsole) history(in room) []message {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.rooms[in])
}

func (*onConsole) threads() []room { return nil }

func (p *onConsole) Run(ctx context.Context, core chat.Handler) error {
	p.core = core
	return p.Console.Run(ctx, p)
}

func (p *onConsole) Handle(ctx context.Context, ev chat.Event) (chat.Answer, error) {
	answer, err := p.core.Handle(ctx, ev)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.notice = answer.Notice.String()
	return answer, err
}

func (p *onConsole) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	id, err := p.Console.Send(ctx, to, m)
	p.update(to, id, func(kept *message) { kept.text, kept.buttons, kept.silent = m.Text.String(), m.Buttons, !m.Calls() })
	return id, err
}

func (p *onConsole) Edit(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	p.update(at, id, func(kept *message) { kept.text, kept.buttons, kept.edits = m.Text.String(), m.Buttons, kept.edits+1 })
	return p.Console.Edit(ctx, at, id, m)
}

func (p *onConsole) Delete(ctx context.Context, at chat.Place, id chat.MessageID) error {
	p.update(at, id, func(kept *message) { kept.deleted = true })
	return p.Console.Delete(ctx, at, id)
}

// update changes a kept message, which it adds if it is new.
func (p *onConsole) update(at chat.Place, id chat.MessageID, change func(*message)) {
	in := group
	if owner, private := at.Chat.DirectWith(); private {
		in = p.members[slices.IndexFunc(p.members, func(m member) bool { return strings.EqualFold(string(m), owner.Local()) })].private()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(p.rooms[in], func(m message) bool { return m.id == string(id) })
	if i < 0 {
		i, p.rooms[in] = len(p.rooms[in]), append(p.rooms[in], message{id: string(id), in: in})
	}
	change(&p.rooms[in][i])
}
