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

func (p painter) Board(s outbox.Scene) chat.Message {
	v, m, board := voiceFor(s), s.Game.Match, s.Game.In(s.Show.Chat)
	style := render.Style(s.Chat.Style)
	awaited := m.Player(m.Awaited())
	if board == nil {
		if s.Awaited.Words && m.For == m.Awaited() {
			style = render.Words
		}
		view := render.View{Style: style, Near: m.For}
		return p.bot.illustrate(ownView(v, m, view), v, m, view)
	}
	yourTurn := m.Stage == match.Playing && board.Reaches(awaited)
	if yourTurn && s.Awaited.Words {
		style = render.Words
	}
	view := render.View{
		Style: style,
		// A mention carries an id, which must not cross to the opponent's chat.
		Call:       s.Show.How == store.Call && hasSomeoneToCall(m) && board.Reaches(m.Player(m.For)),
		StartLinks: board.Chat.Platform().HasStartLinks(),
		Guest:      board.Guest,
		Unreached:  yourTurn && s.Unreached && s.Show.How != store.Call,
	}
	return p.bot.illustrate(chat.Message{Text: v.Match(m, view), Buttons: boardButtons(v, m, board)}, v, m, view)
}

func (painter) Stub(s outbox.Scene) chat.Message {
	return chat.Message{Text: voiceFor(s).Say("match.moved_down", render.Number("ID", int(s.Game.ID)))}
}

func boardButtons(v render.Voice, m match.Match, board *store.Board) [][]chat.Button {
	on := func(key render.Key, verb verb) chat.Button { return gameButton(v.Label(key), verb, m, "") }
	var rules []chat.Button
	if !board.Guest {
		// A guest has nowhere to put the answer.
		rules = append(rules, button(v.Label("button.rules"), verbRules, m.Game.Ruleset().String()))
	}

	switch m.Stage {
	case match.Choosing:
		rows := picker(offered(), maxRows-1, func(offer engine.Ruleset) chat.Button {
			return gameButton(v.Offer(offer), verbChoose, m, offer.String())
		})
		return append(rows, []chat.Button{on("button.cancel", verbCancel)})
	case match.Open:
		var row []chat.Button
		if m.Code == "" && board.Reaches(m.Player(m.Invitee())) {
			row = append(row, on("button.accept", verbAccept))
			if !m.OpenToAll() {
				row = append(row, on("button.decline", verbDecline))
			}
		}
		if board.Reaches(m.Player(m.Challenger)) {
			row = append(row, on("button.cancel", verbCancel))
		}
		return [][]chat.Button{append(row, rules...)}
	case match.Playing:
		row := answerButtons(v, m, board.Reaches)
		switch {
		case len(row) > 0:
		case m.HasComputer():
			row = []chat.Button{on("button.hint", verbHint), gameButton(v.Label("button.undo"), verbOffer, m, string(match.Undo))}
		case board.Guest:
			row = offerButtons(v, m)
		case m.AllowsHints():
			row = []chat.Button{on("button.hint", verbHint)}
		}
		row = append(append(row, rules...), on("button.resign", verbAskResign))
		if m.Intent.Resign {
			row = resignButtons(v, m, m.Intent.By)
		}
		return [][]chat.Button{holeButtons(m, verbMove), row}
	default:
		row := rematchButtons(v, m)
		if m.Game.Len() > 0 && !board.Guest {
			row = append(row, on("button.review", verbReview))
		}
		return chat.SplitRows([][]chat.Button{row}, maxGameButtons)
	}
}

func holeButtons(m match.Match, verb verb) []chat.Button {
	return holeRow(m.Game, func(label, hole string) chat.Button { return gameButton(label, verb, m, hole) })
}

// holeRow makes a button of each of the mover's holes, playable or not, from column A.
func holeRow(g engine.Game, button func(label, hole string) chat.Button) []chat.Button {
	p := g.Position()
	row := make([]chat.Button, p.Columns())
	for column := range row {
		row[column] = button(render.HoleLabel(g.Ruleset(), p, column), engine.Move(column).String())
	}
	return row
}
