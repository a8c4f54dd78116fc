package boards

import (
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// OfferKinds are the kinds of offer, in the order of their buttons.
var OfferKinds = []match.OfferKind{match.Draw, match.Undo, match.EndRound}

// boardButtons returns a board's buttons. moved says that its player has moved it to their private chat.
// A guest board gets none whose answer is a new message, since the bot cannot post there.
func boardButtons(v render.Voice, m match.Match, board *store.Board, moved bool) [][]chat.Button {
	// A game with a stranger has no way back to a group.
	moved = moved && !m.FromSeek
	switch m.Stage {
	case match.Choosing:
		return choosingButtons(v, m)
	case match.Open:
		return challengeButtons(v, m, board, moved)
	case match.Playing:
		return [][]chat.Button{holeButtons(m, press.Move), playingButtons(v, m, board, moved)}
	default:
		return endedButtons(v, m, board)
	}
}

// plainButton returns one of a game's buttons that has no argument.
func plainButton(v render.Voice, m match.Match, label render.Key, verb press.Verb) chat.Button {
	return press.GameButton(v.Label(label), verb, m, "")
}

func choosingButtons(v render.Voice, m match.Match) [][]chat.Button {
	button := func(verb press.Verb) RulesetButton {
		return func(label string, rules engine.Ruleset) chat.Button {
			return press.GameButton(label, verb, m, rules.String())
		}
	}
	picker := GamePicker{Voice: v, Draft: m.Draft, Choose: button(press.Choose), Redraft: button(press.Redraft)}
	return append(picker.Buttons(), []chat.Button{setsButton(v, m), plainButton(v, m, "button.cancel", press.Cancel)})
}

func challengeButtons(v render.Voice, m match.Match, board *store.Board, moved bool) [][]chat.Button {
	var row []chat.Button
	if m.Code == "" && board.Reaches(m.Player(m.Invitee())) {
		row = append(row, plainButton(v, m, "button.accept", press.Accept).In(chat.Positive))
		if !m.OpenToAll() {
			row = append(row, plainButton(v, m, "button.decline", press.Decline))
		}
	}
	if board.Reaches(m.Player(m.Challenger)) {
		row = append(row, plainButton(v, m, "button.cancel", press.Cancel))
	}
	if moved && !board.Guest {
		row = append(row, plainButton(v, m, "private.back", press.ToGroup))
	}
	rows := [][]chat.Button{row}
	if other, ok := switchButton(v, m); ok {
		rows = append(rows, []chat.Button{other})
	}
	if board.Guest || moved {
		return rows
	}
	return append(rows, []chat.Button{rulesButton(v, m), press.CourseButton(v.Label("button.learn_this"), m.Game.Ruleset())})
}

func endedButtons(v render.Voice, m match.Match, board *store.Board) [][]chat.Button {
	var row []chat.Button
	if _, err := m.Rematch(m.Player(m.Challenger), m.Changed); err == nil {
		row = append(row, plainButton(v, m, "button.rematch", press.Rematch))
	}
	if _, private := board.Chat.DirectWith(); m.Game.Len() > 0 && !board.Guest && (private || !m.FromSeek) {
		row = append(row, plainButton(v, m, "button.review", press.Review))
	}
	if board.Player != "" && !board.Guest && !m.Started.IsZero() && !m.HasComputer() && !m.Conditions().AssignedOpponent {
		// The opponent is in another chat, so "/block @name" is no way to name them.
		row = append(row, press.Call{Command: command.Block, Game: m.ID}.Button(v.Label("block.button")))
	}
	return Rows(row, MaxPerRow)
}

// maxBesideHoles is how many other buttons a running game's board has.
const maxBesideHoles = 4

func playingButtons(v render.Voice, m match.Match, board *store.Board, moved bool) []chat.Button {
	if m.Intent.Resign {
		return ResignButtons(v, m, m.Intent.By)
	}
	row, resign := answerButtons(v, m, board.Reaches), plainButton(v, m, "button.resign", press.AskResign).In(chat.Negative)
	switch {
	case len(row) > 0:
	case m.HasComputer():
		row = []chat.Button{plainButton(v, m, "button.hint", press.Hint), offerButton(v, m, match.Undo)}
		if other, ok := switchButton(v, m); ok {
			// There is nothing to undo yet.
			row[1] = other
		}
	case board.Guest:
		// These stand in for commands, since nobody can type to the bot.
		for _, deal := range OfferKinds {
			row = append(row, offerButton(v, m, deal))
		}
	case m.AllowsHints():
		row = []chat.Button{plainButton(v, m, "button.hint", press.Hint), whyButton(v, m)}
	default:
		row = []chat.Button{whyButton(v, m)}
	}
	if board.Guest {
		return append(row, resign)
	}
	leave := resign
	if _, drags := m.Stalled(); drags {
		leave = offerButton(v, m, match.EndRound)
	}
	third := rulesButton(v, m)
	if moved {
		third = plainButton(v, m, "private.back", press.ToGroup)
	}
	if m.HasComputer() {
		return append(row, third, leave)
	}
	// Whatever finds no room is under More.
	if len(row) == 1 || moved {
		row = append(row, third)
	}
	row = append(row, leave)
	return append(row[:min(len(row), maxBesideHoles-1)], plainButton(v, m, "button.more", press.More))
}

func switchButton(v render.Voice, m match.Match) (chat.Button, bool) {
	other, ok := v.Alternative(m)
	return press.GameButton(other.Label, press.Switch, m, other.Rules.String()), ok
}

func rulesButton(v render.Voice, m match.Match) chat.Button {
	return press.Button(v.Label("button.rules"), press.Rules, m.Game.Ruleset().String())
}

func whyButton(v render.Voice, m match.Match) chat.Button {
	return press.Call{Command: command.Why, Game: m.ID}.Button(v.Label("button.why"))
}

func ownViewButtons(v render.Voice, m match.Match, side engine.Side) (rows [][]chat.Button) {
	if m.Stage != match.Playing {
		return nil
	}
	if m.Awaited() == side {
		rows = append(rows, render.FromSide(side, holeButtons(m, press.OwnMove)))
	}
	if row := answerButtons(v, m, m.Player(side).Is); len(row) > 0 {
		rows = append(rows, row)
	} else if _, drags := m.Stalled(); drags {
		rows = append(rows, []chat.Button{offerButton(v, m, match.EndRound)})
	}
	return rows
}

// answerButtons lets those who read a message answer an offer or claim the win.
func answerButtons(v render.Voice, m match.Match, reads func(match.Player) bool) []chat.Button {
	var row []chat.Button
	if o := m.Offer; !o.IsZero() && reads(m.Player(o.By.Other())) {
		row = append(row,
			press.GameButton(v.Label("button.agree"), press.Agree, m, string(o.Kind)).In(chat.Positive),
			press.GameButton(v.Label("button.decline"), press.Refuse, m, string(o.Kind)))
	}
	if m.PerMove > 0 && m.LastReminder >= match.Flagged && reads(m.Player(m.Awaited().Other())) {
		row = append(row, plainButton(v, m, "button.claim", press.Claim))
	}
	return row
}

func offerButton(v render.Voice, m match.Match, deal match.OfferKind) chat.Button {
	return press.GameButton(v.Label(render.Key("button."+deal)), press.Offer, m, string(deal))
}

// ResignButtons answer the question whether side resigns. They name that side, since
// the opponent may see them too.
func ResignButtons(v render.Voice, m match.Match, side engine.Side) []chat.Button {
	return []chat.Button{
		press.GameButton(v.Label("button.resign_yes"), press.Resign, m, side.String()).In(chat.Negative),
		press.GameButton(v.Label("button.resign_no"), press.PlayOn, m, side.String()),
	}
}

func holeButtons(m match.Match, verb press.Verb) []chat.Button {
	return HoleRow(m.Game, func(label, hole string) chat.Button { return press.GameButton(label, verb, m, hole) })
}

// HoleRow makes a button of each of the mover's holes, playable or not, from column A.
func HoleRow(g engine.Game, button func(label, hole string) chat.Button) []chat.Button {
	p := g.Position()
	row := make([]chat.Button, p.Columns())
	for column := range row {
		row[column] = button(render.HoleLabel(g.Ruleset(), p, column), engine.Move(column).String())
	}
	return row
}

// setsButton shows a challenge's number of sets, and steps through one game, three sets and five.
func setsButton(v render.Voice, m match.Match) chat.Button {
	label, next := v.Say("sets.button", render.Number("Sets", m.Sets)).String(), 0
	switch {
	case m.Sets <= 1:
		label, next = v.Label("sets.button_single"), 3
	case m.Sets < 5:
		next = 5
	}
	return press.GameButton(label, press.Sets, m, strconv.Itoa(next))
}
