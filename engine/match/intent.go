package match

import (
	"time"

	"mancalabot/engine"
)

// Intent is something that a player has begun, and must confirm by doing it again.
type Intent struct {
	By engine.Side `json:"by"`
	// Resign is set if they mean to resign, and Sow if they mean to sow Hole.
	Resign bool        `json:"resign,omitempty"`
	Sow    bool        `json:"sow,omitempty"`
	Hole   engine.Move `json:"hole,omitempty"`
}

// IsZero reports whether nothing awaits confirmation.
func (i Intent) IsZero() bool { return !i.Resign && !i.Sow }

// IntendMove records that who has picked hole and has yet to confirm it. The move must be legal.
func (m Match) IntendMove(who Player, rev int, hole engine.Move, now time.Time) (Match, error) {
	side, err := m.checkMove(who, rev, hole)
	return m.intend(Intent{By: side, Sow: true, Hole: hole}, now, err)
}

// IntendResignation records that who has asked to resign and has yet to confirm it.
func (m Match) IntendResignation(who Player, rev int, now time.Time) (Match, error) {
	side, err := m.checkPlayer(who, rev)
	return m.intend(Intent{By: side, Resign: true}, now, err)
}

// DropIntent drops who's own intent.
func (m Match) DropIntent(who Player, now time.Time) (Match, error) {
	side, err := m.checkPlayer(who, m.Rev)
	if err == nil && !m.Intent.IsZero() && m.Intent.By != side {
		err = ErrNotYourQuestion
	}
	if err != nil {
		return m, err
	}
	m.Intent, m.Seats[side].Acted = Intent{}, now
	return m, nil
}

func (m Match) intend(intent Intent, now time.Time, err error) (Match, error) {
	if err == nil {
		m.Intent, m.Seats[intent.By].Acted = intent, now
	}
	return m, err
}
