package boards

import (
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// MaxListed keeps a list of games within one message.
const MaxListed = 12

// List gives a line to each game, as who sees it.
func List(v render.Voice, games []store.Game, who match.Player) chat.Text {
	var lines []chat.Text
	for _, g := range games[:min(len(games), MaxListed)] {
		lines = append(lines, v.Listing(g.Match, who))
	}
	if len(games) > MaxListed {
		lines = append(lines, v.Say("games.more", render.Count(len(games)-MaxListed)))
	}
	return render.Join("\n", lines...)
}

// ListButtons returns a row that brings up the boards of the first games.
func ListButtons(games []store.Game) [][]chat.Button {
	var row []chat.Button
	for _, g := range games[:min(len(games), MaxPerRow)] {
		row = append(row, press.GameButton(fmt.Sprintf("#%d", g.ID), press.Board, g.Match, ""))
	}
	return Rows(row, MaxPerRow)
}

// ByUrgency returns who's games in the order of [match.ByUrgency].
func ByUrgency(games []store.Game, who match.Player) []store.Game {
	compare := match.ByUrgency(who)
	return slices.SortedFunc(slices.Values(games), func(a, b store.Game) int { return compare(a.Match, b.Match) })
}

// HasNext reports whether who has no move to make in m, and has one in another game within reach of a chat.
func HasNext(tx *store.Tx, m match.Match, who match.Player, in chat.ID) bool {
	return who.ID != "" && !m.Started.IsZero() && !m.Awaits(who) && !m.AwaitsComputer() && tx.HasOtherMove(who, m.ID, in)
}

func nextButton(v render.Voice) chat.Button {
	return press.Call{Command: command.Games, Words: []string{"next"}}.Button(v.Label("button.next_game"))
}

// Page returns one page of a list, or the nearest that there is. If there are others, it also returns the
// line that numbers it and the row that turns it. Pages count from one, and the list must not be empty.
func Page[T any](v render.Voice, all []T, size, page int, turn func(label string, page int) chat.Button) (items []T, footer chat.Text, rows [][]chat.Button) {
	pages := (len(all) + size - 1) / size
	page = max(1, min(page, pages))
	var row []chat.Button
	if page > 1 {
		row = append(row, turn(v.Label("watching.previous"), page-1))
	}
	if page < pages {
		row = append(row, turn(v.Label("watching.next"), page+1))
	}
	if pages > 1 {
		footer = v.Say("watching.page", render.Number("Page", page), render.Number("Pages", pages))
	}
	return all[(page-1)*size : min(page*size, len(all))], footer, Rows(row, MaxPerRow)
}

// NewestAndOlder returns the buttons that turn a list which starts at a record, and not at a page's number.
// from is zero on the newest page, and next on the oldest. turn is given the number at which its page starts.
func NewestAndOlder[ID ~uint64](v render.Voice, from, next ID, turn func(label, from string) chat.Button) (row []chat.Button) {
	if from != 0 {
		row = append(row, turn(v.Label("history.newest"), "0"))
	}
	if next != 0 {
		row = append(row, turn(v.Label("history.older"), fmt.Sprint(next)))
	}
	return row
}
