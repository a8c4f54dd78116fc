package press

import (
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/puzzle"
)

// Slip sets or answers a [SlipPuzzle].
const Slip Verb = "slip"

// SlipPuzzle is a puzzle from a finished game. Buttons carry its answers, which are no secret, since nothing is scored.
type SlipPuzzle struct {
	Game match.ID
	// Ply is how many moves came before the slip.
	Ply     int
	Goal    puzzle.Goal
	Answers engine.MoveSet
}

// The actions on a [SlipPuzzle], besides the letter of a hole.
const (
	// OpenSlip sets it in a new message, and RetrySlip in the pressed one. RevealSlip shows an answer.
	OpenSlip   = "+"
	RetrySlip  = "-"
	RevealSlip = "?"
)

// Button returns a button that takes an action on the puzzle: "14:6/2:4:c".
func (p SlipPuzzle) Button(label, action string) chat.Button {
	return chat.Button{Label: label, Data: Data{Verb: Slip, Game: p.Game, Arg: fmt.Sprintf("%d:%v:%d:%s", p.Ply, p.Goal, p.Answers, action)}.String()}
}

// ParseSlipPuzzle reads what [SlipPuzzle.Button] wrote.
func ParseSlipPuzzle(d Data) (p SlipPuzzle, action string, ok bool) {
	var lead int8 // no game has more counters
	_, err := fmt.Sscanf(d.Arg, "%d:%d/%d:%d:%s", &p.Ply, &lead, &p.Goal.Turns, &p.Answers, &action)
	p.Game, p.Goal.Lead = d.Game, int(lead)
	return p, action, err == nil && p.Ply >= 0 && p.Goal.Turns >= 0 && p.Goal.Turns <= puzzle.MostTurns
}
