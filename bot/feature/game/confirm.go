package game

import (
	"mancalabot/bot/core/action"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

func beginPreview(r *action.Request, g store.Game) error {
	_, err := r.Tx.ApplyQuietly(g, func(m match.Match) (match.Match, error) { return m.BeginPreview(r.Who, r.Now) })
	r.Tell(r.Voice.Say("preview.armed"))
	return r.RefuseFor(g, err)
}

// askToConfirm picks a hole and, in a preview, tells what it would do. It leaves the
// board alone, so the opponent does not see the hesitation.
func askToConfirm(r *action.Request, g store.Game, rev int, hole engine.Move) error {
	if g.Previewing && r.Pressed() && !r.CanOpenDialog() {
		// They will get no answer, and do not mean to play when they press again.
		return nil
	}
	if _, err := r.Tx.ApplyQuietly(g, func(m match.Match) (match.Match, error) { return m.IntendMove(r.Who, rev, hole, r.Now) }); err != nil {
		return r.RefuseFor(g, err)
	}
	if g.Intent.Resign {
		// The pick has taken the place of the question that the board shows.
		for _, board := range g.Boards {
			r.Tx.ShowGame(board.Chat, g.ID, store.Edit)
		}
	}
	switch letter := render.Hole("Hole", hole); {
	case g.Previewing && r.Pressed():
		r.Answer(render.Join("\n\n", r.Voice.BriefPreview(g.Game, hole), r.Voice.Say("preview.pressed", letter)))
		r.LeadBack(g)
	case g.Previewing && r.Can.ReplyPrivately:
		r.Tell(render.Join("\n\n", r.Voice.BriefPreview(g.Game, hole), r.Voice.Say("confirm.typed", letter)))
	case r.Pressed():
		r.Tell(r.Voice.Say("confirm.pressed", letter))
	default:
		r.Tell(r.Voice.Say("confirm.typed", letter))
	}
	return nil
}
