package bot

import (
	"context"
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// ownView is a game as one player sees it, with their side below. It serves
// "/board mine" and alerts. It is not kept up to date, but a press renews it.
func ownView(v render.Voice, m match.Match, view render.View) chat.Message {
	side := view.Near
	message := chat.Message{Text: v.Match(m, view), Private: true}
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

// ownStyle is the style of a board that is for the asker alone.
func (r *request) ownStyle() render.Style {
	if r.tx.Habits(r.who.ID).Words {
		return render.Words
	}
	return render.Style(r.room.Style)
}

// sendOwnView gives the asker's view to send, which must make it the latest reply.
func (r *request) sendOwnView(g store.Game, send func(chat.Message)) {
	side, _ := g.SideOf(r.who)
	view := render.View{Style: r.ownStyle(), Near: side, Guest: r.ev.Guest}
	send(ownView(r.voice, g.Match, view))
	r.finishWith(func(_ context.Context, message chat.Message) chat.Message {
		m := g.Match
		if m.AwaitsComputer() {
			// Nothing would renew this view, so it waits for the computer's reply.
			m = r.bot.answered(m)
			renewed := ownView(r.voice, m, view)
			message.Text, message.Buttons = renewed.Text, renewed.Buttons
		}
		return r.bot.illustrate(message, r.voice, m, view)
	})
}

func (r *request) showOwnView(g store.Game) error {
	switch {
	case g.Started.IsZero():
		return r.refuseFor(g, match.ErrNotStarted)
	case !r.mine(g):
		return r.refuseFor(g, match.ErrNotPlayer)
	}
	r.sendOwnView(g, func(m chat.Message) { r.confide(m, fmt.Sprintf("board-%d", g.ID)) })
	return nil
}

// replaceWithOwnView does so once, however many steps of an action ask for it.
func (r *request) replaceWithOwnView(g store.Game) {
	r.replies = slices.Delete(r.replies, 0, len(r.replies))
	r.sendOwnView(g, r.replace)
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
