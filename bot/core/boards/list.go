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
