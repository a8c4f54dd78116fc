package week

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"

	"mancalabot/bot"
	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
	"mancalabot/bot/console"
)

// onConsole types into a console, and keeps each message that the console is given to print.
type onConsole struct {
	*console.Console
	core     chat.Handler
	keyboard io.Writer

	mu     sync.Mutex
	rooms  map[string][]bottest.Message
	notice string
}

func openConsole(c *club) {
	c.T.Setenv("TMPDIR", c.T.TempDir()) // for its pictures
	in, keyboard := io.Pipe()
	p := &onConsole{Console: console.New(console.Config{In: in, Out: io.Discard, Commands: bot.Commands()}), keyboard: keyboard, rooms: map[string][]bottest.Message{}}
	c.T.Cleanup(func() { _ = keyboard.Close() })
	c.platform = p
	c.Connect(chat.Console, func() bottest.Adapter { return p })
	c.Start()
}

func (p *onConsole) Say(who, room, text string) bottest.Receipt {
	if room != group {
		text = "/private " + text
	}
	fmt.Fprintf(p.keyboard, "%s: %s\n", who, text)
	return func() (string, bool) {
		p.mu.Lock()
		defer p.mu.Unlock()
		return p.notice, true
	}
}

func (p *onConsole) Press(who string, on bottest.Message, data string) bottest.Receipt {
	b, _ := on.Find(func(b chat.Button) bool { return b.Data == data })
	return p.Say(who, on.Room, "["+b.Label+"]")
}

func (p *onConsole) Screen(room string) []bottest.Message {
	return slices.DeleteFunc(p.History(room), func(m bottest.Message) bool { return m.Deleted })
}

func (p *onConsole) History(room string) []bottest.Message {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.rooms[room])
}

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
	p.update(to, id, func(kept *bottest.Message) {
		kept.Text, kept.Rows, kept.Silent = m.Text.String(), m.Buttons, !m.Calls()
	})
	return id, err
}

func (p *onConsole) Edit(ctx context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	p.update(at, id, func(kept *bottest.Message) {
		kept.Text, kept.Rows, kept.Edits = m.Text.String(), m.Buttons, kept.Edits+1
	})
	return p.Console.Edit(ctx, at, id, m)
}

func (p *onConsole) Delete(ctx context.Context, at chat.Place, id chat.MessageID) error {
	p.update(at, id, func(kept *bottest.Message) { kept.Deleted = true })
	return p.Console.Delete(ctx, at, id)
}

// update changes a kept message, which it adds if it is new.
func (p *onConsole) update(at chat.Place, id chat.MessageID, change func(*bottest.Message)) {
	in := group
	if owner, private := at.Chat.DirectWith(); private {
		in = bottest.Private(owner.Local())
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(p.rooms[in], func(m bottest.Message) bool { return m.ID == string(id) })
	if i < 0 {
		i, p.rooms[in] = len(p.rooms[in]), append(p.rooms[in], bottest.Message{ID: string(id), Room: in})
	}
	change(&p.rooms[in][i])
}
