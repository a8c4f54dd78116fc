package notation

import (
	"cmp"
	"regexp"
	"strings"

	"mancalabot/engine"
)

var (
	// ognStart is a tag, a comment or a move's number.
	ognStart  = regexp.MustCompile(`^([\[{]|\d+ ?[.…])`)
	firstMove = regexp.MustCompile(`^1 ?\. ?([A-F]|[a-f]1)`)
	// ognTag allows the curly quotes that a phone puts in.
	ognTag    = regexp.MustCompile(`^\[ ?(\w+) ?(?:"((?:[^"\\]|\\.)*)"|“([^”]*)”) ?\] ?`)
	unescaper = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
)

// located is a tag's value, or a line of moves.
type located struct {
	value string
	line  int
}

// An ognGame collects the lines of one game.
type ognGame struct {
	line, size int
	garbledAt  int
	tags       map[string]located // by name in lower case
	// moveText is read in full only if the game is wanted. Until then, skimmed tells where it ends.
	moveText []located
	skimmed  moveList
	bad      *Error
	// hasMoves is set once the tags are over, even if what follows them is unreadable.
	hasMoves bool
}

func newOGNGame(line int) *ognGame {
	return &ognGame{line: line, tags: map[string]located{}, skimmed: moveList{spelling: owareLetters, skim: true}}
}

// endsBefore reports whether a line belongs to the next record.
func (g *ognGame) endsBefore(text string) bool {
	if g.skimmed.comment > 0 {
		return false
	}
	if text[0] != '[' {
		return len(g.skimmed.open) == 0 && (startsRecord(text) || g.hasMoves && find(firstMove, "1", head(text)) != nil)
	}
	if g.hasMoves {
		return len(g.skimmed.open) == 0 || ognTag.MatchString(text)
	}
	name := strings.TrimLeft(head(text), "[ ")
	if end := strings.IndexAny(name, ` "“`); end >= 0 {
		name = name[:end]
	}
	_, repeated := g.tags[strings.ToLower(name)]
	return repeated
}

func (g *ognGame) add(text string, line int) {
	if g.size += len(text); g.size >= MaxBytes {
		g.bad = &Error{Problem: TooLong, Line: line}
		g.skimmed, g.moveText, g.hasMoves = moveList{err: g.bad}, nil, true
		return
	}
	if g.garbledAt == 0 && garbled(text) {
		g.garbledAt = line
	}
	for !g.hasMoves && g.skimmed.comment == 0 && strings.HasPrefix(text, "[") {
		found := ognTag.FindStringSubmatch(text)
		if found == nil {
			g.bad = cmp.Or(g.bad, &Error{Problem: BadTag, Line: line, Text: excerpt(text)})
			g.skimmed.fail(g.bad)
			return
		}
		g.tags[strings.ToLower(found[1])] = located{strings.TrimSpace(unescaper.Replace(found[2] + found[3])), line}
		text = text[len(found[0]):]
	}
	failed := g.skimmed.err != nil
	g.skimmed.add(text, line)
	if !failed {
		g.moveText = append(g.moveText, located{text, line})
	}
	g.hasMoves = g.hasMoves || len(g.skimmed.moves) > 0 || g.skimmed.result != "" || text != "" && (failed || g.skimmed.err != nil)
}

func (g *ognGame) read() (Record, *Error) {
	rules, bad := g.rules()
	if bad != nil {
		return Record{}, bad
	}
	start, bad := startAt(rules, g.tags["fen"].value, g.tags["fen"].line)
	if bad != nil {
		return Record{}, bad
	}
	list := moveList{spelling: owareLetters, err: g.bad}
	for _, part := range g.moveText {
		list.add(part.value, part.line)
	}
	if g.tags["result"].value == unfinished {
		list.result = unfinished
	}
	if end := g.tags["termination"]; end.value == byAgreement {
		list.moves = append(list.moves, written{name: agreed, line: end.line})
	}
	record, bad := list.play(start)
	for side, names := range [][2]string{{"south", "p1"}, {"north", "p2"}} {
		if player := cmp.Or(g.tags[names[0]].value, g.tags[names[1]].value); player != unknown && !garbled(player) {
			record.Players[side] = player
		}
	}
	return record, bad
}

func (g *ognGame) rules() (engine.Ruleset, *Error) {
	switch variant := g.tags["variant"]; strings.ToLower(variant.value) {
	case "", unknown, "oware abapa", "oware", "abapa":
	default:
		return oware, &Error{Problem: OtherVariant, Line: variant.line, Text: excerpt(variant.value)}
	}
	house := g.tags["houserules"]
	rules := oware
	for rule := range strings.FieldsSeq(house.value) {
		var err error
		if rules, err = rules.With(rule); err != nil {
			return oware, nativeError(err, house.line)
		}
	}
	return rules, nil
}
