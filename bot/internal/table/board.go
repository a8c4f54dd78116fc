package table

import (
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/boards"
	"mancalabot/bot/internal/press"
	"mancalabot/bot/internal/startlink"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// gamesCommand lists the asker's games, their turns first. A group sees only its own.
func gamesCommand(r *action.Request, _ typed.Args) error {
	var games []store.Game
	if r.InOwnChat() {
		games = r.Tx.RunningOf(r.Who.ID)
	} else {
		games = action.Keep(r.AtHand(), action.Either(r.Mine, r.MayAccept))
	}
	if len(games) == 0 {
		return r.RefuseWithoutGame("games.none")
	}
	awaits := func(g store.Game) bool { return g.Awaits(r.Who) }
	games = slices.Concat(action.Keep(games, awaits), slices.DeleteFunc(games, awaits))

	var row []chat.Button
	for _, g := range games {
		if (r.Here(g) || !g.IsChallenge()) && len(row) < boards.MaxPerRow {
			row = append(row, press.GameButton(fmt.Sprintf("#%d", g.ID), press.Board, g.Match, ""))
		}
	}
	r.ReplyEphemeral(render.Join("\n", r.Voice.Say("games.title"), r.List(games)), boards.Rows(row, boards.MaxPerRow)...)
	return nil
}

func boardCommand(r *action.Request, args typed.Args) error {
	args, own := args.TakeAny("input.own")
	args, private := args.TakeAny("input.private")
	args, group := args.TakeAny("input.group")
	if args = args.Numbered(); private && !args.HasGame && r.FromPerson() {
		return moveAllToPrivate(r)
	}
	g, err := r.PickAsOnlooker("/board", args)
	switch {
	case err != nil:
		return err
	case private:
		return moveToPrivate(r, g)
	case group:
		return moveToGroup(r, g)
	case own:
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
