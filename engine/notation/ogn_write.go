package notation

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"mancalabot/engine"
)

// The values of OGN's tags that have a meaning.
const (
	abapa       = "Oware Abapa"
	unknown     = "?"
	unfinished  = "*"
	byAgreement = "agreed" // our own Termination, since OGN has no move for it
)

// lineWidth is the most characters in a line of moves.
const lineWidth = 79

var escaper = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

// Heading is what OGN says of a game besides its moves. Any field may be empty.
type Heading struct {
	Event   string
	Date    time.Time
	Players [2]string // by side
	// Result is for a game that did not end on the board, as by resigning.
	Result engine.Result
}

// OGN writes a game as [Scan] reads it. It reports false for any game but Oware.
func OGN(g engine.Game, h Heading) (string, bool) {
	if g.Ruleset().Base() != oware {
		return "", false
	}
	var out strings.Builder
	writeTag := func(name, value string) {
		fmt.Fprintf(&out, "[%s \"%s\"]\n", name, escaper.Replace(cmp.Or(tidy(value), unknown)))
	}
	date := "????.??.??"
	if !h.Date.IsZero() {
		date = h.Date.Format("2006.01.02")
	}
	writeTag("Variant", abapa)
	writeTag("Event", h.Event)
	writeTag("Site", unknown)
	writeTag("Date", date)
	writeTag("Round", unknown)
	writeTag("South", h.Players[engine.South])
	writeTag("North", h.Players[engine.North])
	writeTag("Result", resultOf(g.Position(), h.Result))
	if start := g.Rewind(0).Position(); start != g.Ruleset().Start() {
		writeTag("FEN", dashed(start))
	}
	if house := g.Ruleset().HouseRules(); len(house) > 0 {
		writeTag("HouseRules", strings.Join(house, " "))
	}
	traces := g.Traces(0)
	if last := len(traces) - 1; last >= 0 && traces[last].Move == engine.Agree {
		writeTag("Termination", byAgreement)
		traces = traces[:last]
	}
	return out.String() + wrap(numbered(traces)), true
}

// resultOf gives the seeds won, or points as in chess where the board shows no result.
func resultOf(p engine.Position, result engine.Result) string {
	switch {
	case p.Phase() == engine.Over:
		return fmt.Sprintf("%d-%d", p.Won(engine.South), p.Won(engine.North))
	case result == engine.SouthWins:
		return "1-0"
	case result == engine.NorthWins:
		return "0-1"
	case result == engine.Draw:
		return "1/2-1/2"
	}
	return unfinished
}

// numbered returns south's and north's moves in numbered pairs, as in "2. B e+2".
func numbered(traces []engine.Trace) []string {
	var pairs []string
	for _, tr := range traces {
		side := tr.Before.Turn()
		if side == engine.South {
			pairs = append(pairs, fmt.Sprintf("%d.", len(pairs)+1))
		} else if pairs == nil {
			pairs = []string{"1..."}
		}
		move := " " + owareLetters.name(side, tr.Move)
		if taken := tr.Captured(); taken > 0 {
			move += fmt.Sprintf("+%d", taken)
		}
		pairs[len(pairs)-1] += move
	}
	return pairs
}

// wrap returns a blank line and then the pairs, or nothing for none.
func wrap(pairs []string) string {
	if len(pairs) == 0 {
		return ""
	}
	lines := []string{pairs[0]}
	for _, pair := range pairs[1:] {
		if last := &lines[len(lines)-1]; len(*last)+1+len(pair) <= lineWidth {
			*last += " " + pair
		} else {
			lines = append(lines, pair)
		}
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}
