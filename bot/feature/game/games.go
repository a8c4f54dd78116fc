package game

import (
	"slices"
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
	"mancalabot/store"
)

// maxSteps is how many claims and challenges get a button.
const maxSteps = 4

func gamesCommand(r *action.Request, args typed.Args) error {
	// In private all the games are the asker's own.
	if r.InOwnChat() {
		args, _ = args.TakeAny("input.all")
	} else if _, _, err := args.OneOf("input.all", "input.own"); err != nil {
		return err
	}
	_, own := args.TakeAny("input.own")
	_, all := args.TakeAny("input.all")
	if _, done := args.TakeAny("input.done"); done {
		args, _ = args.TakeAny("input.all")
	}
	args, list, err := args.OneOf("input.all", "input.done", "input.next")
	if err != nil {
		return err
	}
	args, _ = args.TakeAny("input.fillers", "input.own", "input.games_fillers")
	page := 1
	for i, word := range args.Words {
		n, err := strconv.Atoi(word)
		switch {
		case err != nil || n < 1 || i > 0:
			return action.Question(r.Voice.Say("watching.how", render.Quoted("Word", word)), allGamesRow(r)...)
		case list == "input.done" || list == "input.next" || own || r.InOwnChat():
			// Only the chat's games have numbered pages.
			return r.RefuseStray(word)
		}
		list, page = "input.all", n
	}
	switch {
	case list == "input.done" && all:
		return listFinished(r, 0, r.Reply)
	case list == "input.done":
		return r.Open(startlink.Link{Kind: startlink.History})
	case list == "input.next":
		return showNext(r)
	case r.InOwnChat() || list == "" && r.FromPerson():
		return listOwnGames(r)
	}
	return listChatGames(r, page, r.Reply)
}

// listOwnGames lists the asker's games, the most urgent first. A group sees only its own.
func listOwnGames(r *action.Request) error {
	var games []store.Game
	var others [][]chat.Button
	if r.InOwnChat() {
		games, others = r.Tx.RunningOf(r.Who.ID), historyRow(r)
	} else {
		games, others = action.Keep(r.GamesHere(), action.Either(r.Mine, r.MayAccept)), allGamesRow(r)
	}
	if len(games) == 0 && len(others) > 0 {
		return action.Question(r.Voice.Say("games.none"), r.StartButtons(), others[0])
	} else if len(games) == 0 {
		return r.RefuseWithoutGame("games.none")
	}
	games = boards.ByUrgency(games, r.Who)
	rows := boards.ListButtons(action.Keep(games, action.Either(r.Here, r.Playing)))
	var steps []chat.Button
	for _, g := range games {
		if id := action.GameID(g.ID); g.Claimable(r.Who) {
			steps = append(steps, press.GameButton(r.Voice.Label("button.claim_game", id), press.Claim, g.Match, ""))
		} else if !r.Here(g) && r.MayAccept(g) {
			steps = append(steps, press.Call{Command: command.Accept, Game: g.ID, Rev: g.Rev}.Button(r.Voice.Label("button.accept_game", id)))
		}
	}
	rows = slices.Concat(rows, boards.Rows(steps[:min(len(steps), maxSteps)], 2), others)
	r.ReplyEphemeral(render.Join("\n", r.Voice.Say("games.title"), r.List(games)), rows...)
	return nil
}

// showNext brings up the most urgent game that awaits the asker's move.
func showNext(r *action.Request) error {
	followedHere := func(g store.Game) bool { return r.InOwnChat() || g.In(r.Event.Chat).Reaches(r.Who) }
	waiting := action.Keep(r.GamesHere(), r.MyTurn, followedHere)
	if len(waiting) == 0 {
		return r.RefuseWithoutGame("games.none_waiting")
	}
	if err := r.NeedWrite(); err != nil {
		return err
	}
	return showBoard(r, boards.ByUrgency(waiting, r.Who)[0])
}

// allGamesRow is the row that leads to the chat's running games or else its finished ones, or no row if it has none.
func allGamesRow(r *action.Request) [][]chat.Button {
	if b, ok := r.AllGamesButton(); ok {
		return [][]chat.Button{{b}}
	}
	return finishedRow(r)
}

// historyRow is the row that leads to the asker's finished games, or no row if there are none.
func historyRow(r *action.Request) [][]chat.Button {
	if games, _ := r.Tx.FinishedOf(r.Who.ID, 0, 1); len(games) == 0 {
		return nil
	}
	return [][]chat.Button{{press.Button(r.Voice.Label("history.button"), press.History, "0")}}
}
