package match

import (
	"time"

	"mancalabot/engine"
)

// Move plays hole for who, who chose it while looking at revision rev. If that
// leaves a lot to be drawn, lucky wins it. The error is a [Refusal] or an
// [*engine.IllegalMove].
func (m Match) Move(who Player, rev int, hole engine.Move, lucky engine.Side, now time.Time) (Match, error) {
	side, err := m.seated(who, rev)
	if err == nil {
		err = m.CanMove(who)
	}
	if err != nil {
		return m, err
	}
	if _, ok := hole.Column(); !ok {
		return m, &engine.IllegalMove{Move: hole, Reason: engine.NoSuchHole}
	}
	next, err := m.play(hole, lucky)
	if err != nil {
		return m, err
	}
	// Several moves in a row are told together: the opponent saw none of them.
	if side != m.By {
		next.Untold = m.Game.Len()
	}
	return next.changed(side, who, now), nil
}

// CanMove returns why who may not move now, or nil.
func (m Match) CanMove(who Player) error {
	side, err := m.seated(who, m.Rev)
	if err == nil && side != m.Awaited() {
		return ErrNotYourTurn
	}
	return err
}

// Resign gives the game to who's opponent.
func (m Match) Resign(who Player, rev int, now time.Time) (Match, error) {
	side, err := m.seated(who, rev)
	if err != nil {
		return m, err
	}
	return m.changed(side, who, now).ended(Resigned, winFor(side.Other())), nil
}

// play makes a move and whatever follows from it without anyone's say.
func (m Match) play(move engine.Move, lucky engine.Side) (Match, error) {
	game, err := m.Game.Play(move)
	if err == nil && game.Position().Phase() == engine.LotDue {
		game, err = game.Play(engine.Lot(lucky))
	}
	if err != nil {
		return m, err
	}
	m.Game = game
	if p := game.Position(); p.Phase() == engine.Over {
		m = m.ended(PlayedOut, p.Result())
	}
	return m, nil
}

// seated is the guard of every action in a running game: a late button, a
// retry and a stranger all meet it.
func (m Match) seated(who Player, rev int) (engine.Side, error) {
	side, ok := m.SideOf(who)
	switch {
	case m.Stage == Ended:
		return side, ErrEnded
	case m.Stage != Playing:
		return side, ErrNotStarted
	case !ok:
		return side, ErrNotPlayer
	case rev != m.Rev:
		return side, ErrStale
	}
	return side, nil
}

func winFor(side engine.Side) engine.Result {
	if side == engine.South {
		return engine.SouthWins
	}
	return engine.NorthWins
}
