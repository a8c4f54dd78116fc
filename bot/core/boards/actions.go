package boards

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// maxActions is how many buttons stand in a row under a running game's holes.
const maxActions = 4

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
	first, readersTurn := previewButton(v, m), s.board.Reaches(m.Player(m.Awaited()))
	if s.hasNext && !readersTurn {
		first = nextButton(v)
	}
	if len(all) < maxActions-1 {
		// It keeps its place, or a press that is meant for it could accept an offer.
		all = slices.Insert(all, 0, first)
	}
	add := func(when bool, b chat.Button) {
		if when {
			all = append(all, b)
		}
	}
	_, drags := m.Stalled()
	_, decided := m.Decided()
	other, switchable := switchButton(v, m)
	why := callButton(v, m, "button.why", command.Why)
	add(switchable, other)
	add((drags || decided) && m.Offer.IsZero(), offerButton(v, m, match.EndRound))
	add(m.AllowsHints() && m.Offer.IsZero(), plainButton(v, m, "button.hint", press.Hint))
	add(s.hasNext && readersTurn, nextButton(v))
	add(played, callButton(v, m, "button.watch", command.Watch))
	add(s.playersApart(), sayButton(v, m))
	add(m.HasComputer() && m.Seats[m.Challenger].Seen > 0, offerButton(v, m, match.Undo))
	add(played && !m.HasComputer(), why)
	all = append(all, RulesButton(v, m.Game.Ruleset()), s.styleButton(v))
	add(played && m.HasComputer(), why)
	return all
}

// guestActions stand in for commands too, since nobody can type to the bot.
func (s *boardState) guestActions(v render.Voice) []chat.Button {
	m := s.Match
	row := answerButtons(v, m, s.board.Reaches)
	if len(row) == 0 {
		row = append(row, previewButton(v, m))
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
	if s.style(false) != render.Picture {
		return callButton(v, s.Match, "button.pictures", command.Board, string(render.Picture))
	}
	back := s.chat.Style
	if back == "" || back == string(render.Picture) {
		back = string(render.Text)
	}
	return callButton(v, s.Match, render.Key("style."+back), command.Board, back)
}

func previewButton(v render.Voice, m match.Match) chat.Button {
	return plainButton(v, m, "button.preview", press.Preview)
}

func hideTipsButton(v render.Voice) chat.Button {
	return press.Button(v.Label("button.hide_tips"), press.HideTips, "")
}

// callButton runs a command on a game, for as long as the game lasts.
func callButton(v render.Voice, m match.Match, label render.Key, name command.Name, words ...string) chat.Button {
	return press.Call{Command: name, Words: words, Game: m.ID}.Button(v.Label(label))
}
