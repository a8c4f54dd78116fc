package render

import (
	"fmt"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

func (v Voice) result(m match.Match, names Names) chat.Text {
	winner, decided := m.Result.Winner()
	p := m.Game.Position()
	args := []Arg{
		With("Winner", names[winner]), With("Loser", names[winner.Other()]),
		With("Remover", v.Name(m.Remover)), Number("High", p.Won(winner)), Number("Low", p.Won(winner.Other())),
	}
	switch {
	case m.Ending != match.PlayedOut:
		return v.Say(Key("result."+m.Ending), args...)
	case !decided:
		return v.Say("result.drawn", args...)
	case m.Game.Ruleset().HasRounds():
		return v.Say("result.won_match", args...)
	default:
		return v.Say("result.won", args...)
	}
}

// ratings tells what the result did to each rating that m has kept, the winner's first,
// or why a game that was to be rated is not.
func (v Voice) ratings(m match.Match, names Names) chat.Text {
	switch {
	case m.Ending == match.Removed:
		return v.Say("rated.removed")
	case m.Unplayed && m.Rateable():
		return v.Say("rated.unplayed")
	case m.Hints && !m.HasComputer() && m.Result != engine.Unfinished:
		return v.Say("rated.hints")
	case m.Unrated && m.Result != engine.Unfinished:
		return v.Say("rated.agreed")
	}
	winner, _ := m.Result.Winner()
	var changes []chat.Text
	for _, side := range [...]engine.Side{winner, winner.Other()} {
		if r := m.Seats[side].Rating; r != (match.RatingChange{}) {
			change := strings.Replace(fmt.Sprintf("%+d", r.After-r.Before), "-", "−", 1)
			changes = append(changes, v.Say("rated.change", With("Name", names[side]), Number("Rating", r.After), Word("Change", change)))
		}
	}
	if len(changes) == 0 {
		return nil
	}
	return v.Say("rated.line", With("Changes", Join(", ", changes...)))
}
