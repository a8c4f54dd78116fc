package study

import (
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

const historyPage = 10

// showHistory lists the asker's finished games, of all chats and so in private, from one of them on.
func showHistory(r *action.Request, from match.ID, post func(chat.Message)) error {
	games, next := r.Tx.FinishedOf(r.Who.ID, from, historyPage)
	if len(games) == 0 && next == 0 && from == 0 {
		return r.RefuseWithoutGame("history.none")
	}
	lines := []chat.Text{r.Voice.Say("history.title")}
	var opens []chat.Button
	for _, g := range games {
		lines = append(lines, historyLine(r, g))
		opens = append(opens, press.Cursor{Game: g.ID, Ply: g.Game.Len()}.Button(fmt.Sprintf("#%d", g.ID), press.Study, ""))
	}
	pages := boards.NewestAndOlder(r.Voice, from, next, func(label, from string) chat.Button { return press.Button(label, press.History, from) })
	post(chat.Message{Text: render.Join("\n", lines...), Buttons: append(boards.Rows(opens, boards.MaxPerRow), boards.Rows(pages, boards.MaxPerRow)...), Private: true})
	return nil
}

func historyLine(r *action.Request, g store.Game) chat.Text {
	side, _ := g.SideOf(r.Who)
	key := render.Key("history.unfinished")
	switch winner, decided := g.Result.Winner(); {
	case decided && winner == side:
		key = "history.won"
	case decided:
		key = "history.lost"
	case g.Result == engine.Draw:
		key = "history.drawn"
	}
	return r.Voice.Say(key, action.GameID(g.ID), render.Word("Game", r.Voice.Title(g.Game.Ruleset().Base())),
		render.With("Opponent", r.Voice.Name(g.Player(side.Other()))), r.Voice.Day("Date", g.Changed))
}

func historyButton(r *action.Request, d press.Data) error {
	var from match.ID
	// The list covers all chats, so its buttons are only ever on a private message.
	if _, err := fmt.Sscan(d.Arg, &from); err != nil || !r.Can.ReplyPrivately {
		return r.RefuseButton()
	}
	return showHistory(r, from, r.Replace)
}

func historyLink(r *action.Request, link startlink.Link) error {
	return showHistory(r, 0, func(m chat.Message) { r.ReplyPrivate(m, link) })
}
