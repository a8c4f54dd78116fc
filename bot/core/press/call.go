package press

import (
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/command"
	"mancalabot/engine/match"
)

// maxData is the most bytes of a button's data.
const maxData = 64

// Call is a command with its arguments already read, as a button of the verb [Do] carries it.
type Call struct {
	Command command.Name
	// Words are read as if they were typed.
	Words []string
	// Game is zero if it names none. Unless Rev is zero, the call holds only at that revision.
	Game match.ID
	Rev  int
}

// Button returns a button that makes the call. It drops the last words if they do not all fit.
func (c Call) Button(label string) chat.Button {
	// More words than bytes cannot fit.
	c.Words = c.Words[:min(len(c.Words), maxData)]
	for !c.Fits() && len(c.Words) > 0 {
		c.Words = c.Words[:len(c.Words)-1]
	}
	return chat.Button{Label: label, Data: c.data()}
}

// Fits reports whether a button can carry all the words.
func (c Call) Fits() bool { return len(c.data()) <= maxData }

func (c Call) data() string {
	return Data{Do, c.Game, c.Rev, strings.Join(append([]string{string(c.Command)}, c.Words...), " ")}.String()
}

// ParseCall reads what [Call.Button] wrote.
func ParseCall(d Data) Call {
	name, words, _ := strings.Cut(d.Arg, " ")
	return Call{Command: command.Name(name), Words: strings.Fields(words), Game: d.Game, Rev: d.Rev}
}
