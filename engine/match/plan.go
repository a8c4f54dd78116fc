package match

import (
	"slices"
	"strings"
	"time"

	"mancalabot/engine"
)

// The bounds of one player's plans in a game.
const (
	MaxPlans     = 10
	MaxPlanMoves = 20
)

// Plans are lines that a player has prepared, each from the game's present position: if the
// opponent plays along one, its own moves are made for them. They are letters, with a space between lines.
type Plans string

// Lines returns each line's letters.
func (p Plans) Lines() []string { return strings.Fields(string(p)) }

// after keeps the lines that begin with move, without it.
func (p Plans) after(move engine.Move) Plans {
	var kept []string
	for _, line := range p.Lines() {
		if rest, follows := strings.CutPrefix(line, move.String()); follows && rest != "" {
			kept = append(kept, rest)
		}
	}
	return Plans(strings.Join(kept, " "))
}

// Plan adds a line for who, who is waiting for the opponent. It must end with a move of who's own.
// It replaces any line that answers the same moves differently. The error is a [Refusal] or an [*engine.IllegalMove].
func (m Match) Plan(who Player, rev int, line []engine.Move) (Match, error) {
	side, err := m.checkPlayer(who, rev)
	switch {
	case err != nil:
		return m, err
	case side == m.Awaited():
		return m, ErrPlanOwnTurn
	case len(line) > MaxPlanMoves:
		return m, ErrPlanTooLong
	}
	var (
		letters string
		own     []bool
	)
	game := m.Game
	for _, move := range line {
		if _, sown := move.Column(); !sown {
			return m, ErrPlanPastALot
		}
		letters, own = letters+move.String(), append(own, game.Position().Turn() == side)
		if game, err = game.Play(move); err != nil {
			return m, err
		}
	}
	if len(own) == 0 || !own[len(own)-1] {
		return m, ErrPlanNoReply
	}
	lines := m.Seats[side].Plans.Lines()
	if slices.ContainsFunc(lines, func(old string) bool { return strings.HasPrefix(old, letters) }) {
		return m, nil
	}
	lines = slices.DeleteFunc(lines, func(old string) bool {
		shared := 0
		for shared < len(old) && old[shared] == letters[shared] {
			shared++
		}
		return shared == len(old) || own[shared]
	})
	if len(lines) == MaxPlans {
		return m, ErrTooManyPlans
	}
	m.Seats[side].Plans = Plans(strings.Join(append(lines, letters), " "))
	return m, nil
}

// MoveAndPlan is [Match.Plan] for the player to move: it makes the moves with which the line
// begins, extra turns included, and saves the rest. Only so can both players have plans at once.
func (m Match) MoveAndPlan(who Player, rev int, line []engine.Move, lotWinner engine.Side, now time.Time) (Match, error) {
	next, err := m, m.CanMove(who)
	for ; err == nil && len(line) > 0 && next.Awaits(who); line, rev = line[1:], next.Rev {
		next, err = next.Move(who, rev, line[0], lotWinner, now)
	}
	if err == nil {
		next, err = next.Plan(who, rev, line)
	}
	if err != nil {
		return m, err
	}
	return next, nil
}

// DropPlans clears who's plans.
func (m Match) DropPlans(who Player) (Match, error) {
	side, err := m.checkPlayer(who, m.Rev)
	if err == nil {
		m.Seats[side].Plans = ""
	}
	return m, err
}

// PlayPlanned makes the awaited player's planned reply, if they have one. An offer
// that stands is for them to weigh, so it drops their plans instead.
func (m Match) PlayPlanned(lotWinner engine.Side, now time.Time) (Match, bool) {
	side := m.Awaited()
	if m.Stage != Playing || m.Seats[side].Plans == "" {
		return m, false
	}
	next, err := m.play(engine.Move(m.Seats[side].Plans[0]-'a'), lotWinner, m.FirstUnshownMove, now)
	if err != nil || !m.Offer.IsZero() {
		m.Seats[side].Plans = ""
		return m, false
	}
	next.Note = Planned
	return next, true
}

func (m Match) withoutPlans() Match {
	m.Seats[engine.South].Plans, m.Seats[engine.North].Plans = "", ""
	return m
}

// From returns a match that is yet to be played with another starting position. That makes it unrated.
func (m Match) From(start engine.Game) Match {
	m.Game, m.SetPosition, m.Shuffle = start, true, false
	return m.notifying(m.Awaited())
}
