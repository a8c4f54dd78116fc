package render

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// A story shares its message with a board, so it is bounded.
const (
	maxStoryTurns = 5
	maxStory      = 900
	// minStory is the room that tips leave for it.
	minStory = 280
	// leftOutRoom is kept for the line that says how many moves are left out.
	leftOutRoom = 80
	// maxTraced is more moves than one player can make in a row.
	maxTraced = 2 * engine.QuietLimit
)

// DescribeMoves tells the moves of g from index from on, a line for each turn. If they are
// many or long it tells the latest, and says how many it left out.
func (v Voice) DescribeMoves(g engine.Game, from int, names Names) chat.Text {
	return v.storyOf(g, from, names).within(maxStory)
}

// story is the moves that a message is to tell.
type story struct {
	Voice
	turns []Turn
	// moves counts them, with any that come before the first of the turns.
	moves int
	// keepsFirst is set if the first turn is the reader's own, which is never left out.
	keepsFirst bool
}

func (v Voice) storyOf(g engine.Game, from int, names Names) story {
	from = max(from, 0)
	return story{Voice: v, turns: v.Turns(g, max(from, g.Len()-maxTraced), names), moves: g.Len() - from}
}

// within tells the story in at most room units.
func (s story) within(room int) chat.Text {
	room = max(min(room, maxStory)-leftOutRoom, 1)
	text, told := s.latest(s.turns, room)
	if !s.keepsFirst || told == s.moves || len(s.turns) < 2 {
		return Join("\n", s.leftOut(s.moves-told), text)
	}
	first := s.bullet(s.turns[0].summary())
	text, told = s.latest(s.turns[1:], max(room-Length(first)-len("\n"), 1))
	return Join("\n", first, s.leftOut(s.moves-len(s.turns[0])-told), text)
}

// latest tells as many of the last turns as fit, and returns how many moves those are.
func (s story) latest(turns []Turn, room int) (text chat.Text, moves int) {
	for _, t := range slices.Backward(turns[max(0, len(turns)-maxStoryTurns):]) {
		longer := Join("\n", Clip(s.bullet(t.line()), room), text)
		if Length(longer) > room {
			break
		}
		text, moves = longer, moves+len(t)
	}
	return text, moves
}

// bullet marks a line that is one of several: they wrap on a phone, and would run together.
func (s story) bullet(line chat.Text) chat.Text {
	if len(s.turns) == 1 {
		return line
	}
	return Join(" ", plain("•"), line)
}

// takeHeadline returns how the story's last round ended and how many holes each player
// has in the position now. The story then leaves that out. It is empty if no round ended.
func (s story) takeHeadline(now engine.Position) chat.Text {
	for i, t := range slices.Backward(s.turns) {
		last := t.last()
		totals := last.steps(engine.RoundEnd)
		if len(totals) == 0 {
			continue
		}
		for _, later := range s.turns[i:] {
			later[len(later)-1].headlined = true
		}
		key, winner := Key("round.won"), engine.South
		if totals[engine.North].Count > totals[engine.South].Count {
			winner = engine.North
		} else if totals[engine.North].Count == totals[engine.South].Count {
			key = "round.drawn"
		}
		score := s.Say(key, Number("Round", last.round), last.name(winner),
			Number("High", totals[winner].Count), Number("Low", totals[winner.Other()].Count))
		if now.Phase() == engine.Over {
			return score
		}
		return Join("\n", score, s.Say("round.holes", Number("Round", last.round+1),
			With("First", last.names[winner]), Number("FirstHoles", openHoles(now, winner)),
			With("Second", last.names[winner.Other()]), Number("SecondHoles", openHoles(now, winner.Other()))))
	}
	return nil
}

func (v Voice) leftOut(moves int) chat.Text {
	if moves <= 0 {
		return nil
	}
	return v.Say("story.left_out", Count(moves))
}

// narrators returns a narrator for each move of g from index from on.
func (v Voice) narrators(g engine.Game, from int, names Names) []narrator {
	for side, name := range names {
		names[side] = Clip(name, maxQuoted)
	}
	traces := g.Traces(from)
	all, round := make([]narrator, len(traces)), g.Round()
	for i, trace := range slices.Backward(traces) {
		if trace.After.Phase() == engine.Opening {
			round--
		}
		all[i] = narrator{Voice: v, Trace: trace, rules: g.Ruleset(), names: names, round: round}
	}
	return all
}
