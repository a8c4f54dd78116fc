package boards

import (
	"cmp"
	"context"

	"golang.org/x/sync/semaphore"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/render/picture"
)

// Beyond so many waiting, a message goes out as text rather than late.
const (
	maxWaitingPictures   = 24
	maxWaitingAnimations = 6
)

// renderLimiter lets a few draw at once, and turns away those who would have to wait long.
type renderLimiter struct{ admitted, drawing *semaphore.Weighted }

func newRenderLimiter(cores, waiting int) renderLimiter {
	return renderLimiter{semaphore.NewWeighted(int64(waiting)), semaphore.NewWeighted(int64(cores))}
}

// Picture runs draw outside any transaction. It returns nil if too many are waiting or draw fails.
func (rr *Renderer) Picture(ctx context.Context, draw func() ([]byte, error)) []byte {
	return rr.limited(ctx, rr.pictures, draw)
}

// Animation is [Renderer.Picture] for slower work, which has a queue of its own.
func (rr *Renderer) Animation(ctx context.Context, draw func() ([]byte, error)) []byte {
	return rr.limited(ctx, rr.animations, draw)
}

func (rr *Renderer) limited(ctx context.Context, l renderLimiter, draw func() ([]byte, error)) []byte {
	if !l.admitted.TryAcquire(1) {
		return nil
	}
	defer l.admitted.Release(1)
	if l.drawing.Acquire(ctx, 1) != nil {
		return nil
	}
	defer l.drawing.Release(1)
	data, err := draw()
	if err != nil {
		rr.log.Error("cannot draw", "err", err)
		return nil
	}
	return data
}

// Illustrate turns a game's message into a picture, if the view asks for one and
// it can be had. Otherwise the board stays text.
func (rr *Renderer) Illustrate(ctx context.Context, message chat.Message, v render.Voice, m match.Match, view render.View) chat.Message {
	if view.Style != render.Picture || m.Started.IsZero() {
		return message
	}
	d := v.Diagram(m.Game, v.Names(m))
	d.ShowsLast, d.Bottom = true, view.Bottom
	player := cmp.Or(m.Player(engine.South).ID, m.Player(engine.North).ID)
	rr.shares.Do(ctx, player, func() { message = rr.withPicture(ctx, message, d, v.Caption(m, view)) })
	return message
}

// WithDiagram turns a message into a picture of d over caption. The message stays as it
// is if the caption is too long or the picture cannot be had.
func (rr *Renderer) WithDiagram(ctx context.Context, message chat.Message, d render.Diagram, caption chat.Text) chat.Message {
	if !render.FitsCaption(caption) {
		return message
	}
	return rr.withPicture(ctx, message, d, caption)
}

func (rr *Renderer) withPicture(ctx context.Context, message chat.Message, d render.Diagram, caption chat.Text) chat.Message {
	var last *engine.Trace
	if traces := d.Game.Traces(d.Game.Len() - 1); d.ShowsLast && len(traces) > 0 {
		last = &traces[0]
	}
	data := rr.Picture(ctx, func() ([]byte, error) { return picture.Position(d.Game.Ruleset(), d.Game.Position(), last, d.Bottom) })
	if data != nil {
		message.Text, message.Image = caption, &chat.Image{Name: "position.png", Data: data, Alt: d.Alt, Instead: message.Text}
	}
	return message
}
