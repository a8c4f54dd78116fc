package boards

import (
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

// buttons returns a board's buttons. A guest board gets none whose answer is a new message, since the bot cannot post there.
func (s *boardState) buttons(v render.Voice) [][]chat.Button {
	switch m := s.Match; m.Stage {
	case match.Choosing:
		return choosingButtons(v, m)
	case match.Open:
		return challengeButtons(v, m, s.board, s.canReturnToGroup())
	case match.Playing:
		holes := render.FromSide(Bottom(m, s.board.Chat), holeButtons(m, press.Move))
		return append([][]chat.Button{holes}, Rows(s.actions(v), maxActions)...)
	default:
		return s.endedButtons(v)
	}
}

// canReturnToGroup is false in a game with a stranger, which has no way back.
func (s *boardState) canReturnToGroup() bool { return s.isMovedToPrivate() && !s.FromSeek }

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
	turn := func(label string, term match.Terms, on bool) chat.Button {
		return press.GameButton(label, press.Terms, m, press.TermChange{Proposal: press.Proposal{Terms: term, PickingTerms: true}, Off: !on}.String())
	}
	if m.PickingTerms {
		done := func(label string) chat.Button { return press.GameButton(label, press.Terms, m, "") }
		return TermsPicker{Voice: v, Terms: m.Terms, Turn: turn, Done: done}.Buttons()
	}
	picker := GamePicker{Voice: v, Draft: m.Draft, Choose: button(press.Choose), Redraft: button(press.Redraft), Terms: turn(v.Label("terms.open"), match.Terms{}, true)}
	return append(picker.Buttons(), []chat.Button{plainButton(v, m, "button.cancel", press.Cancel)})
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
	return append(rows, []chat.Button{RulesButton(v, m.Game.Ruleset()), press.CourseButton(v.Label("button.learn_this"), m.Game.Ruleset())})
}

// endedPerRow leaves room for longer labels than a running game's.
const endedPerRow = 3

func (s *boardState) endedButtons(v render.Voice) [][]chat.Button {
	var all []chat.Button
	add := func(when bool, b chat.Button) {
		if when {
			all = append(all, b)
		}
	}
	m, apart := s.Match, s.playersApart()
	_, private := s.board.Chat.DirectWith()
	_, noRematch := m.Rematch(m.Player(m.Challenger), m.Changed)
	reader, _ := m.SideOf(match.Player{ID: s.board.Player})
	sameTerms := press.Proposal{Terms: match.Terms{Clock: m.Clock, Hints: m.Hints, Unrated: m.Unrated}}
	add(noRematch == nil, plainButton(v, m, "button.rematch", press.Rematch))
	add(noRematch == nil && apart && private && m.BetweenFriends(), press.GameButton(v.Label("friend.other_game"), press.DraftInvite, match.Match{ID: m.ID}, sameTerms.String()))
	add(apart && private && !m.BetweenFriends() && !m.Seats[reader].Befriends, plainButton(v, m, "friend.add", press.Befriend))
	add(m.Game.Len() > 0 && !s.board.Guest && (private || !m.FromSeek), plainButton(v, m, "button.review", press.Review))
	add(apart && (private || !m.FromSeek), sayButton(v, m))
	add(s.hasNext && !m.HasNextSet(), nextButton(v))
	// The opponent is in another chat, so "/block @name" is no way to name them.
	add(s.board.Player != "" && !s.board.Guest && !m.Started.IsZero() && !m.HasComputer() && !m.Conditions().AssignedOpponent, callButton(v, m, "block.button", command.Block))
	if m.OfferedLevel == 0 {
		return Rows(all, endedPerRow)
	}
	offer := press.GameButton(v.Label("computer.play_level", render.Number("Number", int(m.OfferedLevel))), press.OfferedLevel, m, "")
	return append([][]chat.Button{{offer.In(chat.Positive)}}, Rows(all, endedPerRow)...)
}

func sayButton(v render.Voice, m match.Match) chat.Button {
	return callButton(v, m, "say.open", command.Say)
}

func switchButton(v render.Voice, m match.Match) (chat.Button, bool) {
	other, ok := v.Alternative(m)
	return press.GameButton(other.Label, press.Switch, m, other.Rules.String()), ok
}

// RulesButton opens the rules of a game.
func RulesButton(v render.Voice, rules engine.Ruleset) chat.Button {
	return press.Button(v.Label("button.rules"), press.Rules, rules.String())
}

func ownViewButtons(v render.Voice, m match.Match, view render.View, hasNext bool) (rows [][]chat.Button) {
	var next []chat.Button
	if hasNext {
		next = append(next, nextButton(v))
	}
	if m.Stage != match.Playing {
		return Rows(next, maxActions)
	}
	side := view.Bottom
	if m.Awaited() == side {
		rows = append(rows, render.FromSide(side, holeButtons(m, press.OwnMove)))
	}
	row := answerButtons(v, m, m.Player(side).Is)
	if _, drags := m.Stalled(); drags && len(row) == 0 {
		row = append(row, offerButton(v, m, match.EndRound))
	}
	if m.Awaited() == side {
		row = append(row, previewButton(v, m))
	}
	if view.Tips {
		row = append(row, hideTipsButton(v))
	}
	return append(rows, Rows(append(row, next...), maxActions)...)
}

// answerButtons lets those who read a message answer an offer or claim the win.
func answerButtons(v render.Voice, m match.Match, reads func(match.Player) bool) []chat.Button {
	var row []chat.Button
	if o := m.Offer; !o.IsZero() && reads(m.Player(o.By.Other())) {
		row = append(row,
			press.GameButton(v.Label("button.agree"), press.Agree, m, string(o.Kind)).In(chat.Positive),
			press.GameButton(v.Label("button.decline"), press.Refuse, m, string(o.Kind)))
	}
	if waiting := m.Player(m.Awaited().Other()); m.Claimable(waiting) && reads(waiting) {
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
