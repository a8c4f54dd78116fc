package bot

import (
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// ownView is a game as one player sees it, with their side below. It serves
// "/board mine" and alerts. It is not kept up to date, but a press renews it.
func ownView(v render.Voice, m match.Match, side engine.Side, style render.Style) chat.Message {
	message := chat.Message{Text: v.Match(m, render.View{Style: style, Near: side}), Private: true}
	if m.Stage != match.Playing {
		return message
	}
	if m.Awaited() == side {
		message.Buttons = append(message.Buttons, render.FromSide(side, holeButtons(m, verbOwnMove)))
	}
	if row := answerButtons(v, m, m.Player(side).Means); len(row) > 0 {
		message.Buttons = append(message.Buttons, row)
	}
	return message
}

func (r *request) ownView(g store.Game) chat.Message {
	side, _ := g.SideOf(r.who)
	style := render.Style(r.room.Style)
	if r.tx.Habits(r.who.ID).Words {
		style = render.Words
	}
	return ownView(r.voice, g.Match, side, style)
}

func (r *request) showOwnView(g store.Game) error {
	switch {
	case g.Started.IsZero():
		return r.refuseFor(g, match.ErrNotStarted)
	case !r.mine(g):
		return r.refuseFor(g, match.ErrNotPlayer)
	}
	r.confide(r.ownView(g), fmt.Sprintf("board-%d", g.ID))
	return nil
}

// replaceWithOwnView does so once, however many steps of an action ask for it.
func (r *request) replaceWithOwnView(g store.Game) {
	r.replies = slices.Delete(r.replies, 0, len(r.replies))
	r.replace(r.ownView(g))
}

func (r *request) pressOwnHole(g store.Game, p press) error {
	if g.Started.IsZero() || !r.mine(g) {
		return r.refuseButton()
	}
	err := r.pressHole(g, p)
	if now, _ := r.tx.Game(g.ID); now.Rev != p.rev {
		r.replaceWithOwnView(now)
	}
	return err
}
