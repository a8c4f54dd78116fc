package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mancalabot/engine"
)

// holes is the length of a row in Oware and Kalah.
const holes = 6

// oware is the game of every record that names none.
var oware, _ = engine.ParseRuleset("oware")

// A spelling names each side's holes, from column A.
type spelling [2][]string

func newSpelling(south, north string) *spelling {
	return &spelling{strings.Fields(south), strings.Fields(north)}
}

var (
	columns      = newSpelling("a b c d e f g h i j k l", "a b c d e f g h i j k l")
	owareLetters = newSpelling("A B C D E F", "f e d c b a")
	// owareSquares is PlayStrategy's: a column and a row.
	owareSquares = newSpelling("a1 b1 c1 d1 e1 f1", "a2 b2 c2 d2 e2 f2")
	kalahNumbers = newSpelling("1 2 3 4 5 6", "6 5 4 3 2 1")
	// kalahCircuit counts on round the board, where 7 is south's store.
	kalahCircuit = newSpelling("1 2 3 4 5 6", "13 12 11 10 9 8")
)

func (s *spelling) name(side engine.Side, m engine.Move) string { return s[side][m] }

// move returns the hole of side that has a name.
func (s *spelling) move(side engine.Side, name string) (engine.Move, bool) {
	column := slices.Index(s[side], name)
	return engine.Move(column), column >= 0
}

func (s *spelling) has(name string) bool {
	return slices.Contains(s[engine.South], name) || slices.Contains(s[engine.North], name)
}

// playable names the moves that can follow g.
func playable(g engine.Game, s *spelling) []string {
	var names []string
	for _, m := range g.LegalMoves() {
		names = append(names, s.name(g.Position().Turn(), m))
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	return names
}

// dashed writes an Oware position as other programs do: the holes in sowing order, the winnings, and the side.
func dashed(p engine.Position) (text string) {
	counts := p.Counts()
	for _, n := range counts[:2*holes] {
		text += fmt.Sprint(n, "-")
	}
	return fmt.Sprintf("%s%d-%d-%c", text, p.Won(engine.South), p.Won(engine.North), "SN"[p.Turn()])
}

// startAt returns a game at a position of either form, or at the usual one for none.
func startAt(rules engine.Ruleset, position string, line int) (engine.Game, *Error) {
	if position != "" && !strings.Contains(position, "/") {
		fields := strings.Split(position, "-")
		if len(fields) != 2*holes+3 || rules.Base() != oware {
			return engine.Game{}, &Error{Problem: BadPosition, Line: line, Text: excerpt(position)}
		}
		south, north, won, side := fields[:holes], fields[holes:2*holes], fields[2*holes:2*holes+2], fields[2*holes+2]
		if !slices.ContainsFunc(fields[:2*holes], func(count string) bool { return count != "0" }) {
			side = "-" // their form has no mark for a finished game
		}
		slices.Reverse(north)
		position = strings.Join([]string{strings.Join(south, ","), strings.Join(north, ","), strings.Join(won, ":"), side}, "/")
	}
	g, err := engine.ParseRecord(rules.String() + " " + position)
	switch {
	case err != nil:
		e := nativeError(err, line)
		e.Problem = BadPosition
		return g, e
	case g.Len() > 0:
		return g, &Error{Problem: BadPosition, Line: line, Text: excerpt(position)}
	}
	return g, nil
}
