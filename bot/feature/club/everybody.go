package club

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/render"
)

// verbEverybody takes a page of a chat's ranking, and any one game. Page zero is the first, in a message of its own.
const verbEverybody press.Verb = "ranking"

const playersPerPage = 15

func everybodyButton(label string, only engine.Ruleset, page int) chat.Button {
	if !only.IsZero() {
		only = only.Base()
	}
	return press.Button(label, verbEverybody, fmt.Sprint(page, " ", only))
}

func pressEverybody(r *action.Request, d press.Data) error {
	number, game, _ := strings.Cut(d.Arg, " ")
	page, err := strconv.Atoi(number)
	var only engine.Ruleset
	if err != nil || only.UnmarshalText([]byte(game)) != nil || r.InOwnChat() {
		return r.RefuseButton()
	}
	if page == 0 {
		return listEverybody(r, readResults(r), only, 1, r.Reply)
	}
	return listEverybody(r, readResults(r), only, page, r.Replace)
}

// listEverybody sends a page of the rankings of all the games, one after another, or of only one.
func listEverybody(r *action.Request, res results, only engine.Ruleset, page int, send func(chat.Message)) error {
	var all []standing
	for _, game := range gamesOf(only) {
		all = append(all, res.ranking(game)...)
	}
	if len(all) == 0 {
		return r.Refuse("stats.none")
	}
	v := r.Voice
	shown, footer, turns := boards.Page(v, all, playersPerPage, page, func(label string, page int) chat.Button { return everybodyButton(label, only, page) })
	var text, idle chat.Text
	for i, s := range shown {
		if i == 0 || s.game != shown[i-1].game {
			text = render.Join("\n\n", text, v.Say("stats.ranking", render.Word("Game", v.Title(s.game))))
		}
		text = render.Join("\n", text, s.ranked(v))
	}
	if slices.ContainsFunc(shown, func(s standing) bool { return s.idle }) {
		idle = v.Say("standing.idle")
	}
	send(chat.Message{Text: render.Join("\n\n", render.Join("\n", text, footer), legend(v, shown, idle, r.Event.Server != "")), Buttons: turns, Private: true})
	return nil
}
