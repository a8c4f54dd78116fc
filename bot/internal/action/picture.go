package action

import (
	"context"

	"mancalabot/bot/chat"
	"mancalabot/render"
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
