package game

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// showMore offers what a board has no room for. Its buttons hold for as long as the game does.
func showMore(r *action.Request, g store.Game) error {
	if g.Stage != match.Playing {
		return r.RefuseFor(g, g.CanMove(r.Who))
	}
	call := func(label render.Key, name command.Name, words ...string) chat.Button {
		return press.Call{Command: name, Words: words, Game: g.ID}.Button(r.Voice.Label(label))
	}
	rows := [][]chat.Button{{
		call("more.watch", command.Watch),
		press.Button(r.Voice.Label("button.rules"), press.Rules, g.Game.Ruleset().String()),
		press.Call{Command: command.Settings}.Button(r.Voice.Label("more.style")),
	}}
	if r.Mine(g) {
		views := []chat.Button{call("more.own_view", command.Board, "mine"), call("study.button.open_running", command.Study)}
		if !r.InOwnChat() && g.In(r.Event.From.ID.Direct()) == nil {
			views = append(views, call("private.button", command.Board, "private"))
		}
		rows = append(rows, views,
			[]chat.Button{call("button.draw", command.Draw), call("button.undo", command.Undo), call("button.endround", command.EndRound)},
			[]chat.Button{call("button.resign", command.Resign).In(chat.Negative)})
		if !g.HasComputer() {
			rows[len(rows)-1] = append(rows[len(rows)-1], call("block.button", command.Block))
		}
	}
	r.ReplyEphemeral(r.Voice.Heading(g.Match), rows...)
	return nil
}
