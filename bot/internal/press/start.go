package press

import (
	"slices"
	"strings"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
)

const (
	hintsWord  = "hints"
	secondWord = "second"
)

// UnknownWord is a word of an argument that no release has written.
type UnknownWord string

func (w UnknownWord) Error() string { return "unknown word " + string(w) }

// Proposal is what a challenge asks for. Its rules are zero if no game is named.
type Proposal struct {
	Rules engine.Ruleset
	Terms match.Terms
}

// String writes a proposal: "lamlameta+round 12h0m0s hints".
func (p Proposal) String() string {
	text := p.Rules.String()
	if p.Terms.PerMove > 0 {
		text += " " + p.Terms.PerMove.String()
	}
	if p.Terms.Hints {
		text += " " + hintsWord
	}
	return text
}

// ParseProposal reads what [Proposal.String] wrote. Its error is an [UnknownWord].
func ParseProposal(arg string) (p Proposal, err error) {
	for word := range strings.FieldsSeq(arg) {
		if rules, err := engine.ParseRuleset(word); err == nil {
			p.Rules = rules
		} else if d, _ := time.ParseDuration(word); FitsClock(d) {
			p.Terms.PerMove = d.Round(time.Minute)
		} else if word == hintsWord {
			p.Terms.Hints = true
		} else {
			return Proposal{}, UnknownWord(word)
		}
	}
	return p, nil
}

// FitsClock reports whether a game can have so long for each move.
func FitsClock(perMove time.Duration) bool {
	return perMove >= match.MinPerMove && perMove <= match.MaxPerMove
}

// ComputerGame is a game to start against the computer. A zero field is the default.
type ComputerGame struct {
	Rules engine.Ruleset
	Level search.Level
	// Side is the person's.
	Side engine.Side
}

// String writes the game: "kalah hard second".
func (g ComputerGame) String() string {
	text := strings.TrimSpace(g.Rules.String() + " " + string(g.Level))
	if g.Side == engine.North {
		text += " " + secondWord
	}
	return text
}

// ParseComputerGame reads what [ComputerGame.String] wrote. Its error is an [UnknownWord].
func ParseComputerGame(arg string) (g ComputerGame, err error) {
	for word := range strings.FieldsSeq(arg) {
		switch rules, err := engine.ParseRuleset(word); {
		case err == nil:
			g.Rules = rules
		case slices.Contains(search.Levels(), search.Level(word)):
			g.Level = search.Level(word)
		case word == secondWord:
			g.Side = engine.North
		default:
			return ComputerGame{}, UnknownWord(word)
		}
	}
	return g, nil
}
