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
	return v.gameWithin(chat.MaxCaption, m, view, v.boardOf(m, view.Bottom).counts())
}

func (b board) counts() chat.Text {
	c := cells{empty: "0", closed: "x", count: strconv.Itoa}
	heads := FromSide(b.near, []string{letter(0), letter(b.p.Columns() - 1)})
	row := func(side engine.Side) chat.Text {
		counts := b.row(side, func(h engine.Hole) string { return b.cell(c, h) })
		return Join("\n", b.player(side),
			b.Say("board.caption", Word("First", heads[0]), Word("Last", heads[1]), Word("Counts", strings.Join(counts, " "))))
	}
	return Join("\n", row(b.near.Other()), row(b.near), b.notes(c))
}

// FitsCaption reports whether text is short enough to go under a picture.
func FitsCaption(text chat.Text) bool { return Length(text) <= chat.MaxCaption }

// Diagram is a position to be pictured outside a game's live board.
type Diagram struct {
	Game engine.Game
	// Bottom is the side that is drawn below.
	Bottom engine.Side
	// ShowsLast asks for the marks of the game's last move.
	ShowsLast bool
	// Alt describes the picture to a screen reader.
	Alt string
}

// Diagram pictures g's position.
func (v Voice) Diagram(g engine.Game, names Names) Diagram {
	return Diagram{Game: g, Alt: v.alt(g.Ruleset(), g.Position(), names)}
}

// Alt describes a picture of m's board at p to a screen reader.
func (v Voice) Alt(m match.Match, p engine.Position) string {
	return v.alt(m.Game.Ruleset(), p, v.Names(m))
}

func (v Voice) alt(rs engine.Ruleset, p engine.Position, names Names) string {
	return Clip(v.Board(Words, rs, p, names), chat.MaxCaption).String()
}

// Replay is the caption for an animation of the moves from index first to index last.
func (v Voice) Replay(m match.Match, first, last int) chat.Text {
	moves := v.Say("match.move", Number("Move", last+1))
	if first < last {
		moves = v.Say("picture.moves", Number("First", first+1), Number("Last", last+1))
	}
	heading := Join(" · ", v.gameLabel(m), moves)
	return Join("\n", heading, v.storyOf(m.Game.Rewind(last+1), first, v.Names(m)).within(chat.MaxCaption-Length(heading)-len("\n")))
}
