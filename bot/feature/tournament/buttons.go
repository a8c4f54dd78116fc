package tournament

import (
	"fmt"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// verb's argument is an operation, a tournament's number, and what the operation takes: "cancel 3 yes".
const verb press.Verb = "tour"

// confirm is the argument that answers an operation's question.
const confirm = "yes"

func operationButton(label string, op operation, id match.TournamentID, arg string) chat.Button {
	return press.Button(label, verb, strings.TrimSpace(fmt.Sprintf("%s %d %s", op, id, arg)))
}

func (t Tournament) button(v render.Voice, label render.Key, op operation, arg string) chat.Button {
	return operationButton(v.Label(label), op, t.ID, arg)
}

// namedButton returns the button of an operation, under its own name.
func (t Tournament) namedButton(v render.Voice, op operation) chat.Button {
	return t.button(v, op.label(), op, "")
}

func setUpButton(v render.Voice) chat.Button { return Tournament{}.namedButton(v, opNew) }

func button(r *action.Request, d press.Data) error {
	name, rest, _ := strings.Cut(d.Arg, " ")
	number, arg, _ := strings.Cut(rest, " ")
	id, err := strconv.ParseUint(number, 10, 63)
	switch op := operation(name); {
	case err != nil:
		return r.RefuseButton()
	case op == opFormat, op == opNew:
		return pickerButton(r, op, arg)
	default:
		t, ok := Load(r.Tx, match.TournamentID(id))
		if !ok || !t.isAccessible(r) {
			return r.Refuse("tournament.foreign")
		}
		return perform(r, t, op, arg)
	}
}
