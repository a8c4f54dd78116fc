// Package console is the adapter for a terminal or a pipe: one group, in which
// everybody is an admin, and each person's private chat. Whoever is at the
// keyboard can speak as anybody.
package console

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
)

// Config says where a console reads and writes.
type Config struct {
	// In and Out get a first screen, a prompt and line editing when both are terminals.
	In  io.Reader
	Out io.Writer
	// Commands are what Tab completes, and say which take a file.
	Commands []chat.Command
	// Settle, if set, is called after each event. It returns once the replies are
	// sent, so that they are out before the next line is read.
	Settle func(context.Context)
}

// Console is a [chat.Sender] that prints, and a source of typed events.
type Console struct {
	cfg Config
	// run sets this run's ids apart from those that earlier ones left in the store.
	run    string
	serial atomic.Uint64

	mu      sync.Mutex
	screen  *screen // nil unless a terminal is being edited
	buttons buttonSets
	saved   outputFolder
}

// New returns a console. It reads nothing until [Console.Run].
func New(cfg Config) *Console { return &Console{cfg: cfg, run: rand.Text()} }

// Run hands each line to h until the input ends, the user leaves or ctx ends,
// none of which is an error. In the last case a read of In is left pending.
func (c *Console) Run(ctx context.Context, h chat.Handler) error {
	read := pipeReader(c.cfg.In)
	if isTerminal(c.cfg.In) && isTerminal(c.cfg.Out) {
		s, err := openScreen(c.cfg)
		if err != nil {
			return fmt.Errorf("cannot set up the terminal: %w", err)
		}
		c.setScreen(s)
		defer s.close()
		defer c.setScreen(nil)
		read = s.readLine
	}
	if err := c.handleLines(ctx, h, read); !errors.Is(err, io.EOF) && ctx.Err() == nil {
		return err
	}
	return nil
}

// handleLines returns io.EOF when the user has no more to say.
func (c *Console) handleLines(ctx context.Context, h chat.Handler, read lineReader) error {
	current := speaker{User: person(defaultName)}
	for {
		line, err := read.withContext(ctx, current)
		if errors.Is(err, errLongLine) {
			line, err = "", c.printNotice(err.Error())
		}
		if err != nil {
			return err
		}
		from, words := current.parse(oneLine(line))
		switch spelling.Lower(words) {
		case "":
			current = from
		case "/quit", "/exit":
			return io.EOF
		default:
			if err := c.handleLine(ctx, h, from, words); err != nil {
				return err
			}
		}
	}
}

// handleLine turns words into a press or something said, and waits for the replies.
func (c *Console) handleLine(ctx context.Context, h chat.Handler, from speaker, words string) error {
	c.mu.Lock()
	ev, refusal := c.buttons.find(from, words)
	c.mu.Unlock()
	if refusal != "" {
		return c.printNotice(refusal)
	}
	words, upload, err := c.splitUpload(words)
	if err != nil {
		return c.printNotice(err.Error())
	}

	id := c.newID()
	if ev == nil {
		ev = &chat.Event{Kind: chat.MessageEvent, Place: from.place(), Message: chat.MessageID(id), Upload: upload}
		if ev.Text, ev.Mentions = splitMentions(words); len(ev.Mentions) > 0 {
			ev.Typed = words
		}
	}
	ev.ID, ev.From, ev.IsAdmin = chat.EventID(string(chat.Console)+":"+id), from.User, chat.EveryoneIsAdmin
	ev.Private = ev.Place != group
	answer, err := h.Handle(ctx, *ev)
	if err != nil {
		return err
	}
	if len(answer.Notice) > 0 {
		if err := c.show(ev.Chat, "", chat.Message{Text: answer.Notice}); err != nil {
			return err
		}
	}
	if c.cfg.Settle != nil {
		c.cfg.Settle(ctx)
	}
	return nil
}

// Send prints m.
func (c *Console) Send(_ context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	id := chat.MessageID(c.newID())
	return id, c.show(to.Chat, id, m)
}

// Edit prints the message again, as it now stands.
func (c *Console) Edit(_ context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	return c.show(at.Chat, id, m)
}

// Delete prints nothing. The message's buttons can no longer be pressed.
func (c *Console) Delete(_ context.Context, at chat.Place, id chat.MessageID) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.buttons.set(at.Chat, id, nil)
	return nil
}

// Aside returns a writer for logs. It writes to w, except that where w is the
// terminal being edited it writes above the line being typed.
func (c *Console) Aside(w io.Writer) io.Writer { return logWriter{c, w} }

type logWriter struct {
	console *Console
	w       io.Writer
}

func (l logWriter) Write(p []byte) (int, error) {
	l.console.mu.Lock()
	defer l.console.mu.Unlock()
	if s := l.console.screen; s != nil && isTerminal(l.w) {
		return len(p), s.print(string(p))
	}
	return l.w.Write(p)
}

func (c *Console) show(in chat.ID, id chat.MessageID, m chat.Message) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.buttons.set(in, id, m.Buttons)
	if m.Image != nil {
		m.Text = slices.Concat(chat.Text{{Text: c.saved.save("Picture", m.Image.Name, m.Image.Data) + "\n"}}, m.Text)
	}
	if f := m.File; f != nil && !utf8.Valid(f.Data) {
		m.Text, m.File = slices.Concat(m.Text, chat.Text{{Text: "\n" + c.saved.save("File", f.Name, f.Data)}}), nil
	}
	if c.screen != nil {
		width := c.screen.width()
		if _, private := in.DirectWith(); private {
			width -= utf8.RuneCountInString(gutter)
		}
		return c.screen.print(framePrivate(in, wrap(format(m, true), width)))
	}
	_, err := io.WriteString(c.cfg.Out, framePrivate(in, format(m, false)))
	return err
}

// printNotice prints the console's own words, as opposed to the bot's.
func (c *Console) printNotice(words string) error {
	return c.show(group.Chat, "", chat.Message{Text: chat.Text{{Text: words}}})
}

func (c *Console) setScreen(s *screen) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.screen = s
}

func (c *Console) newID() string {
	return c.run + "-" + strconv.FormatUint(c.serial.Add(1), 10)
}
