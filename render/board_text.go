package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

const (
	// maxColumns is the widest monospace line that a phone shows without wrapping.
	maxColumns = 26
	cellWidth  = 3
)

var textCells = cells{empty: ".", closed: "x", pair: "(2)", count: strconv.Itoa}

// text draws the rows across the screen or, if they are too long for that, down it.
func (b board) text() chat.Text {
	block := func(lines []string) chat.Text { return chat.Text{{Kind: chat.Block, Text: strings.Join(lines, "\n")}} }
	near, far := b.near, b.near.Other()
	if b.p.Columns()*cellWidth > maxColumns {
		sides := b.Say("board.upright", Word("Left", disc(near)), Word("Right", disc(far)))
		return Join("\n", b.player(near), b.player(far), sides, block(b.upright()), b.notes(textCells))
	}
	return Join("\n", b.player(far), block(b.across()), b.player(near))
}

func (b board) textSigns() signs {
	from, end := b.Label("board.from"), b.Label("board.end")
	return signs{from, end, from + "/" + end}
}

func (b board) textCell(h engine.Hole) string { return b.cell(textCells, h) }

// takenSign returns "-3" for a hole from which the last move took three, or "".
func (b board) takenSign(h engine.Hole) string {
	if n := b.last.taken(h); n > 0 {
		return strconv.Itoa(-n)
	}
	return ""
}

// across draws the far row over the near one, with the letters and stores between them and the marks outside.
func (b board) across() []string {
	near, far := b.near, b.near.Other()
	indent, heads := " ", " "+spaced(b.row(near, holeLetter))
	if b.rules.HasStores() {
		indent, heads = "   ", fmt.Sprintf("[%2d]%s [%2d]", b.p.Won(far), heads[2:], b.p.Won(near))
	}
	above := b.markLines(far, indent, "v")
	slices.Reverse(above)
	return slices.Concat(above,
		[]string{indent[1:] + "<" + spaced(b.row(far, b.textCell)), heads, indent + spaced(b.row(near, b.textCell)) + " >"},
		b.markLines(near, indent, "^"))
}

// spaced puts each cell at the right of its own columns.
func spaced(row []string) string {
	var line strings.Builder
	for _, cell := range row {
		line.WriteString(strings.Repeat(" ", cellWidth-len(cell)))
		line.WriteString(cell)
	}
	return line.String()
}

// markLines returns the lines outside a row, nearest first: what was taken, and a line for each pointer.
func (b board) markLines(side engine.Side, indent, pointer string) (lines []string) {
	if taken := strings.TrimRight(spaced(b.row(side, b.takenSign)), " "); taken != "" {
		lines = append(lines, indent+taken)
	}
	s := b.textSigns()
	for place := b.p.Columns(); place >= -1; place-- {
		word := b.last.sign(s, engine.Hole{Side: side, Column: b.place(place)})
		at := len(indent) + (place+1)*cellWidth - 1
		switch {
		case word == "":
		case at+len("^ ")+len(word) <= maxColumns:
			lines = append(lines, strings.Repeat(" ", at)+pointer+" "+word)
		default:
			lines = append(lines, fmt.Sprintf("%*s %s", at-1, word, pointer))
		}
	}
	return lines
}

// upright draws the near row down the left and the far row up the right, with the marks outside.
// Twelve holes across a phone would leave no room to mark a pair, or to show which hole a word points at.
func (b board) upright() []string {
	s := b.textSigns()
	margin := 0
	if b.last.shown {
		margin = len(s.both)
	}
	line := func(leftMark, left, middle, right, rightMark string) string {
		return strings.TrimRight(fmt.Sprintf("%*s%s %s %s%s", margin, leftMark, centred(left), middle, centred(right), rightMark), " ")
	}
	// The longest sign leaves no room for a space beside it.
	mark := func(h engine.Hole, format string) string {
		sign := cmp.Or(b.last.sign(s, h), b.takenSign(h))
		if sign == "" || sign == s.both {
			return sign
		}
		return fmt.Sprintf(format, sign)
	}
	lines := []string{line("", "v", " ", "^", "")}
	for place := range b.p.Columns() {
		left := engine.Hole{Side: b.near, Column: b.place(place)}
		right := engine.Hole{Side: b.near.Other(), Column: left.Column}
		lines = append(lines, line(mark(left, "%s "), b.textCell(left), holeLetter(left), b.textCell(right), mark(right, " %s")))
	}
	return lines
}

func centred(cell string) string {
	if len(cell) == 1 {
		return " " + cell + " "
	}
	return cell + strings.Repeat(" ", cellWidth-len(cell))
}

func holeLetter(h engine.Hole) string { return letter(h.Column) }
