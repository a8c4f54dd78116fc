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

// morePerRow leaves room for labels that are longer than a board's.
const morePerRow = 3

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
		return callButton(v, m, label, name, words...)
	}
	side, plays := m.SideOf(who)
	played := m.Game.Len() > 0
	add(played, call("button.watch", command.Watch))
	add(played, call("button.why", command.Why))
	add(true, RulesButton(v, m.Game.Ruleset()))
	add(plays, call("study.button.open_running", command.Study))
	add(plays && m.AllowsHints(), call("button.hint", command.Hint))
	add(plays && s.board != nil, s.styleButton(v))
	add(plays && m.BetweenPeople(), sayButton(v, m))
	add(plays && m.Seats[side].Seen > 0 && !m.Conditions().NoUndo, call("button.undo", command.Undo))
	add(plays && !m.HasComputer(), call("button.draw", command.Draw))
	add(plays, call("button.endround", command.EndRound))
	rows, all = Rows(all, morePerRow), nil

	own := store.PrivateChat(who)
	add(plays && in != own, call("more.own_view", command.Board, "mine"))
	add(plays && g.In(own) == nil && in != own, call("private.button", command.Board, "private"))
	add(s.board != nil && s.canReturnToGroup(), plainButton(v, m, "private.back", press.ToGroup))
	rows, all = append(rows, Rows(all, morePerRow)...), nil

	add(plays, call("button.resign", command.Resign).In(chat.Negative))
	add(plays && !m.HasComputer(), call("block.button", command.Block))
	add(plays, call("report.button.open", command.Report))
	return append(rows, Rows(all, morePerRow)...)
}
