package bot

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/outbox"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// painter puts the renderer's words and the core's buttons together for the outbox.
type painter struct{ bot *Bot }

func (painter) Board(s outbox.Scene) chat.Message {
	v, m := render.In(chat.Fallback), s.Game.Match
	view := render.View{Style: render.Style(s.Chat.Style), Call: s.Show.How == store.Call && hasSomeoneToCall(m)}
	return chat.Message{Text: v.Match(m, view), Buttons: boardButtons(v, m)}
}

func (painter) Stub(s outbox.Scene) chat.Message {
	return chat.Message{Text: render.In(chat.Fallback).Say("match.moved_down", render.Number("ID", int(s.Game.ID)))}
}

func boardButtons(v render.Voice, m match.Match) [][]chat.Button {
	on := func(key render.Key, verb verb) chat.Button { return gameButton(v.Label(key), verb, m, "") }
	rules := func() chat.Button { return button(v.Label("button.rules"), verbRules, m.Game.Ruleset().String()) }

	switch m.Stage {
	case match.Choosing:
		var rows [][]chat.Button
		for _, offer := range offered() {
			rows = append(rows, []chat.Button{gameButton(v.Offer(offer), verbChoose, m, offer.String())})
		}
		return append(rows, []chat.Button{on("button.cancel", verbCancel)})
	case match.Open:
		row := []chat.Button{on("button.accept", verbAccept)}
		if !m.Seats[match.Invitee].Player.IsZero() {
			row = append(row, on("button.decline", verbDecline))
		}
		return [][]chat.Button{append(row, on("button.cancel", verbCancel), rules())}
	case match.Playing:
		return [][]chat.Button{holeButtons(m), {rules(), on("button.resign", verbAskResign)}}
	default:
		return nil
	}
}

func holeButtons(m match.Match) []chat.Button {
	p := m.Game.Position()
	row := make([]chat.Button, p.Columns())
	for column := range row {
		row[column] = gameButton(render.HoleLabel(m.Game.Ruleset(), p, column), verbMove, m, engine.Move(column).String())
	}
	return row
}
