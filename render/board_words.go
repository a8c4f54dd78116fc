package render

import (
	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// words tells a board in sentences, the same from either side.
func (b board) words() chat.Text {
	return Join("\n",
		b.wordsRow(engine.North),
		b.wordsRow(engine.South),
		b.Say(b.keyFor("board", b.rules, "direction"), Word("First", letter(0)), Word("Last", letter(b.p.Columns()-1)),
			With("South", b.names[engine.South]), With("North", b.names[engine.North])))
}

func (b board) wordsRow(side engine.Side) chat.Text {
	v, p, name, won := b.Voice, b.p, b.names[side], Key("board.words.won")
	if b.rules.HasStores() {
		won = "board.words.store"
	}
	where := func(key Key, test func(engine.Hole) bool) chat.Text {
		columns := columnsWhere(p, side, test)
		if len(columns) == 0 {
			return nil
		}
		return v.Say(key, Count(len(columns)), v.holeList(columns))
	}
	counts := v.wordsCounts(p, side)
	row := v.Say("board.words.bare", With("Name", name))
	if len(counts) > 0 {
		row = Join(" ", v.Say("board.words.row", With("Name", name), With("Counts", v.and(counts))),
			where("board.words.empty", func(h engine.Hole) bool { return p.Count(h) == 0 && !p.Closed(h) }))
	}
	return Join(" ", row, where("board.words.closed", p.Closed),
		v.Say(won, With("Name", name), Count(p.Won(side))), b.goal(side, "board.words.needs", "board.words.holes_left"))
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
