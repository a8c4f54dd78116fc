// Package contest holds the rules of a tournament: who meets whom, what each result
// is worth, and who comes first. It is pure: a method returns the next state, and
// knows people only by number.
package contest

import (
	"errors"
	"math/bits"
	"slices"

	"mancalabot/engine"
	"mancalabot/engine/match"
)

// Format is how a tournament pairs its players.
type Format string

// The formats.
const (
	Swiss      Format = "swiss"
	RoundRobin Format = "roundrobin"
	Knockout   Format = "knockout"
)

// Formats lists the formats, the default first.
var Formats = []Format{Swiss, RoundRobin, Knockout}

// MaxRounds bounds a Swiss.
const MaxRounds = 20

// maxMissed is how many pairings a player may forfeit before they are withdrawn.
const maxMissed = 2

// MaxPlayers returns how many players a format takes.
func (f Format) MaxPlayers() int {
	if f == RoundRobin {
		return 16
	}
	return 256
}

// Number identifies a player: it is their place in the order of joining.
type Number int

// Nobody is the opponent in a bye, and the winner where there is none.
const Nobody Number = -1

// Player is what the rules know of one entrant.
type Player struct {
	// Rating seeds them.
	Rating    int  `json:"rating"`
	Withdrawn bool `json:"withdrawn,omitempty"`
	// Removed means that the withdrawal was not their own wish.
	Removed bool `json:"removed,omitempty"`
	// Missed counts the pairings that they have forfeited on time.
	Missed int `json:"missed,omitempty"`
}

// TimedOut reports whether they have missed too many deadlines to play on.
func (p Player) TimedOut() bool { return p.Missed >= maxMissed }

// Pairing is two players' meeting in a round, or one player's bye.
type Pairing struct {
	// The first of Players moves first in the first game.
	Players [2]Number `json:"players"`
	Games   []Game    `json:"games,omitempty"`
	Done    bool      `json:"done,omitempty"`
	// Halves is what each got for the pairing, in half points.
	Halves [2]int `json:"halves,omitzero"`
	// Missed means that its loser missed a deadline, and that this counts against them.
	Missed bool `json:"missed,omitempty"`
	// Corrected means that Halves come from [Tournament.Correct], and not from the games.
	Corrected bool `json:"corrected,omitempty"`
}

// IsBye reports whether the pairing lacks a player.
func (p Pairing) IsBye() bool { return slices.Contains(p.Players[:], Nobody) }

// Game is one finished game of a pairing.
type Game struct {
	ID     match.ID      `json:"id"`
	South  Number        `json:"south"`
	Result engine.Result `json:"result"`
	// Counters are those won, by side.
	Counters [2]int `json:"counters"`
	// Unplayed means that it ended before both had moved.
	Unplayed bool `json:"unplayed,omitempty"`
}

// Tournament is the state of one. Its JSON is the stored format.
type Tournament struct {
	Format Format `json:"format"`
	// Planned is the number of rounds. Before the start, zero lets the number of players decide.
	Planned int         `json:"planned,omitempty"`
	Players []Player    `json:"players,omitempty"`
	Started bool        `json:"started,omitempty"`
	Rounds  [][]Pairing `json:"rounds,omitempty"`
	// FIDE has the tie-breaks allow for unplayed rounds. One that ended in format 2 lacks it, and so keeps its places.
	FIDE bool `json:"fide,omitempty"`
}

// The ways in which a step is refused.
var (
	ErrFull          = errors.New("the tournament is full")
	ErrClosed        = errors.New("the tournament takes no more players")
	ErrTooFewPlayers = errors.New("a tournament takes two players")
	ErrTooManyRounds = errors.New("there are more rounds than opponents")
	ErrWinnerIsOut   = errors.New("a player who has withdrawn cannot go through")
	ErrNoSuchResult  = errors.New("the pairing cannot have that result")
)

// Join adds a player, whose number is the last. Only a Swiss takes one after its start.
func (t Tournament) Join(rating int) (Tournament, error) {
	switch {
	case !t.TakesPlayers():
		return t, ErrClosed
	case len(t.Players) >= t.Format.MaxPlayers():
		return t, ErrFull
	}
	t.Players = append(slices.Clip(t.Players), Player{Rating: rating})
	return t, nil
}

// TakesPlayers reports whether somebody who joined now would still be paired.
func (t Tournament) TakesPlayers() bool {
	return !t.Started || t.Format == Swiss && len(t.Rounds) < t.Planned
}

// Withdraw keeps a player out of later rounds. Before the start it removes them, and those after them move up.
func (t Tournament) Withdraw(who Number) Tournament {
	t.Players = slices.Clone(t.Players)
	if t.Players[who].Withdrawn = true; !t.Started {
		t.Players = slices.Delete(t.Players, int(who), int(who)+1)
	}
	return t
}

// Start closes the list of a round robin or a knockout, and fixes the number of rounds.
func (t Tournament) Start() (Tournament, error) {
	n := len(t.Players)
	halvings := bits.Len(uint(max(n-1, 0)))
	switch {
	case n < 2:
		return t, ErrTooFewPlayers
	case t.Format == RoundRobin:
		t.Planned = n - 1 + n%2
	case t.Format == Knockout:
		t.Planned = halvings
	case t.Planned == 0:
		t.Planned = min(halvings+1, n-1)
	case t.Planned >= n:
		return t, ErrTooManyRounds
	}
	t.Started = true
	return t, nil
}

// GamesPlayed counts the finished games.
func (t Tournament) GamesPlayed() (n int) {
	for _, p := range slices.Concat(t.Rounds...) {
		n += len(p.Games)
	}
	return n
}

// Valid reports whether a stored state names only players and a format that exist.
func (t Tournament) Valid() bool {
	known := func(who Number) bool { return who >= 0 && int(who) < len(t.Players) }
	for _, p := range slices.Concat(t.Rounds...) {
		for _, who := range p.Players {
			if !known(who) && (who != Nobody || !p.Done || len(p.Games) > 0) {
				return false
			}
		}
		if slices.ContainsFunc(p.Games, func(g Game) bool { return !known(g.South) }) || p.Missed && p.loser() == Nobody {
			return false
		}
	}
	return slices.Contains(Formats, t.Format) && t.Planned <= MaxRounds
}

// Current returns the pairings of the latest round.
func (t Tournament) Current() []Pairing {
	if len(t.Rounds) == 0 {
		return nil
	}
	return t.Rounds[len(t.Rounds)-1]
}

// RoundOver reports whether no pairing is being played.
func (t Tournament) RoundOver() bool {
	return !slices.ContainsFunc(t.Current(), func(p Pairing) bool { return !p.Done })
}

// NextRound pairs a round, once the last is over. It reports false if the tournament is
// over: its rounds are played, or its remaining players cannot be paired. Sides matter
// where a pairing has an odd number of sets, so that one of its players begins more of them.
func (t Tournament) NextRound(sidesMatter bool) (Tournament, bool) {
	t.FIDE = true
	if len(t.Rounds) >= t.Planned {
		return t, false
	}
	var round []Pairing
	switch t.Format {
	case RoundRobin:
		round = t.pairRoundRobin()
	case Knockout:
		round = t.pairKnockout()
	default:
		round = t.pairSwiss(sidesMatter)
	}
	if round == nil {
		return t, false
	}
	for i := range round {
		t.decideUnplayed(&round[i])
	}
	t.Rounds = append(slices.Clip(t.Rounds), round)
	return t, true
}

// Remaining counts the players who have not withdrawn.
func (t Tournament) Remaining() int {
	return len(slices.DeleteFunc(slices.Clone(t.Players), func(p Player) bool { return p.Withdrawn }))
}

func (t Tournament) present(who Number) bool { return who != Nobody && !t.Players[who].Withdrawn }

// decideUnplayed settles a bye, or a pairing with somebody who has withdrawn.
func (t Tournament) decideUnplayed(p *Pairing) {
	if t.present(p.Players[0]) && t.present(p.Players[1]) {
		return
	}
	p.Done = true
	for i, who := range p.Players {
		// In a round robin everybody sits out once, so that is worth nothing.
		if t.present(who) && (t.Format != RoundRobin || p.Players[1-i] != Nobody) {
			p.Halves[i] = 2
		}
	}
}

// seeds returns the players by rating, highest first, and then by number.
func (t Tournament) seeds() []Number {
	all := make([]Number, len(t.Players))
	for i := range all {
		all[i] = Number(i)
	}
	slices.SortStableFunc(all, func(a, b Number) int { return t.Players[b].Rating - t.Players[a].Rating })
	return all
}
