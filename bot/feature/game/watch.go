package game

import (
	"context"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/render"
	"mancalabot/render/picture"
)

// watchCommand sends the last turn as an animation.
func watchCommand(r *action.Request, args typed.Args) error {
	g, err := r.PickPlayed("/watch", args.Numbered())
	if err != nil {
		return err
	}
	if need := r.Event.MissingPicturePermission; need != "" {
		return r.Refuse("pictures.refused", render.Word("Permission", need))
	}
	if !r.Can.ShowPictures {
		return r.Refuse("why.watch_guest")
	}
	first, moves := lastTurn(g.Game)
	if first > 0 && g.Player(moves[0].Before.Turn()).IsComputer() {
		// The computer replies at once, so a player has had no chance to watch their own turn.
		if own, earlier := lastTurn(g.Game.Rewind(first)); own+len(earlier) == first {
			first, moves = own, append(earlier, moves...)
		}
	}
	replay := r.Voice.Replay(g.Match, first, first+len(moves)-1)
	r.Reply(chat.Message{Text: render.Join("\n\n", replay, r.Voice.Say("why.watch_busy")), Private: r.Pressed()})
	r.LeadBack(g)
	r.FinishWith(func(ctx context.Context, message chat.Message) chat.Message {
		if data := r.Renderer.Animation(ctx, func() ([]byte, error) { return picture.Turn(g.Game.Ruleset(), moves, r.Bottom(g)) }); data != nil {
			message.Text, message.Image = replay, &chat.Image{Name: "move.gif", Data: data, Alt: r.Voice.Alt(g.Match, moves[len(moves)-1].After)}
		}
		return message
	})
	return nil
}

// lastTurn returns the last hole sown, after the moves that earned it as an extra
// turn, and the index of the first of them. The game must have a move.
func lastTurn(g engine.Game) (first int, moves []engine.Trace) {
	last, i := g.Len()-1, 0
	for move := range g.All() {
		if _, sown := move.Column(); sown {
			last = i
		}
		i++
	}
	// Each extra turn puts a counter in a store, which bounds how far back to look.
	from := last
	if g.Ruleset().SowsStores() {
		from = max(0, last-g.Ruleset().Counters())
	}
	moves = g.Traces(from)[:last+1-from]
	start := len(moves) - 1
	for start > 0 && slices.ContainsFunc(moves[start-1].Steps, func(s engine.Step) bool { return s.Kind == engine.Again }) {
		start--
	}
	return from + start, moves[start:]
}
