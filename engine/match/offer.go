package match

import (
	"slices"
	"time"

	"mancalabot/engine"
)

// OfferKind is something that takes both players' consent.
type OfferKind string

// The kinds of offer.
const (
	Draw OfferKind = "draw"
	// Undo takes back the asker's last move, and any reply to it.
	Undo OfferKind = "undo"
	// EndRound is the agreed stalemate: each takes what is in their own row.
	EndRound OfferKind = "endround"
)

// Offer is a deal that one side has proposed.
type Offer struct {
	Kind OfferKind   `json:"deal"`
	By   engine.Side `json:"by"`
}

// IsZero reports whether nothing is on offer.
func (o Offer) IsZero() bool { return o.Kind == "" }

// dragMoves is how many moves without a capture make it worth suggesting [EndRound].
const dragMoves = 20

// Stalled returns how many moves have won nothing, and whether to suggest [EndRound] now.
func (m Match) Stalled() (moves int, suggest bool) {
	if m.Stage != Playing {
		return 0, false
	}
	moves = m.Game.QuietMoves()
	return moves, moves >= dragMoves && m.Offer.IsZero() && m.Note != OfferDeclined
}

// Propose offers a deal, or agrees to it if the opponent has offered the same. A
// player can offer each deal once a move, so that offers cannot be used to pester.
func (m Match) Propose(who Player, rev int, deal OfferKind, lotWinner engine.Side, now time.Time) (Match, error) {
	side, err := m.checkPlayer(who, rev)
	if err != nil {
		return m, err
	}
	offer := Offer{deal, side}
	switch {
	case m.Offer == Offer{deal, side.Other()}:
		return m.Agree(who, rev, deal, lotWinner, now)
	case m.Offer == offer || slices.Contains(m.Offered, offer):
		return m, ErrOfferedAlready
	case deal == Undo && m.Conditions().NoUndo:
		return m, ErrInTournament
	case !m.Offer.IsZero() && m.Offer.By != side:
		return m, ErrOfferPending
	case deal == Draw && m.HasComputer():
		return m, ErrComputerPlaysOn
	case deal == Undo:
		if _, err := m.undoPoint(side); err != nil {
			return m, err
		}
	}
	next := m.withActionBy(side, who, now)
	next.Offer, next.Offered, next.Note = offer, append(slices.Clip(m.Offered), offer), ""
	if m.HasComputer() {
		// It agrees at once, since nothing is at stake.
		return next.Agree(m.Player(side.Other()), rev, deal, lotWinner, now)
	}
	return next, nil
}

// Agree accepts and carries out the deal that who's opponent has offered.
func (m Match) Agree(who Player, rev int, deal OfferKind, lotWinner engine.Side, now time.Time) (Match, error) {
	side, err := m.checkOffer(who, rev, deal)
	if err != nil {
		return m, err
	}
	next := m.withActionBy(side, who, now)
	switch deal {
	case Draw:
		return next.ended(DrawAgreed, engine.Draw, now), nil
	case Undo:
		return next.takeBack(side.Other(), now)
	default:
		return next.play(engine.Agree, lotWinner, m.Game.Len(), now)
	}
}

// Refuse turns down the deal that who's opponent has offered.
func (m Match) Refuse(who Player, rev int, deal OfferKind, now time.Time) (Match, error) {
	side, err := m.checkOffer(who, rev, deal)
	if err != nil {
		return m, err
	}
	m.Offer, m.Note = Offer{}, OfferDeclined
	return m.withActionBy(side, who, now), nil
}

func (m Match) checkOffer(who Player, rev int, deal OfferKind) (engine.Side, error) {
	side, err := m.checkPlayer(who, rev)
	switch {
	case err != nil:
		return side, err
	case m.Offer.IsZero() || m.Offer.Kind != deal:
		return side, ErrNoOffer
	case m.Offer.By == side:
		return side, ErrOwnOffer
	}
	return side, nil
}

func (m Match) takeBack(side engine.Side, now time.Time) (Match, error) {
	n, err := m.undoPoint(side)
	if err != nil {
		return m, err
	}
	m = m.charged(0, now).withoutPlans()
	m.Game = m.Game.Rewind(n)
	for i := range m.Seats {
		m.Seats[i].Seen = min(m.Seats[i].Seen, n)
	}
	m = m.nextRevision(now)
	m.FirstUnshownMove, m.Note = max(0, n-1), TakenBack
	return m, nil
}

// undoPoint returns how many moves there were before side's last. It will not
// look back past a lot, which would then be drawn again, or an agreed ending.
func (m Match) undoPoint(side engine.Side) (int, error) {
	point, err := 0, error(ErrNothingToUndo)
	n, mover := 0, m.Game.Rewind(0).Position().Turn()
	for move, after := range m.Game.All() {
		if _, sown := move.Column(); !sown {
			err = ErrPastALot
		} else if mover == side {
			point, err = n, nil
		}
		n, mover = n+1, after.Turn()
	}
	return point, err
}
