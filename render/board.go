package render

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// Style is a way to show a board. Its value is stored and typed; "" means [Text].
type Style string

// The styles.
const (
	Text  Style = "text"  // a monospace block
	Emoji Style = "emoji" // keycaps
	Words Style = "words" // sentences only, for screen readers
	// Picture is drawn by package picture, over a [Voice.Caption]. As text it is [Text].
	Picture Style = "picture"
	// Counts is a board as the caption of its picture gives it. It is not for a chat to choose.
	Counts Style = "counts"
)

// Styles returns every style that a chat can choose, the default first.
func Styles() []Style { return []Style{Text, Emoji, Picture, Words} }

// Names are the players' names, indexed by [engine.Side].
type Names [2]chat.Text

// Sides names the players of a position that belongs to no game: South and North.
func (v Voice) Sides() Names { return Names{v.Say("puzzle.south"), v.Say("puzzle.north")} }

// disc returns the emoji that stands for a side.
func disc(side engine.Side) string {
	if side == engine.North {
		return "🔴"
	}
	return "🔵"
}

// topDown is the order in which the rows are drawn.
var topDown = [...]engine.Side{engine.North, engine.South}

// Board shows a position: the holes, a line for each player, and a note for each mark that is not plain.
func (v Voice) Board(style Style, rs engine.Ruleset, p engine.Position, names Names) chat.Text {
	return board{Voice: v, rules: rs, p: p, names: names}.inStyle(style)
}

// BoardAfter is [Voice.Board] for a game's position, with the marks of its last move and the side bottom below.
func (v Voice) BoardAfter(style Style, g engine.Game, names Names, bottom engine.Side) chat.Text {
	return v.boardAfter(g, names, bottom).inStyle(style)
}

// board is a position as the player on side near sees it.
type board struct {
	Voice
	rules engine.Ruleset
	p     engine.Position
	names Names
	near  engine.Side
	last  marks
	// showsGoal adds how far each player is from winning.
	showsGoal bool
}

func (v Voice) boardAfter(g engine.Game, names Names, near engine.Side) board {
	return board{Voice: v, rules: g.Ruleset(), p: g.Position(), names: names, near: near, last: marksOf(g)}
}

func (v Voice) boardOf(m match.Match, near engine.Side) board {
	b := v.boardAfter(m.Game, v.Names(m), near)
	_, decided := m.Decided()
	b.showsGoal = m.Stage == match.Playing && !decided
	return b
}

func (b board) inStyle(style Style) chat.Text {
	switch style {
	case Words:
		return b.words()
	case Counts:
		return b.counts()
	case Emoji:
		return b.emoji()
	default:
		return b.text()
	}
}

// FromSide puts a row, listed from column A, in the order in which the player on
// side near sees it. Turning the board keeps each hole's letter.
func FromSide[T any](near engine.Side, row []T) []T {
	if near == engine.North {
		slices.Reverse(row)
	}
	return row
}

// place returns how many holes from the left a column is drawn.
func (b board) place(column int) int {
	if b.near == engine.North {
		return b.p.Columns() - 1 - column
	}
	return column
}

// row draws each of a side's holes, from left to right.
func (b board) row(side engine.Side, draw func(engine.Hole) string) []string {
	row := make([]string, b.p.Columns())
	for column := range row {
		row[b.place(column)] = draw(engine.Hole{Side: side, Column: column})
	}
	return row
}

// isPair reports whether the rules treat a hole as a pair, which the opening does not.
func isPair(rs engine.Ruleset, p engine.Position, h engine.Hole) bool {
	return rs.HasPairs() && p.Phase() != engine.Opening && p.Count(h) == 2
}

func hasPair(rs engine.Ruleset, p engine.Position) bool {
	return rs.HasPairs() && anyHole(p, func(h engine.Hole) bool { return isPair(rs, p, h) })
}

// cells says how a style draws one hole.
type cells struct {
	empty, closed, pair string
	count               func(int) string
}

func (b board) cell(c cells, h engine.Hole) string {
	switch n := b.p.Count(h); {
	case b.p.Closed(h):
		return c.closed
	case n == 0:
		return c.empty
	case c.pair != "" && isPair(b.rules, b.p, h):
		return c.pair
	default:
		return c.count(n)
	}
}

func (b board) player(side engine.Side) chat.Text {
	key := Key("board.player")
	if b.rules.HasStores() {
		key = "board.player_with_store"
	}
	return Join(" · ", b.Say(key, Word("Disc", disc(side)), With("Name", b.names[side]), Count(b.p.Won(side))), b.goal(side, "board.needs", "board.holes_left"))
}

// goal says how far a side is from winning or, in a match of rounds, from losing.
func (b board) goal(side engine.Side, needs, holesLeft Key) chat.Text {
	name := With("Name", b.names[side])
	switch {
	case !b.showsGoal:
		return nil
	case b.rules.HasRounds():
		return b.Say(holesLeft, name, Count(openHoles(b.p, side)))
	}
	return b.Say(needs, name, Count(b.rules.Counters()/2+1-b.p.Won(side)))
}

func openHoles(p engine.Position, side engine.Side) int {
	return len(columnsWhere(p, side, func(h engine.Hole) bool { return !p.Closed(h) }))
}

func anyHole(p engine.Position, test func(engine.Hole) bool) bool {
	return len(columnsWhere(p, engine.South, test))+len(columnsWhere(p, engine.North, test)) > 0
}

// notes explains the signs for a pair and a closed hole, if the board has them.
func (b board) notes(c cells) chat.Text {
	var pair, closed chat.Text
	if c.pair != "" && hasPair(b.rules, b.p) {
		pair = b.Say("board.pair", Word("Mark", c.pair))
	}
	if anyHole(b.p, b.p.Closed) {
		closed = b.Say("board.closed", Word("Mark", c.closed))
	}
	return Join(" · ", pair, closed)
}
