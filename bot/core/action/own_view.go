package action

import (
	"context"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/boards"
	"mancalabot/engine"
	"mancalabot/render"
	"mancalabot/store"
)

// WantsPictures reports whether the asker's own boards are pictures, and can be here.
func (r *Request) WantsPictures() bool { return r.Can.ShowPictures && r.OwnStyle() == render.Picture }

// Illustrate turns the latest reply into a picture of d, if the asker wants pictures.
// The caption is the reply's text with its board in the style [render.Counts].
func (r *Request) Illustrate(d render.Diagram, caption chat.Text) {
	if r.WantsPictures() {
		r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
			return r.Renderer.WithDiagram(ctx, m, d, caption)
		})
	}
}

// OwnStyle is the style of a board that is for the asker alone.
func (r *Request) OwnStyle() render.Style {
	if r.Tx.Preferences(r.Who.ID).Words {
		return render.Words
	}
	return render.Style(r.Chat.Style)
}

// Bottom returns the side that is drawn below on a game's board in this chat.
func (r *Request) Bottom(g store.Game) engine.Side { return boards.Bottom(g.Match, r.Event.Chat) }

// SendOwnView gives the asker's view of a game to send, which must make it the latest reply.
func (r *Request) SendOwnView(g store.Game, send func(chat.Message)) {
	side, _ := g.SideOf(r.Who)
	view := render.View{Style: r.OwnStyle(), Bottom: side, Now: r.Now, Guest: !r.Can.PostUnasked, Tips: boards.WantsTips(r.Tx.Tx, g.Match, r.Who)}
	r.showsOwnView = true
	hasNext := boards.HasNext(r.Tx.Tx, g.Match, r.Who, r.Event.Chat)
	send(boards.OwnView(r.Voice, g.Match, view, hasNext))
	r.FinishWith(func(ctx context.Context, message chat.Message) chat.Message {
		m := g.Match
		if m.AwaitsComputer() {
			// Nothing would renew this view, so it waits for the computer's reply.
			m = r.Computer.AfterTurn(ctx, m)
			renewed := boards.OwnView(r.Voice, m, view, hasNext)
			message.Text, message.Buttons = renewed.Text, renewed.Buttons
		}
		if !r.Can.ShowPictures {
			return message
		}
		return r.Renderer.Illustrate(ctx, message, r.Voice, m, view)
	})
}

// ReplaceWithOwnView makes the asker's view the only reply so far.
func (r *Request) ReplaceWithOwnView(g store.Game) {
	r.replies = nil
	r.SendOwnView(g, r.Replace)
}
