package game

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

const (
	// verbPage turns the list of a chat's games to the page of its argument.
	verbPage press.Verb = "games"
	// verbFinished lists a chat's finished games from the one of its argument, or with 0 from the newest.
	verbFinished press.Verb = "finished"
	// verbSnapshot shows a game to an onlooker. With the argument renew, it rewrites the pressed message.
	verbSnapshot press.Verb = "look"

	renew = "renew"

	gamesPerPage = 8
	gamesPerRow  = 4
)

func pageButton(r *action.Request, d press.Data) error {
	page, err := strconv.Atoi(d.Arg)
	if err != nil || page < 1 || r.InOwnChat() {
		return r.RefuseButton()
	}
	return listChatGames(r, page, r.Replace)
}

// listChatGames sends a page of the chat's running games, or the last page if there are fewer.
func listChatGames(r *action.Request, page int, send func(chat.Message)) error {
	ids := r.Tx.RunningIDsIn(r.Event.Chat)
	finished := finishedRow(r)
	if len(ids) == 0 && len(finished) > 0 {
		return action.Question(r.Voice.Say("watching.none"), r.StartButtons(), finished[0])
	} else if len(ids) == 0 {
		return r.RefuseWithoutGame("watching.none")
	}
	lines := []chat.Text{r.Voice.Say("watching.title")}
	if page > (len(ids)+gamesPerPage-1)/gamesPerPage {
		lines = slices.Insert(lines, 0, r.Voice.Say("games.no_page", render.Number("Page", page)))
	}
	ids, footer, turns := boards.Page(r.Voice, ids, gamesPerPage, page, func(label string, page int) chat.Button {
		return press.Button(label, verbPage, strconv.Itoa(page))
	})
	var looks []chat.Button
	for _, id := range ids {
		if g, ok := r.Tx.Game(id); ok {
			// The list reads the same to all, since anybody may turn its pages.
			lines, looks = append(lines, r.Voice.OnlookerListing(g.Match)), append(looks, lookButton(g))
		}
	}
	send(chat.Message{Text: render.Join("\n", append(lines, footer)...), Buttons: slices.Concat(boards.Rows(looks, gamesPerRow), turns, finished), Private: true})
	return nil
}

func lookButton(g store.Game) chat.Button {
	return press.GameButton(fmt.Sprintf("#%d", g.ID), verbSnapshot, g.Match, "")
}

// finishedRow is the row that leads to a group's finished games, or no row if there are none.
func finishedRow(r *action.Request) [][]chat.Button {
	if r.InOwnChat() {
		return nil
	}
	if games, _ := r.Tx.FinishedIn(r.Event.Chat, 0, 1); len(games) == 0 {
		return nil
	}
	return [][]chat.Button{{press.Button(r.Voice.Label("watching.finished_button"), verbFinished, "0")}}
}

func finishedButton(r *action.Request, d press.Data) error {
	from, err := strconv.ParseUint(d.Arg, 10, 63)
	if err != nil || r.InOwnChat() {
		return r.RefuseButton()
	}
	return listFinished(r, match.ID(from), r.Replace)
}

func listFinished(r *action.Request, from match.ID, send func(chat.Message)) error {
	games, next := r.Tx.FinishedIn(r.Event.Chat, from, gamesPerPage)
	if len(games) == 0 && next == 0 && from == 0 {
		return r.RefuseWithoutGame("watching.none_finished")
	}
	lines := []chat.Text{r.Voice.Say("watching.finished")}
	var looks []chat.Button
	for _, g := range games {
		lines, looks = append(lines, r.Voice.OnlookerListing(g.Match)), append(looks, lookButton(g))
	}
	turns := boards.NewestAndOlder(r.Voice, from, next, func(label, from string) chat.Button { return press.Button(label, verbFinished, from) })
	send(chat.Message{Text: render.Join("\n", lines...), Buttons: append(boards.Rows(looks, gamesPerRow), boards.Rows(turns, gamesPerRow)...), Private: true})
	return nil
}

func snapshotButton(r *action.Request, g store.Game, d press.Data) error {
	switch {
	case g.Started.IsZero():
		return r.RefuseFor(g, match.ErrNotStarted)
	case d.Arg == renew:
		showSnapshot(r, g, r.Replace)
	default:
		showSnapshot(r, g, r.Reply)
	}
	return nil
}

// showSnapshot sends the position as it stands, with no button that plays. The live board stays where it is.
func showSnapshot(r *action.Request, g store.Game, send func(chat.Message)) {
	view := render.View{Style: r.OwnStyle(), Bottom: r.Bottom(g), Now: r.Now, Guest: !r.Can.PostUnasked}
	message := chat.Message{Text: r.Voice.Match(g.Match, view), Private: true}
	if g.Stage == match.Playing {
		message.Buttons = [][]chat.Button{{press.GameButton(r.Voice.Label("watching.refresh"), verbSnapshot, g.Match, renew)}}
	} else if g.Game.Len() > 0 && r.Can.PostUnasked {
		message.Buttons = [][]chat.Button{{press.Cursor{Game: g.ID}.Button(r.Voice.Label("study.button.open"), press.Study, "")}}
	}
	send(message)
	if r.Can.ShowPictures {
		r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
			return r.Renderer.Illustrate(ctx, m, r.Voice, g.Match, view)
		})
	}
}
