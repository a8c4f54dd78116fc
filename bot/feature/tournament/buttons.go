package tournament

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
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

func (t Tournament) backButton(v render.Voice) chat.Button {
	return t.button(v, "house.back", opBack, "")
}

// clubButton returns the button of an operation that concerns no one tournament.
func clubButton(v render.Voice, op operation) chat.Button { return Tournament{}.namedButton(v, op) }

// pageOf lays out as many choices as fit, from the one whose place is written in from. It reports false if there is none there.
func (t Tournament) pageOf(v render.Voice, op operation, choices []chat.Button, perRow int, from string) ([][]chat.Button, bool) {
	first, err := strconv.Atoi(cmp.Or(from, "0"))
	if err != nil || first < 0 || first >= len(choices) {
		return nil, false
	}
	end := min(first+perRow*(boards.MaxRows-1), len(choices))
	var last []chat.Button
	if end-first < len(choices) {
		last = append(last, t.button(v, "tournament.button.others", op, strconv.Itoa(end%len(choices))))
	}
	return append(boards.Rows(choices[first:end], perRow), append(last, t.backButton(v))), true
}

func button(r *action.Request, d press.Data) error {
	name, rest, _ := strings.Cut(d.Arg, " ")
	number, arg, _ := strings.Cut(rest, " ")
	id, err := strconv.ParseUint(number, 10, 63)
	switch op := operation(name); {
	case err != nil:
		return r.RefuseButton()
	case op == opFormat, op == opNew:
		return pickerButton(r, op, arg)
	case op == opList:
		from, _ := strconv.ParseUint(arg, 10, 63) // anything else is the newest
		return listEarlier(r, match.TournamentID(from))
	case op == opSeason:
		var season, page int
		_, _ = fmt.Sscan(arg, &season, &page) // without them it is the top of the present one
		return showSeason(r, season, page)
	case op == opNewSeason:
		return startSeason(r, arg)
	default:
		t, ok := Load(r.Tx, match.TournamentID(id))
		if !ok || !t.isAccessible(r) {
			return r.Refuse("tournament.foreign")
		}
		return perform(r, t, op, arg)
	}
}
