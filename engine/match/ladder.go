package match

import (
	"cmp"
	"time"

	"mancalabot/engine"
)

// Ladder is how far a person has come against the computer at one game. The zero value is a newcomer's.
type Ladder struct {
	// Level is the one that they get if they name none. Zero stands for [Easy].
	Level Level `json:"level,omitempty"`
	// Beaten is the highest that they have won against.
	Beaten Level `json:"beaten,omitempty"`
	// LostTo is the level of their last game, if that was a first loss.
	LostTo Level `json:"lost_to,omitempty"`
}

// Present returns the level that suits the person now.
func (l Ladder) Present() Level { return max(l.Level, Easy) }

// After returns the ladder after a game for which [Match.CountsOnLadder], and the level to offer next, if any.
// What is offered becomes the present level.
func (l Ladder) After(m Match) (_ Ladder, offer Level) {
	level, lostBefore := m.ComputerLevel(), l.LostTo
	l.LostTo = 0
	score := m.SetScore()
	switch own, theirs := score[m.Challenger], score[m.Invitee()]; {
	case own > theirs:
		offer, l.Beaten = min(level+1, Master), max(l.Beaten, level)
	case own == theirs:
	case lostBefore == level:
		offer = max(level-1, Easy)
	default:
		l.LostTo = level
	}
	if l.Level = cmp.Or(offer, l.Level); offer == level {
		return l, 0
	}
	return l, offer
}

// CountsOnLadder reports whether an ended game tells how well somebody plays against the computer. It does not
// if they chose its position, or stopped it early: the computer agrees to end a round whoever is ahead.
// A match of sets counts once, when it has been played out.
func (m Match) CountsOnLadder() bool {
	if !m.HasComputer() || m.Result == engine.Unfinished || m.Unplayed || m.SetPosition || m.HasNextSet() || m.Forfeited() {
		return false
	}
	rules := m.Game.Ruleset()
	for t := range m.Game.EachTrace() {
		if t.Move != engine.Agree {
			continue
		}
		if _, decided := rules.OverHalf(t.Before); !decided && t.Before.OnBoard() > rules.Counters()/4 {
			return false
		}
	}
	return true
}

// WithFormat2Strength returns a match of stored format 2 or before with the level that now plays most as its computer did.
func (m Match) WithFormat2Strength() Match {
	computer := &m.Seats[m.Invitee()].Player.Computer
	if game := m.Game.Ruleset().Name(); game == "oware" && *computer == Hard || game == "kalah" && *computer == Medium {
		*computer = 4
	}
	return m
}

// AtOfferedLevel is [Match.Rematch] against [Match.OfferedLevel], with the sides as they were.
func (m Match) AtOfferedLevel(who Player, now time.Time) (Match, error) {
	if side, ok := m.SideOf(who); ok && m.OfferedLevel != 0 {
		m.Seats[side], m.Seats[side.Other()] = Seat{Player: Player{Computer: m.OfferedLevel}}, m.Seats[side]
	}
	return m.Rematch(who, now)
}
