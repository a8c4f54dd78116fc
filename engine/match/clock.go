package match

import (
	"time"

	"mancalabot/engine"
)

// The bounds of the time for a move, and of a bank. No bank grows past the
// second, so that its deadline comes before an idle game is closed.
const (
	MinClock = time.Minute
	MaxClock = 30 * day
)

// A bank must allow MinPace for each of PaceMoves moves. A chat may take only
// one board in three seconds, and the player has then to read it and press.
const (
	MinPace   = 5 * time.Second
	PaceMoves = 40
)

// Clock is a time for each move, or else a bank. The zero value is no clock.
type Clock struct {
	PerMove time.Duration `json:"per_move,omitempty"`
	// Bank is each player's time for the whole game. Each of their moves adds Increment to it.
	Bank      time.Duration `json:"bank,omitempty"`
	Increment time.Duration `json:"increment,omitempty"`
}

// Timed reports whether there is a clock.
func (c Clock) Timed() bool { return c != Clock{} }

// InBounds reports whether no part of a clock is too short or too long.
func (c Clock) InBounds() bool {
	start := max(c.PerMove, c.Bank)
	return start >= MinClock && start <= MaxClock && c.Increment >= 0 && c.Increment <= MaxClock
}

// Pace returns about how long the clock allows for a move.
func (c Clock) Pace() time.Duration { return c.PerMove + c.Bank/PaceMoves + c.Increment }

// IsRound reports whether every part of a clock is in whole minutes, or is an increment of whole seconds under an hour.
func (c Clock) IsRound() bool {
	return (c.PerMove+c.Bank)%time.Minute == 0 && c.Increment%time.Second == 0 && (c.Increment < time.Hour || c.Increment%time.Minute == 0)
}

// Playable reports whether a game can have the clock.
func (c Clock) Playable() bool { return c.InBounds() && c.IsRound() && c.Pace() >= MinPace }

// isSlow reports whether a game is too long to be played at one sitting.
func (c Clock) isSlow() bool {
	return max(c.PerMove, c.Increment) >= time.Hour || c.Bank >= timeToAnswer
}

// TimeLeft returns the time that a side has for its next move or, if it is to move, had when its turn began.
func (m Match) TimeLeft(side engine.Side) time.Duration {
	return m.PerMove + m.Bank - m.Seats[side].Spent
}

// allowance returns the time that this turn began with.
func (m Match) allowance() time.Duration { return m.TimeLeft(m.Awaited()) }

// TimeLeftAt is [Match.TimeLeft] less what the side's bank has lost in this turn so far.
func (m Match) TimeLeftAt(side engine.Side, now time.Time) time.Duration {
	if side != m.Awaited() {
		return m.TimeLeft(side)
	}
	if m.Held {
		now = m.Stopped
	}
	// The start allows for the whole of an absence, and so may be yet to come.
	taken := max(0, now.Add(m.timeAway(side, now)).Sub(m.ResumeClock(now).clockStart()))
	quiet := min(max(0, taken-m.GraceFrom), m.Grace)
	return max(0, m.allowance()-taken+quiet)
}

// charged takes this turn's time out of the awaited player's bank, and adds what they have earned.
// They keep at least a second, so that no turn begins overdue.
func (m Match) charged(earned time.Duration, now time.Time) Match {
	if side := m.Awaited(); m.Bank > 0 {
		m.Seats[side].Spent = m.Bank - min(max(m.TimeLeftAt(side, now)+earned, time.Second), MaxClock)
	}
	return m
}
