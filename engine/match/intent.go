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
	if err == nil {
		m.Intent, m.Seats[side].Acted = Intent{By: side, Sow: true, Hole: hole}, now
	}
	return m, err
}

// BeginPreview has each hole that who picks described, until they confirm one. It must be their turn.
func (m Match) BeginPreview(who Player, now time.Time) (Match, error) {
	if err := m.CanMove(who); err != nil {
		return m, err
	}
	m.Previewing, m.Seats[m.Awaited()].Acted = true, now
	if m.Intent.Sow {
		m.Intent = Intent{}
	}
	return m, nil
}

// doubleTap is how soon a second press can come without anybody having read the answer to the first.
const doubleTap = time.Second

// Confirms reports whether picking hole confirms the mover's last pick. A double tap confirms no preview.
func (m Match) Confirms(hole engine.Move, now time.Time) bool {
	return m.Intent.Sow && m.Intent.Hole == hole && (!m.Previewing || now.Sub(m.Seats[m.Awaited()].Acted).Abs() >= doubleTap)
}

// IntendResignation records that who has asked to resign and has yet to confirm it.
func (m Match) IntendResignation(who Player, rev int, now time.Time) (Match, error) {
	side, err := m.checkPlayer(who, rev)
	if err == nil {
		m.Intent, m.Seats[side].Acted = Intent{By: side, Resign: true}, now
	}
	return m, err
}

// DropIntent drops who's own intent.
func (m Match) DropIntent(who Player, now time.Time) (Match, error) {
	side, err := m.checkPlayer(who, m.Rev)
	switch {
	case err != nil:
		return m, err
	case !m.Intent.IsZero() && m.Intent.By != side:
		return m, ErrNotYourQuestion
	}
	m.Intent, m.Seats[side].Acted = Intent{}, now
	return m, nil
}
