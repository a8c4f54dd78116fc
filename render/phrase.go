package render

import (
	"slices"
	"strings"
	"unicode/utf16"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// keyFor returns the key of a ruleset's wording for a topic: that of a house rule
// which is on (section.game.rule.topic), of the game (section.game.topic), or of
// all games (section.topic).
func (v Voice) keyFor(section string, rs engine.Ruleset, topic string) Key {
	var keys []Key
	for _, rule := range rs.HouseRules() {
		keys = append(keys, keyOf(section, rs.Name(), rule, topic))
	}
	return v.firstKnown(append(keys, keyOf(section, rs.Name(), topic), keyOf(section, topic))...)
}

func keyOf(parts ...string) Key { return Key(strings.Join(parts, ".")) }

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

// length counts UTF-16 units, as the platforms do.
func length(text chat.Text) (n int) {
	for _, span := range text {
		if span.Kind == chat.Mention {
			n++ // its @
		}
		n += chat.Units(span.Text)
	}
	return n
}

// clip cuts text that is longer than limit, and ends it with an ellipsis.
func clip(text chat.Text, limit int) chat.Text {
	if length(text) <= limit {
		return text
	}
	room := limit - 1
	for i, span := range text {
		room -= length(chat.Text{{Kind: span.Kind}}) // a mention's @
		for at, r := range span.Text {
			if room -= utf16.RuneLen(r); room < 0 {
				span.Text = span.Text[:at] + "…"
				return append(slices.Clone(text[:i]), span)
			}
		}
	}
	return text
}
