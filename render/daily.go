package render

import (
	"mancalabot/bot/chat"
	"mancalabot/engine/search"
)

// DailyPuzzle is [Voice.Puzzle] for a post that outlasts the day, and so asks for a press:
// a typed answer is taken for that of the newest puzzle.
func (v Voice) DailyPuzzle(p search.Puzzle, style Style) chat.Text {
	rules := p.Game.Ruleset()
	return Join("\n",
		v.Say("daily.heading", Word("Game", v.Title(rules)), Number("Number", p.Number)),
		v.Board(style, rules, p.Game.Position(), v.puzzleNames()),
		blankLine, v.Say("daily.task"))
}
