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
	board := v.BoardAfter(view.Style, after, v.Names(m), view.Bottom)
	room := chat.MaxText - Length(heading) - Length(board) - 2*len("\n\n")
	return Join("\n\n", heading, v.explainWithin(room, after, m.Game.Len(), v.Names(m)), board), nil
}

// BriefPreview tells the mover, briefly enough for a dialog, where a legal move would end and what it would win.
func (v Voice) BriefPreview(before engine.Game, hole engine.Move) chat.Text {
	t := narrator{Voice: v, rules: before.Ruleset(), Trace: must(before.Play(hole)).Traces(before.Len())[0]}
	last, place := t.lastDrop(), Key("preview.own_hole")
	if last.Kind == engine.Store {
		place = "preview.store"
	} else if last.Hole.Side != t.Before.Turn() {
		place = "preview.other_hole"
	}
	ends := v.Say("preview.ends", Hole("Hole", hole), Count(len(t.steps(engine.Lift))),
		With("Place", v.Say(place, Word("Hole", holeLetter(last.Hole)), Count(last.Count))))
	if t.After.Phase() != engine.Playing {
		return Join(" ", ends, t.finalScore())
	}
	var wins, again chat.Text
	switch stored := len(t.steps(engine.Store)); {
	case t.Captured() > 0:
		wins = v.Say("preview.takes", Count(t.Captured()))
	case stored == 0:
		wins = v.Say("preview.takes_nothing")
	case last.Kind != engine.Store:
		wins = v.Say("preview.stores", Count(stored))
	}
	if t.After.Turn() == t.Before.Turn() {
		again = v.Say("preview.again")
	}
	return Join(" ", ends, wins, again)
}

// finalScore gives the totals with which a move would end the round or the game.
func (t narrator) finalScore() chat.Text {
	key, mover := Key("preview.round_ends"), t.Before.Turn()
	if t.After.Phase() == engine.Over {
		key = "preview.game_ends"
	}
	totals := [...]int{t.After.Won(engine.South), t.After.Won(engine.North)}
	for _, step := range t.steps(engine.RoundEnd) {
		totals[step.Side] = step.Count
	}
	return t.Say(key, Number("Own", totals[mover]), Number("Other", totals[mover.Other()]))
}
