package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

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

// Board shows a position: north's line, the holes, south's line, and a note for
// each mark that stands in for a count.
func (v Voice) Board(style Style, rs engine.Ruleset, p engine.Position, names Names) chat.Text {
	return board{v, rs, p, names, engine.South}.inStyle(style)
}

// board is a position as the player on side near sees it.
type board struct {
	Voice
	rules engine.Ruleset
	p     engine.Position
	names Names
	near  engine.Side
}

func (v Voice) boardOf(m match.Match, p engine.Position, near engine.Side) board {
	return board{v, m.Game.Ruleset(), p, v.Names(m), near}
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

// cells says how a style draws one hole.
type cells struct {
	empty, closed, overflow string
	most                    int // the largest count that fits
	count                   func(int) string
}

func (c cells) row(p engine.Position, side engine.Side) []string {
	row := make([]string, p.Columns())
	for column := range row {
		hole := engine.Hole{Side: side, Column: column}
		switch n := p.Count(hole); {
		case p.Closed(hole):
			row[column] = c.closed
		case n == 0:
			row[column] = c.empty
		case n > c.most:
			row[column] = c.overflow
		default:
			row[column] = c.count(n)
		}
	}
	return row
}

// maxColumns is the widest monospace line that a phone shows without wrapping.
const maxColumns = 26

// lines returns the far row, the letters and the near row, each from left to right.
func (b board) lines(c cells, head func(column int) string) (far, heads, near []string) {
	for column := range b.p.Columns() {
		heads = append(heads, head(column))
	}
	return FromSide(b.near, c.row(b.p, b.near.Other())), FromSide(b.near, heads), FromSide(b.near, c.row(b.p, b.near))
}

func (b board) text() chat.Text {
	// A cell starts with a space, so that neighbouring counts never run together.
	c := cells{empty: ".", closed: "x", overflow: "+", most: 99, count: strconv.Itoa}
	width, arrow := 3, " >"
	if len("<")+b.p.Columns()*width+len(arrow) > maxColumns {
		c.most, width, arrow = 9, 2, ">"
	}
	line := func(row []string) string {
		var line strings.Builder
		for _, cell := range row {
			line.WriteString(strings.Repeat(" ", width-len(cell)))
			line.WriteString(cell)
		}
		return line.String()
	}
	far, heads, near := b.lines(c, letter)
	block := "<" + line(far) + "\n " + line(heads) + "\n " + line(near) + arrow
	if b.rules.HasStores() {
		block = fmt.Sprintf("  <%s\n[%2d]%s [%2d]\n   %s%s",
			line(far), b.p.Won(b.near.Other()), line(heads)[1:], b.p.Won(b.near), line(near), arrow)
	}
	return Join("\n", b.player(b.near.Other()), chat.Text{{Kind: chat.Block, Text: block}}, b.player(b.near), b.notes(c))
}

var emojiCells = cells{empty: "⚪", closed: "❌", overflow: "➕", most: 10, count: func(n int) string {
	if n == 10 {
		return "🔟"
	}
	return keycap(n)
}}

func keycap(digit int) string { return strconv.Itoa(digit) + "\uFE0F\u20E3" }

// emoji puts the arrows on the players' lines: twelve holes fill a phone's width.
func (b board) emoji() chat.Text {
	far, heads, near := b.lines(emojiCells, func(column int) string { return string('🇦' + rune(column)) })
	// Two letter emoji side by side would fuse into a flag.
	rows := [...]string{strings.Join(far, ""), strings.Join(heads, "\u200B"), strings.Join(near, "")}
	if b.rules.HasStores() {
		const wood = "🟫🟫"
		store := func(side engine.Side) string { return keycap(b.p.Won(side)/10) + keycap(b.p.Won(side)%10) }
		rows = [...]string{wood + rows[0] + wood, store(b.near.Other()) + rows[1] + store(b.near), wood + rows[2] + wood}
	}
	return Join("\n", Join(" ", b.player(b.near.Other()), plain("⬅️")), plain(strings.Join(rows[:], "\n")),
		Join(" ", b.player(b.near), plain("➡️")), b.notes(emojiCells))
}

func (b board) player(side engine.Side) chat.Text {
	key := Key("board.player")
	if b.rules.HasStores() {
		key = "board.player_with_store"
	}
	return b.Say(key, Word("Disc", disc(side)), With("Name", b.names[side]), Count(b.p.Won(side)))
}

// notes explains the marks on a board, a line for each.
func (b board) notes(c cells) chat.Text {
	var lines []chat.Text
	var closed chat.Text
	for _, side := range topDown {
		for column := range b.p.Columns() {
			hole := engine.Hole{Side: side, Column: column}
			if b.p.Closed(hole) {
				closed = b.Say("board.closed", Word("Mark", c.closed))
			} else if n := b.p.Count(hole); n > c.most {
				lines = append(lines, b.Say("board.overflow",
					Word("Mark", c.overflow), With("Name", b.names[side]), Word("Hole", letter(column)), Count(n)))
			}
		}
	}
	return Join("\n", append(lines, closed)...)
}
