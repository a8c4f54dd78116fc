package render

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// A story shares its message with a board, so it is bounded.
const (
	maxStoryMoves = 5
	maxStory      = 900
	// leftOutRoom is kept for the line that says how many moves are left out.
	leftOutRoom = 80
)

// Story tells the moves of g from index from on, a line for each. If they are
// many or long it tells the latest, and says how many it left out.
func (v Voice) Story(g engine.Game, from int, names Names) chat.Text {
	return v.storyWithin(maxStory, g, from, names)
}

func (v Voice) storyWithin(room int, g engine.Game, from int, names Names) chat.Text {
	room = max(min(room, maxStory)-leftOutRoom, 1)
	from = max(from, 0)
	if from >= g.Len() {
		return nil
	}
	var text chat.Text
	untold := g.Len() - from
	for _, t := range slices.Backward(v.narrators(g, from, names)) {
		line := t.line()
		if g.Len()-from > 1 {
			// Lines wrap on a phone, and would run together.
			line = Join(" ", plain("•"), line)
		}
		longer := Join("\n", clip(line, room), text)
		if length(longer) > room {
			break
		}
		text = longer
		untold--
	}
	return Join("\n", v.leftOut(untold), text)
}

func (v Voice) leftOut(moves int) chat.Text {
	if moves <= 0 {
		return nil
	}
	return v.Say("story.left_out", Count(moves))
}

// narrators returns a narrator for each of the last maxStoryMoves moves of g, from index from on.
func (v Voice) narrators(g engine.Game, from int, names Names) []narrator {
	for side, name := range names {
		names[side] = clip(name, maxQuoted)
	}
	traces := g.Traces(max(from, g.Len()-maxStoryMoves))
	all, round := make([]narrator, len(traces)), g.Round()
	for i, trace := range slices.Backward(traces) {
		if trace.After.Phase() == engine.Opening {
			round--
		}
		all[i] = narrator{Voice: v, Trace: trace, rules: g.Ruleset(), names: names, round: round}
	}
	return all
}
