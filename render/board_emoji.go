package render

import (
	"cmp"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

const (
	emojiTaken    = "💥"
	emojiOverflow = "➕"
	// emojiBlank is as wide as any other emoji, which no space is.
	emojiBlank = "▫️"
	// maxKeycap is the largest count that has an emoji.
	maxKeycap = 10
)

var (
	emojiSigns = signs{from: "✋", end: "🏁", both: "🔄"}
	emojiCells = cells{empty: "⚪", closed: "❌", pair: "🍒", count: keycap}
)

func keycap(n int) string {
	switch {
	case n > maxKeycap:
		return emojiOverflow
	case n == maxKeycap:
		return "🔟"
	}
	return strconv.Itoa(n) + "\uFE0F\u20E3"
}

// emoji puts the arrows on the players' lines: twelve holes fill a phone's width.
func (b board) emoji() chat.Text {
	near, far := b.near, b.near.Other()
	holes := func(side engine.Side) string { return strings.Join(b.row(side, b.emojiCell), "") }
	// Two letter emoji side by side would fuse into a flag.
	heads := strings.Join(b.row(near, func(h engine.Hole) string { return string('🇦' + rune(h.Column)) }), "\u200B")
	rows := []string{holes(far), heads, holes(near)}
	if b.rules.HasStores() {
		const wood = "🟫🟫"
		store := func(side engine.Side) string { return keycap(b.p.Won(side)/10) + keycap(b.p.Won(side)%10) }
		rows = []string{wood + rows[0] + wood, store(far) + rows[1] + store(near), wood + rows[2] + wood}
	}
	return Join("\n", Join(" ", plain("⬅️"), b.player(far)),
		b.emojiMarks(far), plain(strings.Join(rows, "\n")), b.emojiMarks(near),
		Join(" ", plain("➡️"), b.player(near)), b.emojiKey(), b.notes(emojiCells), b.overflows())
}

func (b board) emojiCell(h engine.Hole) string {
	if b.last.taken(h) > 0 {
		return emojiTaken
	}
	return b.cell(emojiCells, h)
}

// emojiMarks returns the line outside a row, if the last move began or ended there.
func (b board) emojiMarks(side engine.Side) chat.Text {
	first := 0
	if b.rules.HasStores() {
		first = -2
	}
	var line, pending string
	for place := first; place <= b.p.Columns(); place++ {
		sign := b.last.sign(emojiSigns, engine.Hole{Side: side, Column: b.place(place)})
		if pending += cmp.Or(sign, emojiBlank); sign != "" {
			line, pending = line+pending, ""
		}
	}
	if line == "" {
		return nil
	}
	return plain(line)
}

// emojiKey names the marks of the last move.
func (b board) emojiKey() chat.Text {
	if !b.last.shown {
		return nil
	}
	words := b.textSigns()
	parts := []chat.Text{plain(emojiSigns.from + " " + words.from), plain(emojiSigns.end + " " + words.end)}
	if b.last.from == b.last.end {
		parts = []chat.Text{plain(emojiSigns.both + " " + words.both)}
	}
	if n := total(b.last.captures); n > 0 {
		parts = append(parts, b.Say("board.taken", Word("Mark", emojiTaken), Count(n)))
	}
	return Join(" · ", parts...)
}

// overflows gives a line to each count that has no emoji.
func (b board) overflows() chat.Text {
	var lines []chat.Text
	for _, side := range topDown {
		for _, column := range columnsWhere(b.p, side, func(h engine.Hole) bool { return b.p.Count(h) > maxKeycap }) {
			lines = append(lines, b.Say("board.overflow", Word("Mark", emojiOverflow), With("Name", b.names[side]),
				Word("Hole", letter(column)), Count(b.p.Count(engine.Hole{Side: side, Column: column}))))
		}
	}
	return Join("\n", lines...)
}
