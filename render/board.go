package render

import (
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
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
)

// Styles returns every style, the default first.
func Styles() []Style { return []Style{Text, Emoji, Picture, Words} }

// Names are the players' names, indexed by [engine.Side].
type Names [2]chat.Text

// Disc returns the emoji that stands for a side.
func Disc(side engine.Side) string {
	if side == engine.North {
		return "🔴"
	}
	return "🔵"
}

// topDown is the order in which the rows are drawn.
var topDown = [...]engine.Side{engine.North, engine.South}

// Board shows a position: north's line, the holes, south's line, and a note for
// each mark that stands in for a count.
func (v Voice) Board(style Style, _ engine.Ruleset, p engine.Position, names Names) chat.Text {
	return v.boardFrom(engine.South, style, p, names)
}

// boardFrom shows a position as the player on side near sees it.
func (v Voice) boardFrom(near engine.Side, style Style, p engine.Position, names Names) chat.Text {
	switch style {
	case Words:
		return v.wordsBoard(p, names)
	case Emoji:
		return v.emojiBoard(near, p, names)
	default:
		return v.textBoard(near, p, names)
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

func (v Voice) textBoard(near engine.Side, p engine.Position, names Names) chat.Text {
	// A cell starts with a space, so that neighbouring counts never run together.
	c := cells{empty: ".", closed: "x", overflow: "+", most: 99, count: strconv.Itoa}
	width, arrow := 3, " >"
	if len("<")+p.Columns()*width+len(arrow) > maxColumns {
		c.most, width, arrow = 9, 2, ">"
	}
	line := func(row []string) string {
		var b strings.Builder
		for _, cell := range FromSide(near, row) {
			b.WriteString(strings.Repeat(" ", width-len(cell)))
			b.WriteString(cell)
		}
		return b.String()
	}
	heads := make([]string, p.Columns())
	for column := range heads {
		heads[column] = letter(column)
	}
	block := "<" + line(c.row(p, near.Other())) + "\n " + line(heads) + "\n " + line(c.row(p, near)) + arrow
	return Join("\n",
		v.playerLine(p, near.Other(), names),
		chat.Text{{Kind: chat.Block, Text: block}},
		v.playerLine(p, near, names),
		v.notes(c, p, names))
}

var emojiCells = cells{empty: "⚪", closed: "❌", overflow: "➕", most: 10, count: func(n int) string {
	if n == 10 {
		return "🔟"
	}
	return strconv.Itoa(n) + "\uFE0F\u20E3"
}}

// emojiBoard puts the arrows on the players' lines: twelve holes fill a phone's width.
func (v Voice) emojiBoard(near engine.Side, p engine.Position, names Names) chat.Text {
	heads := make([]string, p.Columns())
	for column := range heads {
		heads[column] = string('🇦' + rune(column))
	}
	return Join("\n",
		Join(" ", v.playerLine(p, near.Other(), names), plain("⬅️")),
		plain(strings.Join(FromSide(near, emojiCells.row(p, near.Other())), "")),
		// Two letter emoji side by side would fuse into a flag.
		plain(strings.Join(FromSide(near, heads), "\u200B")),
		plain(strings.Join(FromSide(near, emojiCells.row(p, near)), "")),
		Join(" ", v.playerLine(p, near, names), plain("➡️")),
		v.notes(emojiCells, p, names))
}

func (v Voice) playerLine(p engine.Position, side engine.Side, names Names) chat.Text {
	return v.Say("board.player", Word("Disc", Disc(side)), With("Name", names[side]), Count(p.Won(side)))
}

// notes explains the marks on a board, a line for each.
func (v Voice) notes(c cells, p engine.Position, names Names) chat.Text {
	var lines []chat.Text
	var closed chat.Text
	for _, side := range topDown {
		for column := range p.Columns() {
			hole := engine.Hole{Side: side, Column: column}
			if p.Closed(hole) {
				closed = v.Say("board.closed", Word("Mark", c.closed))
			} else if n := p.Count(hole); n > c.most {
				lines = append(lines, v.Say("board.overflow",
					Word("Mark", c.overflow), With("Name", names[side]), Word("Hole", letter(column)), Count(n)))
			}
		}
	}
	return Join("\n", append(lines, closed)...)
}

func (v Voice) wordsBoard(p engine.Position, names Names) chat.Text {
	return Join("\n",
		v.wordsRow(p, engine.North, names[engine.North]),
		v.wordsRow(p, engine.South, names[engine.South]),
		v.Say("board.words.direction", Word("First", letter(0)), Word("Last", letter(p.Columns()-1)),
			With("South", names[engine.South]), With("North", names[engine.North])))
}

func (v Voice) wordsRow(p engine.Position, side engine.Side, name chat.Text) chat.Text {
	where := func(key Key, test func(engine.Hole) bool) chat.Text {
		columns := columnsWhere(p, side, test)
		if len(columns) == 0 {
			return nil
		}
		return v.Say(key, Count(len(columns)), With("Holes", v.and(v.letters(columns))))
	}
	counts := v.wordsCounts(p, side)
	row := v.Say("board.words.bare", With("Name", name))
	if len(counts) > 0 {
		row = Join(" ", v.Say("board.words.row", With("Name", name), With("Counts", v.and(counts))),
			where("board.words.empty", func(h engine.Hole) bool { return p.Count(h) == 0 && !p.Closed(h) }))
	}
	return Join(" ", row, where("board.words.closed", p.Closed),
		v.Say("board.words.won", With("Name", name), Count(p.Won(side))))
}

// wordsCounts lists the holes that hold something, and says a long run of equal ones once.
func (v Voice) wordsCounts(p engine.Position, side engine.Side) []chat.Text {
	count := func(column int) int { return p.Count(engine.Hole{Side: side, Column: column}) }
	var items []chat.Text
	for column := 0; column < p.Columns(); column++ {
		n, last := count(column), column
		if n == 0 {
			continue
		}
		for last+1 < p.Columns() && count(last+1) == n {
			last++
		}
		if last-column+1 < shortestRange {
			items = append(items, v.Say("board.words.count", Count(n), Word("Hole", letter(column))))
			continue
		}
		items = append(items, v.Say("board.words.count_each", Count(n), With("Holes", v.holeRange(column, last))))
		column = last
	}
	return items
}
