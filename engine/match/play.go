package match

import (
	"time"

	"mancalabot/engine"
)

// Move plays hole for who, who chose it while looking at revision rev. If that leaves
// a lot to be drawn, lotWinner wins it. A move past the deadline counts. The error is
// a [Refusal] or an [*engine.IllegalMove].
func (m Match) Move(who Player, rev int, hole engine.Move, lotWinner engine.Side, now time.Time) (Match, error) {
	side, err := m.checkMove(who, rev, hole)
	if err != nil {
		return m, err
	}
	firstUnshown := m.Game.Len()
	if who.IsComputer() {
		// The person's move and its answer go out on one board.
		firstUnshown = max(0, m.Seats[side.Other()].Seen-1)
	}
	next, err := m.withActionBy(side, who, now).play(hole, lotWinner, firstUnshown, now)
	if err != nil {
		return m, err
	}
	next.Seats[side].Seen = m.Game.Len() + 1
	if m.Seats[side.Other()].Said.Rev < m.Rev {
		next.Seats[side.Other()].Said = Said{}
	}
	// It is usual to offer a draw and then move.
	if m.Offer == (Offer{Draw, side}) && next.Stage == Playing {
		next.Offer = m.Offer
	}
	return next, nil
}

// PlayForced plays the awaited player's move for them, if they have only one.
func (m Match) PlayForced(lotWinner engine.Side, now time.Time) (Match, bool) {
	if m.Stage != Playing || m.Note == TakenBack || !m.Offer.IsZero() {
		return m, false
	}
	moves := m.Game.LegalMoves()
	if len(moves) != 1 {
		return m, false
	}
	next, err := m.play(moves[0], lotWinner, m.FirstUnshownMove, now)
	if err != nil {
		return m, false
	}
	next.Note = Forced
	return next, true
}

// CanMove returns why who may not move now, or nil.
func (m Match) CanMove(who Player) error {
	side, err := m.checkPlayer(who, m.Rev)
	if err == nil && side != m.Awaited() {
		return ErrNotYourTurn
	}
	return err
}

func (m Match) checkMove(who Player, rev int, hole engine.Move) (engine.Side, error) {
	side, err := m.checkPlayer(who, rev)
	switch _, isHole := hole.Column(); {
	case err != nil:
		return side, err
	case side != m.Awaited():
		return side, ErrNotYourTurn
	case !isHole:
		return side, &engine.IllegalMove{Move: hole, Reason: engine.NoSuchHole}
	}
	return side, m.Game.Ruleset().Check(m.Game.Position(), hole)
}

// play makes a move, and draws any lot that follows. The next board describes the moves
// from index firstUnshown on, and any earlier ones that its reader has not seen.
func (m Match) play(move engine.Move, lotWinner engine.Side, firstUnshown int, now time.Time) (Match, error) {
	game, err := m.Game.Play(move)
	if err == nil && game.Position().Phase() == engine.LotDue {
		game, err = game.Play(engine.Lot(lotWinner))
	}
	if err != nil {
		return m, err
	}
	mover, earned := m.Awaited(), m.Increment
	if move == engine.Agree {
		earned = 0
	}
	m = m.charged(earned, now)
	for side := range m.Seats {
		m.Seats[side].Plans = m.Seats[side].Plans.after(move)
	}
	m.Game = game
	if p := game.Position(); p.Phase() == engine.Over {
		m = m.ended(PlayedOut, p.Result(), now)
	} else {
		m = m.nextRevision(now)
	}
	m.FirstUnshownMove = firstUnshown
	if m.Notify != mover {
		m.FirstUnshownMove = min(firstUnshown, m.Seats[m.Notify].Seen)
	}
	return m, nil
}

// Decided returns the side that can no longer be caught, while play goes on.
func (m Match) Decided() (engine.Side, bool) {
	rules := m.Game.Ruleset()
	// Over several rounds, anything won can be lost again.
	if m.Stage != Playing || rules.HasRounds() {
		return 0, false
	}
	return rules.OverHalf(m.Game.Position())
}

// checkPlayer returns who's side if the game is running, who plays in it, and rev is
// current. It is what refuses stale buttons, retries and onlookers.
func (m Match) checkPlayer(who Player, rev int) (engine.Side, error) {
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
