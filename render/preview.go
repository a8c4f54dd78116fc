package render

import (
	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// Preview tells what hole would do in m, and shows the board that it would leave.
// The error is the rules' refusal of it.
func (v Voice) Preview(m match.Match, hole engine.Move, view View) (chat.Text, error) {
	after, err := m.Game.Play(hole)
	if err != nil {
		return nil, err
	}
	heading := v.Say("why.preview", gameID(m), Hole("Hole", hole))
	board := v.boardOf(match.Match{Seats: m.Seats, Game: after}, view.Bottom).inStyle(view.Style)
	room := chat.MaxText - Length(heading) - Length(board) - 2*len("\n\n")
	return Join("\n\n", heading, v.explainWithin(room, after, m.Game.Len(), v.Names(m)), board), nil
}

// BriefPreview tells the mover, briefly enough for a dialog, where a legal move would end and what it would win.
func (v Voice) BriefPreview(before engine.Game, hole engine.Move) chat.Text {
	t := narrator{Voice: v, rules: before.Ruleset(), Trace: must(before.Play(hole)).Traces(before.Len())[0]}
	last, captures := t.lastDrop(), t.steps(engine.Capture)
	place := Key("preview.own_hole")
	if last.Kind == engine.Store {
		place = "preview.store"
	} else if last.Hole.Side != t.Before.Turn() {
		place = "preview.other_hole"
	}
	parts := []chat.Text{v.Say("preview.ends", Hole("Hole", hole), Count(len(t.steps(engine.Lift))),
		With("Place", v.Say(place, Word("Hole", holeLetter(last.Hole)), Count(last.Count))))}
	if n := len(t.steps(engine.Store)); len(captures) > 0 {
		parts = append(parts, v.Say("preview.takes", Count(total(captures))))
	} else if n > 0 && last.Kind != engine.Store {
		parts = append(parts, v.Say("preview.stores", Count(n)))
	} else if n == 0 {
		parts = append(parts, v.Say("preview.takes_nothing"))
	}
	switch {
	case t.After.Phase() == engine.Over:
		parts = append(parts, v.Say("preview.game_ends"))
	case t.After.Phase() != engine.Playing:
		parts = append(parts, v.Say("preview.round_ends"))
	case t.After.Turn() == t.Before.Turn():
		parts = append(parts, v.Say("preview.again"))
	}
	return Join(" ", parts...)
}
