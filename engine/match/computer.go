package match

import (
	"time"

	"mancalabot/engine"
)

// PlayComputer starts a game at once, with who on side and the computer opposite.
func PlayComputer(who Player, side engine.Side, level Level, rules engine.Ruleset, now time.Time) (Match, error) {
	computer := Player{Computer: level}
	m, err := challenge(side, who, computer, rules, Terms{}, now)
	if err != nil {
		return m, err
	}
	return m.Accept(computer, now)
}

// IsComputer reports whether the bot itself plays this seat.
func (p Player) IsComputer() bool { return p.Computer != 0 }

// HasComputer reports whether either seat is the computer's.
func (m Match) HasComputer() bool { return m.ComputerLevel() != 0 }

// ComputerLevel returns the level of the computer's seat, or zero if it has none.
func (m Match) ComputerLevel() Level {
	return max(m.Player(engine.South).Computer, m.Player(engine.North).Computer)
}

// AwaitsComputer reports whether the computer is to move.
func (m Match) AwaitsComputer() bool { return m.Stage == Playing && m.Player(m.Awaited()).IsComputer() }

// AllowsHints reports whether a player may ask the coach while the game runs.
func (m Match) AllowsHints() bool { return m.Hints || m.HasComputer() }

// MayAskHint returns why who may not have a hint now, or nil.
func (m Match) MayAskHint(who Player) error {
	if _, err := m.checkPlayer(who, m.Rev); err == nil && !m.AllowsHints() {
		return ErrNoHints
	}
	return m.CanMove(who)
}
