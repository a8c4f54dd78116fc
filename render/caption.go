package render

import (
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// Caption is [Voice.Match] for a game whose board is a picture. It gives every
// count too, for those who cannot see or load one.
func (v Voice) Caption(m match.Match, view View) chat.Text {
	p := m.Game.Position()
	b := v.boardOf(m, p, view.Near)
	c := cells{empty: "0", closed: "x", most: m.Game.Ruleset().Counters(), count: strconv.Itoa}
	heads := FromSide(view.Near, []string{letter(0), letter(p.Columns() - 1)})
	row := func(side engine.Side) chat.Text {
		return Join("\n", b.player(side), v.Say("board.caption",
			Word("First", heads[0]), Word("Last", heads[1]), Word("Counts", strings.Join(FromSide(view.Near, c.row(p, side)), " "))))
	}
	return v.gameWithin(chat.MaxCaption, m, view, Join("\n", row(view.Near.Other()), row(view.Near), b.notes(c)))
}

// Alt describes a picture of m's board at p to a screen reader.
func (v Voice) Alt(m match.Match, p engine.Position) string {
	return clip(v.boardOf(m, p, engine.South).words(), chat.MaxCaption).String()
}

// Replay is the caption for an animation of the move at index n.
func (v Voice) Replay(m match.Match, n int) chat.Text {
	heading := Join(" · ", v.gameLabel(m), v.Say("match.move", Number("Move", n+1)))
	return Join("\n", heading, v.storyWithin(chat.MaxCaption-length(heading)-len("\n"), m.Game.Rewind(n+1), n, v.names(m)))
}
