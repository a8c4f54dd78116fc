package contest

import (
	"cmp"
	"slices"

	"mancalabot/engine"
)

// Ending is what a game's end means for its pairing.
type Ending int

// The endings.
const (
	// MoreToPlay means that the pairing has another game.
	MoreToPlay Ending = iota
	PlayedOut
	// Conceded and Missed give the pairing to the game's winner. Missed is on time, and counts against the loser.
	Conceded
	Missed
	// Decider is the end of a knockout's deciding set.
	Decider
)

// Record adds a game to a pairing of the current round. It reports whether the pairing now
// needs a deciding set. A game that is already there, or a pairing that is done, changes nothing.
func (t Tournament) Record(pairing int, g Game, ending Ending) (next Tournament, tied bool) {
	if old := t.Current()[pairing]; old.Done || slices.ContainsFunc(old.Games, func(had Game) bool { return had.ID == g.ID }) {
		return t, false
	}
	t, p := t.editing(pairing)
	p.Games = append(slices.Clip(p.Games), g)
	lead, counters := p.lead()
	switch {
	case ending == MoreToPlay:
		return t, false
	case ending == Conceded || ending == Missed:
		lead = p.leadIn(g)
	case t.Format != Knockout || lead != 0:
	case ending == Decider:
		// Even that was drawn, and the higher seed goes on.
		lead = t.seedLead(*p)
	case counters == 0:
		return t, true
	default:
		lead = counters
	}
	p.decide(lead)
	if p.Missed = ending == Missed; p.Missed {
		t.Players = slices.Clone(t.Players)
		loser := &t.Players[p.loser()]
		loser.Missed++
		loser.Withdrawn = loser.Withdrawn || loser.TimedOut()
	}
	return t, false
}

// Void ends a pairing whose game has been lost to damage, as a draw. In a knockout the higher seed goes on.
func (t Tournament) Void(pairing int) Tournament {
	t, p := t.editing(pairing)
	lead := 0
	if t.Format == Knockout {
		lead = t.seedLead(*p)
	}
	p.decide(lead)
	return t
}

// Results lists what a pairing's first player can get for it, in half points.
func (f Format) Results() []int {
	if f == Knockout {
		return []int{2, 0}
	}
	return []int{2, 1, 0}
}

// Correct changes the result of a finished pairing of the current round, by giving its first player so
// many half points. A player who lost it on time is forgiven that deadline.
func (t Tournament) Correct(pairing, halves int) (Tournament, error) {
	if p := t.Current()[pairing]; !p.Done || p.IsBye() || p.Halves == [2]int{halves, 2 - halves} || !slices.Contains(t.Format.Results(), halves) {
		return t, ErrNoSuchResult
	}
	before := t
	t, p := t.editing(pairing)
	if p.Missed {
		t.Players = slices.Clone(t.Players)
		loser := &t.Players[p.loser()]
		loser.Withdrawn = loser.Withdrawn && !loser.TimedOut()
		loser.Missed--
	}
	if p.decide(halves - 1); t.Format == Knockout && !t.present(p.winner()) {
		return before, ErrWinnerIsOut
	}
	p.Missed, p.Corrected = false, true
	return t, nil
}

// seedLead returns by how many places the first player is seeded above the second.
func (t Tournament) seedLead(p Pairing) int {
	seeds := t.seeds()
	return slices.Index(seeds, p.Players[1]) - slices.Index(seeds, p.Players[0])
}

// decide gives the pairing to its first player if lead is above zero, and to the second if it is below.
func (p *Pairing) decide(lead int) {
	sign := cmp.Compare(lead, 0)
	p.Done, p.Halves = true, [2]int{1 + sign, 1 - sign}
}

// editing returns a copy of t, and one of its current pairings to change.
func (t Tournament) editing(pairing int) (Tournament, *Pairing) {
	t.Rounds = slices.Clone(t.Rounds)
	t.Rounds[len(t.Rounds)-1] = slices.Clone(t.Current())
	return t, &t.Current()[pairing]
}

// lead returns by how many games, and how many counters, the first player is ahead.
func (p Pairing) lead() (games, counters int) {
	for _, g := range p.Games {
		side := p.firstSide(g)
		games, counters = games+p.leadIn(g), counters+g.Counters[side]-g.Counters[side.Other()]
	}
	return games, counters
}

func (p Pairing) leadIn(g Game) int {
	switch winner, decided := g.Result.Winner(); {
	case !decided:
		return 0
	case winner == p.firstSide(g):
		return 1
	default:
		return -1
	}
}

// firstSide returns where the pairing's first player sat in a game.
func (p Pairing) firstSide(g Game) engine.Side {
	if g.South == p.Players[0] {
		return engine.South
	}
	return engine.North
}

// North returns who played a game against its South.
func (p Pairing) North(g Game) Number { return p.Players[p.firstSide(g).Other()] }

func (p Pairing) winner() Number {
	if i := slices.Index(p.Halves[:], 2); i >= 0 {
		return p.Players[i]
	}
	return Nobody
}

func (p Pairing) loser() Number {
	if i := slices.Index(p.Halves[:], 2); i >= 0 {
		return p.Players[1-i]
	}
	return Nobody
}
