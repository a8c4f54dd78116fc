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
	n, i := g.Game.Len()-1, 0
	for move := range g.Game.All() {
		if _, sown := move.Column(); sown {
			n = i
		}
		i++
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
