package notation

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"mancalabot/engine"
)

// maxHead is more than the bytes that can come before a line's moves. Patterns are not run on the rest, which may be long.
const maxHead = 300

func head(text string) string { return text[:min(len(text), maxHead)] }

// lineParts finds the ruleset, the position and the word "moves". Any may be missing.
var lineParts = regexp.MustCompile(`(?i)^((?:oware|kalah)\b(?: ?\+ ?\w+)*)? ?` +
	`(\d[\d, ]*/[^/]*/[^/]*/ ?[^ ]+|\d+-\d+-\d+-[^ ]*)? ?(moves\b)? ?`)

// seedsOrMove is Kalah with one number, which beside a game's name elsewhere counts the seeds.
var seedsOrMove = regexp.MustCompile(`(?i)^kalah(?:[ +]+empty(?: capture)?)? ([3-6])[.,!?]*$`)

func lineEntry(text string, line int) Entry {
	entry := Entry{Line: line, read: func() (Record, *Error) { return readLine(text, line) }}
	if garbled(text) {
		entry.garbledAt = line
	}
	return entry
}

// readLine tells the spelling of a tidy one-line record, and reads it.
func readLine(written string, line int) (Record, *Error) {
	text := joinHouseRules(written)
	parts := lineParts.FindStringSubmatch(head(text))
	name, position, fromEngine, moves := parts[1], parts[2], parts[3] != "", text[len(parts[0]):]
	rules, err := engine.ParseRuleset(cmp.Or(name, oware.Name()))
	if err != nil || name == "" && strings.Contains(position, "/") {
		return readNative(text, line)
	}
	if rules.Base() != oware && position != "" && strings.Trim(position, "0123456789-,") == "" {
		// In Kalah, 3-6-1-2 is a run of extra turns.
		position, moves = "", strings.TrimSpace(text[len(name):])
	}
	start, bad := startAt(rules, position, line)
	if bad != nil {
		return Record{}, bad
	}
	if rules.Base() != oware {
		if strings.IndexAny(moves, "0123456789") != 0 || strings.Contains(moves, "/") {
			return readNative(text, line)
		}
		if strings.Count(moves, ".") == 1 {
			moves = strings.TrimSuffix(moves, ".") // it ends a sentence, and numbers no move
		}
		list := moveList{spelling: kalahNumbers}
		list.add(moves, line)
		record, bad := list.play(start)
		if found := seedsOrMove.FindStringSubmatch(written); found != nil && bad == nil {
			record.Warnings = []Warning{{Doubt: SeedsOrMove, Line: line, Move: 1, Count: int(found[1][0] - '0')}}
		}
		return record, bad
	}

	list := moveList{spelling: owareLetters}
	list.add(moves, line)
	switch single := len(list.moves) == 1 || len(list.moves) == 2 && list.moves[1].name == agreed; {
	// One letter cannot show its spelling, so it has that of the position.
	case fromEngine, single && dashedStart.MatchString(position), list.spelling == owareSquares, list.bySide(start.Position().Turn()):
		return list.play(start)
	case name == "" && position == "", strings.Contains(moves, "/"):
		return readNative(text, line)
	}
	record, bad := readNative(start.String()+" "+moves, line)
	if bad != nil && bad.Problem == NotAMove && mixedCase(moves) && len(list.moves) > 0 {
		// Numbers or run-together letters are never ours, so the fault is in the other spelling.
		return list.play(start)
	}
	if bad == nil && mixedCase(moves) {
		record.Warnings = []Warning{{Doubt: MixedCase, Line: line}}
	}
	return record, bad
}

func mixedCase(text string) bool {
	return text != strings.ToLower(text) && text != strings.ToUpper(text)
}

func readNative(text string, line int) (Record, *Error) {
	g, err := engine.ParseRecord(text)
	if err != nil {
		return Record{}, nativeError(err, line)
	}
	return Record{Game: g}, nil
}

var dashedStart = regexp.MustCompile(`^\d+-\d+-\d+-`)

// startsRecord reports whether a line starts with a game's name or an engine's position.
func startsRecord(text string) bool {
	name := firstWord(head(text))
	return find(dashedStart, digits, head(text)) != nil || slices.ContainsFunc(gameNames, func(game string) bool { return strings.EqualFold(game, name) })
}

var gameNames = func() (names []string) {
	for _, game := range engine.Games() {
		names = append(names, game.Name())
	}
	return names
}()
