package table

import (
	"context"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/render"
	"mancalabot/render/picture"
)

// watchCommand sends the last hole sown as an animation.
func watchCommand(r *action.Request, args typed.Args) error {
	g, err := r.PickPlayed("/watch", args.Numbered())
	if err != nil {
		return err
	}
	if need := r.Event.PicturesNeed; need != "" {
		return r.Refuse("pictures.refused", render.Word("Permission", need))
	}
	if !r.Can.ShowPictures {
		return r.Refuse("why.watch_guest")
	}
	n, i := g.Game.Len()-1, 0
	for move := range g.Game.All() {
		if _, sown := move.Column(); sown {
			n = i
		}
		i++
	}
	trace := g.Game.Traces(n)[0]
	r.Reply(chat.Message{Text: r.Voice.Replay(g.Match, n)})
	r.FinishWith(func(ctx context.Context, message chat.Message) chat.Message {
		data := r.Renderer.Animation(ctx, func() ([]byte, error) { return picture.Move(trace, engine.South) })
		if data == nil {
			message.Text = render.Join("\n\n", message.Text, r.Voice.Say("why.watch_busy"))
		} else {
			message.Image = &chat.Image{Name: "move.gif", Data: data, Alt: r.Voice.Alt(g.Match, trace.After)}
		}
		return message
	})
	return nil
}
