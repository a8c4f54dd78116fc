package console

import (
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
)

const firstScreen = bold + "mancalabot" + reset + `: mancala games, in a group chat where you are everybody.
They are Mangala, Lamlameta, Modern Mangala, Kalah and Oware.

To play the computer, type these, one at a time:

  /play mangala easy           or level 1 to level 8
  c                            sow hole C

To play both sides:

  /challenge @aylin mangala    challenge Aylin
  aylin: /accept               speak as Aylin for one line

  aylin:    take her seat          1        press button 1
  /learn    learn a game           /help    list the commands
  /private  talk to the bot alone  /group   come back
  Tab       complete a command     /quit    leave (games are kept)

`

// defaultWidth is used when a terminal does not report its width.
const defaultWidth = 80

// screen is a terminal in raw mode, with a line editor on it.
type screen struct {
	editor   *term.Terminal
	in, out  *os.File
	saved    *term.State
	commands []chat.Command
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// openScreen takes over cfg's In and Out, which must be terminals.
func openScreen(cfg Config) (*screen, error) {
	s := &screen{in: cfg.In.(*os.File), out: cfg.Out.(*os.File), commands: cfg.Commands}
	if _, err := io.WriteString(s.out, firstScreen); err != nil {
		return nil, err
	}
	saved, err := term.MakeRaw(int(s.in.Fd()))
	if err != nil {
		return nil, err
	}
	s.saved = saved
	s.editor = term.NewTerminal(s, "")
	s.editor.AutoCompleteCallback = s.onKey
	return s, nil
}

// close gives the terminal back, with the cursor on a clean line. If that
// fails the terminal is gone, and there is nobody to tell.
func (s *screen) close() {
	_, _ = io.WriteString(s.out, "\r\x1b[K")
	_ = term.Restore(int(s.in.Fd()), s.saved)
}

// Read gives the editor its keys. A lone Escape is dropped: the editor would
// take it for the start of a sequence, and swallow what follows, even Ctrl-C.
func (s *screen) Read(p []byte) (int, error) {
	n, err := s.in.Read(p)
	if n == 1 && p[0] == '\x1b' {
		n = 0
	}
	// The window may have been resized while we waited.
	// The editor makes no use of the height, and a failed redraw does no harm.
	_ = s.editor.SetSize(s.width(), 0)
	return n, err
}

func (s *screen) width() int {
	width, _, err := term.GetSize(int(s.out.Fd()))
	if err != nil || width == 0 {
		return defaultWidth
	}
	return width
}

func (s *screen) Write(p []byte) (int, error) { return s.out.Write(p) }

// readLine returns io.EOF for Ctrl-C and Ctrl-D.
func (s *screen) readLine(at speaker) (string, error) {
	s.editor.SetPrompt(bold + at.prompt() + reset + " ")
	return s.editor.ReadLine()
}

// print writes whole lines above the one being typed.
func (s *screen) print(lines string) error {
	_, err := io.WriteString(s.editor, lines)
	return err
}

// onKey sees each key that the editor has no use of its own for.
func (s *screen) onKey(line string, pos int, pressed rune) (newLine string, newPos int, handled bool) {
	if pressed != '\t' {
		// The editor would echo control characters beyond ASCII.
		return line, pos, isControl(pressed)
	}
	head, choices := complete(line[:pos], s.commands)
	if head == line[:pos] && len(choices) > 1 {
		_ = s.print(strings.Join(choices, "  ") + "\n") // only a hint
	}
	return head + line[pos:], len(head), true
}

// complete extends the last word of head, a command or one of its suggested
// values, to the longest prefix that all its completions share.
func complete(head string, commands []chat.Command) (extended string, choices []string) {
	typed := strings.TrimLeft(head, " ")
	typed = strings.TrimLeft(typed[len(speakerPrefix.FindString(typed)):], " ")
	if first, rest, ok := strings.Cut(typed, " "); ok && (first == toPrivate || first == toGroup) {
		typed = rest
	}
	word := typed[strings.LastIndexByte(typed, ' ')+1:]
	name, _, named := strings.Cut(typed, " ")

	if !named {
		choices = []string{"/quit", toPrivate, toGroup}
	}
	for _, c := range commands {
		if !named {
			choices = append(choices, "/"+c.Name)
		} else if spelling.Lower(name) == "/"+c.Name {
			choices = append(choices, suggestions(c)...)
		}
	}
	choices = slices.DeleteFunc(choices, func(c string) bool { return !strings.HasPrefix(c, spelling.Lower(word)) })
	if len(choices) == 0 {
		return head, nil
	}
	slices.Sort(choices)

	shared := []rune(choices[0] + " ")
	for !strings.HasPrefix(choices[len(choices)-1]+" ", string(shared)) {
		shared = shared[:len(shared)-1]
	}
	return strings.TrimSuffix(head, word) + string(shared), choices
}

func suggestions(c chat.Command) (values []string) {
	for _, option := range c.Options {
		for _, s := range option.Suggestions {
			values = append(values, s.Value)
		}
	}
	return values
}
