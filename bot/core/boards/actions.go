package boards

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// How many buttons stand in a row under a running game's holes, and under More, whose labels are longer.
const (
	maxActions = 4
	morePerRow = 3
)

// actions returns the buttons under a running game's holes: one row, and a second while the board has tips.
func (s *boardState) actions(v render.Voice) []chat.Button {
	if s.Intent.Resign {
		return ResignButtons(v, s.Match, s.Intent.By)
	}
	var row []chat.Button
	if s.board.Guest {
		row = s.guestActions(v)
	} else {
		wanted, n := s.wantedActions(v), maxActions-1
		row = append(slices.Clone(wanted[:n]), plainButton(v, s.Match, "button.more", press.More))
		if s.tips {
			row = append(row, wanted[n:min(len(wanted), 2*n)]...)
		}
	}
	if s.tips {
		row = append(row, hideTipsButton(v))
	}
	return row
}

// wantedActions lists what a board would offer if it had room, the most wanted first.
func (s *boardState) wantedActions(v render.Voice) []chat.Button {
	m, played := s.Match, s.Game.Game.Len() > 0
	all := answerButtons(v, m, s.board.Reaches)
	if len(all) < maxActions-1 {
		// It keeps its place, or a press that is meant for it could accept an offer.
		all = slices.Insert(all, 0, plainButton(v, m, "button.preview", press.Preview))
	}
	add := func(when bool, b chat.Button) {
		if when {
			all = append(all, b)
		}
	}
	_, drags := m.Stalled()
	_, decided := m.Decided()
	other, switchable := switchButton(v, m)
	why := CallButton(v, m, "button.why", command.Why)
	add(switchable, other)
	add((drags || decided) && m.Offer.IsZero(), offerButton(v, m, match.EndRound))
	add(m.AllowsHints() && m.Offer.IsZero(), plainButton(v, m, "button.hint", press.Hint))
	add(played, CallButton(v, m, "button.watch", command.Watch))
	add(m.HasComputer() && m.Seats[m.Challenger].Seen > 0, offerButton(v, m, match.Undo))
	add(played && !m.HasComputer(), why)
	all = append(all, rulesButton(v, m), s.styleButton(v))
	add(played && m.HasComputer(), why)
	return all
}

// guestActions stand in for commands too, since nobody can type to the bot.
func (s *boardState) guestActions(v render.Voice) []chat.Button {
	m := s.Match
	row := answerButtons(v, m, s.board.Reaches)
	if len(row) == 0 {
		row = append(row, plainButton(v, m, "button.preview", press.Preview))
		if m.HasComputer() {
			row = append(row, plainButton(v, m, "button.hint", press.Hint))
		}
		if other, ok := switchButton(v, m); ok {
			row = append(row, other)
		}
		for _, deal := range OfferKinds {
			if deal == match.Undo || !m.HasComputer() {
				row = append(row, offerButton(v, m, deal))
			}
		}
	}
	return append(row, plainButton(v, m, "button.resign", press.AskResign).In(chat.Negative))
}

// styleButton switches the board to pictures, or back.
func (s *boardState) styleButton(v render.Voice) chat.Button {
	if s.board == nil || s.style(false) != render.Picture {
		return CallButton(v, s.Match, "button.pictures", command.Board, string(render.Picture))
	}
	back := s.chat.Style
	if back == "" || back == string(render.Picture) {
		back = string(render.Text)
	}
	return CallButton(v, s.Match, render.Key("style."+back), command.Board, back)
}

func hideTipsButton(v render.Voice) chat.Button {
	return press.Button(v.Label("button.hide_tips"), press.HideTips, "")
}

// CallButton runs a command on a game, for as long as the game lasts.
func CallButton(v render.Voice, m match.Match, label render.Key, name command.Name, words ...string) chat.Button {
	return press.Call{Command: name, Words: words, Game: m.ID}.Button(v.Label(label))
}

// More returns what who can do in a running game, and its board in a chat lacks.
func More(tx *store.Tx, v render.Voice, g store.Game, in chat.ID, who match.Player) (rows [][]chat.Button) {
	s, m := readBoard(tx, g, in), g.Match
	var onBoard, all []chat.Button
	if s.board != nil {
		onBoard = s.actions(v)
	}
	add := func(when bool, b chat.Button) {
		if when && !slices.ContainsFunc(onBoard, func(other chat.Button) bool { return other.Label == b.Label }) {
			all = append(all, b)
		}
	}
	call := func(label render.Key, name command.Name, words ...string) chat.Button {
		return CallButton(v, m, label, name, words...)
	}
	side, plays := m.SideOf(who)
	played := m.Game.Len() > 0
	add(played, call("button.watch", command.Watch))
	add(played, call("button.why", command.Why))
	add(true, rulesButton(v, m))
	add(plays && m.AllowsHints(), call("button.hint", command.Hint))
	add(plays && s.board != nil, s.styleButton(v))
	add(plays && m.Seats[side].Seen > 0 && !m.Conditions().NoUndo, call("button.undo", command.Undo))
	add(plays && !m.HasComputer(), call("button.draw", command.Draw))
	add(plays, call("button.endround", command.EndRound))
	rows, all = Rows(all, morePerRow), nil

	own := store.PrivateChat(who)
	add(plays && in != own, call("more.own_view", command.Board, "mine"))
	add(plays && g.In(own) == nil && in != own, call("private.button", command.Board, "private"))
	add(s.board != nil && s.canReturnToGroup(), plainButton(v, m, "private.back", press.ToGroup))
	rows, all = append(rows, Rows(all, morePerRow)...), nil

	add(plays, call("study.button.open_running", command.Study))
	add(plays, call("button.resign", command.Resign).In(chat.Negative))
	add(plays && !m.HasComputer(), call("block.button", command.Block))
	return append(rows, Rows(all, morePerRow)...)
}
