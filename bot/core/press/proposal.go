package press

import (
	"fmt"
	"strings"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/match"
)

// Proposal is what a challenge asks for. Its rules are zero if no game is named.
type Proposal struct {
	Rules engine.Ruleset
	Terms match.Terms
	// PickingTerms has a picker show its page of terms.
	PickingTerms bool
}

// A flag is a letter for something that a proposal has or lacks. Words for them all would not fit in a button.
type flag struct {
	letter string
	set    *bool
}

func (p *Proposal) flags() []flag {
	return []flag{{"h", &p.Terms.Hints}, {"s", &p.Terms.Shuffle}, {"u", &p.Terms.Unrated}, {"t", &p.PickingTerms}}
}

var orderLetters = map[match.Order]string{match.First: "f", match.Second: "n", match.ByLot: "r"}

// String writes a proposal: "lamlameta+round 72h+24h 3x fhu".
func (p Proposal) String() string {
	text := p.Rules.String()
	if p.Terms.Timed() {
		text += " " + WriteClock(p.Terms.Clock)
	}
	text += writeSets(match.Terms{Sets: p.Terms.Sets})
	letters := orderLetters[p.Terms.Order]
	for _, f := range p.flags() {
		if *f.set {
			letters += f.letter
		}
	}
	if letters != "" {
		text += " " + letters
	}
	return text
}

// ParseProposal reads what [Proposal.String] wrote, in any release. Its error is an [UnknownWord].
func ParseProposal(arg string) (p Proposal, err error) {
	for word := range strings.FieldsSeq(arg) {
		if rules, err := engine.ParseRuleset(word); err == nil {
			p.Rules = rules
		} else if clock, ok := ParseClock(word); ok {
			p.Terms.Clock = clock
		} else if word == "hints" {
			p.Terms.Hints = true
		} else if !readSets(&p.Terms, word) && !p.readFlags(word) {
			return Proposal{}, UnknownWord(word)
		}
	}
	return p, nil
}

// readFlags reports whether a word is all known letters, in their order.
func (p *Proposal) readFlags(word string) bool {
	rest := word
	for order, letter := range orderLetters {
		if strings.HasPrefix(word, letter) {
			p.Terms.Order, rest = order, rest[1:]
		}
	}
	for _, f := range p.flags() {
		if after, has := strings.CutPrefix(rest, f.letter); has {
			*f.set, rest = true, after
		}
	}
	return rest == ""
}

// TermChange turns the terms of a proposal on or off, and leaves the others. Presses that come faster than their edits then all count.
type TermChange struct {
	Proposal
	Off bool
}

const offMark = "no"

func (c TermChange) String() string {
	if c.Off {
		return offMark + c.Proposal.String()
	}
	return c.Proposal.String()
}

// ParseTermChange reads what [TermChange.String] wrote.
func ParseTermChange(arg string) (c TermChange, err error) {
	arg, c.Off = strings.CutPrefix(arg, offMark)
	c.Proposal, err = ParseProposal(arg)
	return c, err
}

// WriteClock writes a clock: "12h", "15m+5s".
func WriteClock(c match.Clock) string {
	if c.Bank > 0 {
		return inOneUnit(c.Bank) + "+" + inOneUnit(c.Increment)
	}
	return inOneUnit(c.PerMove)
}

func inOneUnit(d time.Duration) string {
	switch {
	case d%time.Hour == 0:
		return fmt.Sprint(int(d.Hours()), "h")
	case d%time.Minute == 0:
		return fmt.Sprint(int(d.Minutes()), "m")
	}
	return fmt.Sprint(int(d.Seconds()), "s")
}

// ParseClock reads what [WriteClock] wrote, and reports whether a game can have that clock.
func ParseClock(word string) (match.Clock, bool) {
	first, second, isBank := strings.Cut(word, "+")
	start, _ := time.ParseDuration(first)
	c := match.Clock{PerMove: start.Round(time.Minute)}
	if isBank {
		increment, err := time.ParseDuration(second)
		if err != nil {
			return c, false
		}
		c = match.Clock{Bank: c.PerMove, Increment: increment}
	}
	return c, start >= match.MinClock && c.Playable()
}
