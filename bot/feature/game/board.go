package game

import (
	"maps"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// boardStyles are those that players can give their own game, by their keywords.
var boardStyles = map[render.Key]render.Style{
	"input.picture": render.Picture, "style.text": render.Text, "style.emoji": render.Emoji, "style.words": render.Words,
}

var boardKeywords = append([]render.Key{"input.own", "input.private", "input.group"}, slices.Collect(maps.Keys(boardStyles))...)

func boardCommand(r *action.Request, args typed.Args) error {
	args, where, err := args.OneOf(boardKeywords...)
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
	case where != "":
		return setStyle(r, g, boardStyles[where])
	default:
		return showBoard(r, g)
	}
}

// setStyle changes how one game's board is drawn in this chat. Its rematches and later sets keep the style.
func setStyle(r *action.Request, g store.Game, style render.Style) error {
	board := g.In(r.Event.Chat)
	switch need := r.Event.MissingPicturePermission; {
	case !r.Mine(g):
		return r.RefuseFor(g, match.ErrNotPlayer)
	case board == nil:
		return r.Refuse("refuse.board_elsewhere", action.GameID(g.ID))
	case style == render.Picture && need != "":
		return r.Refuse("pictures.refused", render.Word("Permission", need))
	}
	board.Style = string(style)
	r.Tx.SaveBoards(store.GameSubject(g.ID), g.Boards)
	// Telegram cannot edit a picture away, so any other style is posted before the old board goes.
	if style == render.Picture && r.Pressed() && r.Event.Message == board.Message {
		r.Tx.ShowGame(board.Chat, g.ID, store.Edit)
		return nil
	}
	return showBoard(r, g)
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
