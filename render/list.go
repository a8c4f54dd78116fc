package render

import (
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// list joins items with commas, and the last two with the message last, such as "and".
func (v Voice) list(last Key, items []chat.Text) chat.Text {
	if len(items) == 0 {
		return nil
	}
	text := items[0]
	for i, item := range items[1:] {
		key := Key("board.list.comma")
		if i == len(items)-2 {
			key = last
		}
		text = v.Say(key, With("Head", text), With("Item", item))
	}
	return text
}

func (v Voice) and(items []chat.Text) chat.Text { return v.list("board.list.and", items) }
func (v Voice) or(items []chat.Text) chat.Text  { return v.list("board.list.or", items) }

func letter(column int) string { return string(rune('A' + column)) }

// Hole fills a placeholder with the letter of a move that sows.
func Hole(name string, move engine.Move) Arg { return Word(name, letter(int(move))) }

// shortestRange is the fewest neighbouring holes that are named by their ends: "C to F".
const shortestRange = 4

// letters names columns as the items of a list.
func (v Voice) letters(columns []int) []chat.Text {
	var items []chat.Text
	for len(columns) > 0 {
		n := 1
		for n < len(columns) && (columns[n] == columns[0]+n || columns[n] == columns[0]-n) {
			n++
		}
		item := v.holeRange(columns[0], columns[n-1])
		if n < shortestRange {
			n, item = 1, plain(letter(columns[0]))
		}
		items, columns = append(items, item), columns[n:]
	}
	return items
}

// holeList fills the placeholder Holes with all of columns.
func (v Voice) holeList(columns []int) Arg { return With("Holes", v.and(v.letters(columns))) }

func (v Voice) holeRange(first, last int) chat.Text {
	return v.Say("board.list.range", Word("First", letter(first)), Word("Last", letter(last)))
}

// columnsWhere returns the columns of side's row whose holes pass the test.
func columnsWhere(p engine.Position, side engine.Side, test func(engine.Hole) bool) []int {
	var columns []int
	for column := range p.Columns() {
		if test(engine.Hole{Side: side, Column: column}) {
			columns = append(columns, column)
		}
	}
	return columns
}

// EitherOf lists numbers to choose from: "3, 4 or 5".
func (v Voice) EitherOf(numbers []int) chat.Text {
	items := make([]chat.Text, len(numbers))
	for i, n := range numbers {
		items[i] = plain(strconv.Itoa(n))
	}
	return v.or(items)
}
