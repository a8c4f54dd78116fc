package bot

import (
	"context"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/render/picture"
)

// These bound who may wait for an easel, well below the outbox's workers, so that
// some are always free for chats that draw nothing.
const (
	maxWaitingPictures = 24
	maxWaitingFilms    = 6
)

// easel lets a few draw at once, and turns away those who would have to wait long.
type easel struct{ admitted, drawing chan struct{} }

func newEasel(waiting int) easel {
	at := min(halfTheCores(), waiting)
	return easel{make(chan struct{}, waiting), make(chan struct{}, at)}
}

// draw returns nil if the easel is too busy or the drawing fails.
func (b *Bot) draw(e easel, drawing func() ([]byte, error)) []byte {
	select {
	case e.admitted <- struct{}{}:
	default:
		return nil
	}
	e.drawing <- struct{}{}
	defer func() { <-e.drawing; <-e.admitted }()
	data, err := drawing()
	if err != nil {
		b.log.Error("cannot draw", "err", err)
		return nil
	}
	return data
}

// illustrate turns a game's message into a picture, if the view asks for one and
// it can be had. Otherwise the board stays text. It runs outside transactions.
func (b *Bot) illustrate(message chat.Message, v render.Voice, m match.Match, view render.View) chat.Message {
	if view.Style != render.Picture || view.Guest || m.Started.IsZero() {
		return message
	}
	p := m.Game.Position()
	var last *engine.Trace
	if traces := m.Game.Traces(m.Game.Len() - 1); len(traces) > 0 {
		last = &traces[0]
	}
	if data := b.draw(b.pictures, func() ([]byte, error) { return picture.Board(p, last, view.Near) }); data != nil {
		message.Text, message.Image = v.Caption(m, view), &chat.Image{Name: "position.png", Data: data, Alt: v.Alt(m, p)}
	}
	return message
}

// watch sends the last hole sown as an animation.
func (r *request) watch(args typed.Args) error {
	g, err := r.pickPlayed("/watch", args.Numbered())
	if err != nil {
		return err
	}
	if r.ev.Guest {
		return r.refuse("why.watch_guest")
	}
	n := max(0, g.Game.Len()-1)
	for i, trace := range g.Game.Traces(0) {
		if _, sown := trace.Move.Column(); sown {
			n = i
		}
	}
	trace := g.Game.Traces(n)[0]
	r.reply(chat.Message{Text: r.voice.Replay(g.Match, n)})
	r.finishWith(func(_ context.Context, message chat.Message) chat.Message {
		data := r.bot.draw(r.bot.films, func() ([]byte, error) { return picture.Move(trace, engine.South) })
		if data == nil {
			message.Text = render.Join("\n\n", message.Text, r.voice.Say("why.watch_busy"))
		} else {
			message.Image = &chat.Image{Name: "move.gif", Data: data, Alt: r.voice.Alt(g.Match, trace.After)}
		}
		return message
	})
	return nil
}
