package render

import (
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// Points writes a score that is given in half points: "2½".
func Points(halves int) string {
	switch {
	case halves == 1:
		return "½"
	case halves%2 == 1:
		return strconv.Itoa(halves/2) + "½"
	default:
		return strconv.Itoa(halves / 2)
	}
}

// series names what a game is part of, and says how its match of sets stands.
func (v Voice) series(m match.Match, names Names) chat.Text {
	var partOf chat.Text
	if overview := m.Conditions().Overview; !overview.IsZero() && m.Stage != match.Ended && !m.Held {
		partOf = v.Say("sets.tournament", Number("Number", int(overview.ID)))
	}
	return Join("\n", partOf, v.sets(m, names))
}

// sets gives the score of a match of sets that has begun and, after a set, what comes of it.
func (v Voice) sets(m match.Match, names Names) chat.Text {
	goesOn := m.Next != 0 && (m.HasNextSet() || m.Conditions().ExtraSets)
	if !m.HasSets() && m.Series.Played == 0 && !goesOn {
		return nil
	}
	score := m.SetScore()
	line := v.Say("sets.score", With("South", names[engine.South]), With("North", names[engine.North]),
		Word("SouthScore", Points(score[engine.South])), Word("NorthScore", Points(score[engine.North])))
	winner, _ := m.Result.Winner()
	var then chat.Text
	switch {
	case m.Stage != match.Ended && m.Series.Played >= m.Sets:
		return Join(" · ", v.Say("sets.deciding"), line)
	case m.Stage != match.Ended:
		return Join(" · ", v.Say("sets.set", Number("Set", m.Series.Played+1), Number("Of", m.Sets)), line)
	case m.Result == engine.Unfinished:
	case goesOn:
		then = v.Say("sets.next", Number("ID", int(m.Next)))
	case m.Forfeited():
		then = v.Say("sets.forfeited", With("Winner", names[winner]))
	case score[engine.South] == score[engine.North]:
		then = v.Say("sets.level")
	default:
		if winner = engine.South; score[engine.North] > score[engine.South] {
			winner = engine.North
		}
		then = v.Say("sets.won", With("Winner", names[winner]))
	}
	return Join("\n", v.Say("sets.after", With("Score", line)), then)
}
