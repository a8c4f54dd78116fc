package press

import (
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// maxData is the most bytes of a button's data.
const maxData = 64

// Call is a command with its arguments already read, as a button of the verb [Do] carries it.
type Call struct {
	Command string
	// Words are folded, and hold only letters and digits.
	Words []string
	// Game is zero if it names none. Unless Rev is zero, the call holds only at that revision.
	Game match.ID
	Rev  int
}

// Button returns a button that makes the call. It drops the last words if they do not all fit.
func (c Call) Button(label string) chat.Button {
	for n := len(c.Words); ; n-- {
		data := Data{Do, c.Game, c.Rev, strings.Join(append([]string{c.Command}, c.Words[:n]...), " ")}.String()
		if len(data) <= maxData || n == 0 {
			return chat.Button{Label: label, Data: data}
		}
	}
}

// ParseCall reads what [Call.Button] wrote.
func ParseCall(d Data) Call {
	command, words, _ := strings.Cut(d.Arg, " ")
	return Call{Command: command, Words: strings.Fields(words), Game: d.Game, Rev: d.Rev}
}
