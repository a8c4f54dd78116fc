package game

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/store"
)

func boardCommand(r *action.Request, args typed.Args) error {
	args, where, err := args.OneOf("input.own", "input.private", "input.group")
	if err != nil {
		return err
	}
	if args = args.Numbered(); where == "input.private" && !args.HasGame && len(r.Event.Mentions) == 0 && r.FromPerson() {
		return moveAllToPrivate(r)
	}
	g, err := r.PickAsOnlooker("/board", args)
	switch {
	case err != nil:
		return err
	case where == "input.private":
		return moveToPrivate(r, g)
	case where == "input.group":
		return moveToGroup(r, g)
	case where == "input.own":
		return showOwnView(r, g)
	default:
		return showBoard(r, g)
	}
}

// showBoard brings a game's board down to the end of the chat.
func showBoard(r *action.Request, g store.Game) error {
	if !r.Here(g) {
		return showOwnView(r, g)
	}
	if !r.Mine(g) && g.Stage == match.Playing && play.AllPlayersLeft(g.Match, g.In(r.Event.Chat)) {
		showSnapshot(r, g, r.Reply)
		return nil
	}
	// Only a player may take the game to another topic.
	if board := g.In(r.Event.Chat); board.Thread != r.Event.Thread && r.Mine(g) {
		board.Thread = r.Event.Thread
		r.Tx.SaveBoards(store.GameSubject(g.ID), g.Boards)
	}
	r.Tx.ShowGame(r.Event.Chat, g.ID, store.Post)
	return nil
}

func showOwnView(r *action.Request, g store.Game) error {
	switch {
	case g.Started.IsZero():
		return r.RefuseFor(g, match.ErrNotStarted)
	case !r.Mine(g):
		return r.RefuseFor(g, match.ErrNotPlayer)
	}
	r.SendOwnView(g, func(m chat.Message) { r.ReplyPrivate(m, startlink.Link{Kind: startlink.Board, Game: g.ID}) })
	return nil
}
