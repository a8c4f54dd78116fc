package study

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/notation"
	"mancalabot/render"
)

// recordChoice is a number alone on the first line, which picks one of the records below it.
var recordChoice = regexp.MustCompile(`^#?(\d{1,9}) *\r?\n`)

// reading is what a text turned out to hold.
type reading struct {
	// choice is the record that was asked for, from 1, among count.
	choice, count int
	// literal is set if # and @ in the text name no game and no person.
	literal bool
	record  notation.Record
	bad     *notation.Error
	// The rest is set only with bad. rules is the game that the text's words name, rest its other
	// words, and fits the text read as a position of each game that it suits.
	rules engine.Ruleset
	rest  []string
	fits  []notation.Record
}

// readRecord reads a record in any spelling, one of several, a game's name, or a position that fits only one game.
func readRecord(whole string) reading {
	text, read := whole, reading{choice: 1}
	if found := recordChoice.FindStringSubmatch(text); found != nil {
		read.choice, _ = strconv.Atoi(found[1])
		text = text[len(found[0]):]
	}
	// The record's number is no game's, and tags and comments may hold anything.
	read.literal = len(text) < len(whole) || strings.ContainsAny(text, "[{")
	text = strings.Trim(text, "` ")

	var chosen notation.Entry
	for entry := range notation.Scan(strings.NewReader(text)) { // a string cannot fail to be read
		if read.count++; read.count == read.choice {
			chosen = entry
		}
	}
	if read.choice < 1 || read.choice > read.count {
		return read
	}
	if read.count > 1 && read.count <= maxWrapped {
		if record, ok := wrappedRecord(text); ok {
			return reading{choice: 1, count: 1, literal: read.literal, record: record}
		}
	}
	var err error
	read.record, err = chosen.Read()
	if read.bad, _ = errors.AsType[*notation.Error](err); read.bad != nil {
		read.guess(text)
	}
	return read
}

// guess tries a text that is no record as a game's name, and as a position.
func (read *reading) guess(text string) {
	if len(text) > maxGuessed {
		return
	}
	words := typed.FromWords([]string{text}).Words
	read.rules, read.rest = typed.NamedRuleset(words[:min(len(words), action.MaxWords)])
	// Beside a game's name "a" is passed over, so it must not be a move.
	noMoves := read.bad.Problem == notation.UnknownGame || read.bad.Problem == notation.NotAMove && (read.bad.Move == 1 || !slices.Contains(words, "a"))
	if !read.rules.IsZero() && len(read.rest) == 0 && len(words) <= action.MaxWords && noMoves && !strings.Contains(text, "/") {
		read.record, read.bad = notation.Record{Game: engine.NewGame(read.rules)}, nil
		return
	}
	read.fits = gamesOfPosition(text)
}

// Each guess at what a text is reads all of it again.
const (
	// maxGuessed is the longest text, in bytes, whose game is guessed.
	maxGuessed = 4000
	// maxWrapped is the most lines that are tried as one record.
	maxWrapped = 5000
)

// open shows what was read on a study board, after so many moves, with postscript as its last line, or refuses.
func (read reading) open(r *action.Request, ply int, postscript chat.Text) error {
	if read.literal {
		r.ReadAsText()
	}
	var which chat.Text
	number, of := render.Number("Number", read.choice), render.Number("Of", read.count)
	switch {
	case read.count == 0:
		return r.Refuse("record.empty")
	case read.choice < 1 || read.choice > read.count:
		return r.Refuse("record.no_such", number, of)
	case read.count > 1:
		which = r.Voice.Say("record.which", number, of, render.Number("Next", read.choice%read.count+1))
	}
	open := func(record notation.Record, note chat.Text) error {
		return openRecord(r, record.Game, ply, render.Join("\n", r.Voice.RecordNotes(record), note, postscript))
	}
	if read.bad == nil {
		if err := askSeedsOrMove(r, read.record); err != nil {
			return err
		}
		return open(read.record, which)
	}
	if len(read.rest) > 0 && read.bad.Problem == notation.UnknownGame {
		if err := r.CheckSize(read.rules, read.rest[0]); err != nil {
			return err
		}
	}
	switch len(read.fits) {
	case 0:
		return action.Refusal(render.Join("\n", r.Voice.Unreadable(read.bad), which))
	case 1:
		return open(read.fits[0], nil)
	default:
		var names []string
		for _, fit := range read.fits {
			names = append(names, fit.Game.Ruleset().String())
		}
		return r.Refuse("study.which_game", render.Word("Games", strings.Join(names, ", ")))
	}
}

// askSeedsOrMove asks about "kalah 6", which is a move in a record and a number of seeds everywhere else.
func askSeedsOrMove(r *action.Request, record notation.Record) error {
	i := slices.IndexFunc(record.Warnings, func(w notation.Warning) bool { return w.Doubt == notation.SeedsOrMove })
	if i < 0 {
		return nil
	}
	n, rules := record.Warnings[i].Count, record.Game.Ruleset().String()
	number, hole := render.Number("Number", n), engine.Move(n-1)
	button := func(label string, words ...string) chat.Button {
		return press.Call{Command: command.Study, Words: words}.Button(label)
	}
	return action.Question(r.Voice.Say("record.seeds_or_move", number), []chat.Button{
		button(r.Voice.Label("record.as_seeds", number), rules, strconv.Itoa(n), "seeds"),
		button(r.Voice.Label("record.as_move", number, render.Hole("Hole", hole)), rules, hole.String()),
	})
}

// wrappedRecord reads text as one record that runs over several lines. It must start with
// its game, since bare lists of moves, one a line, could chance to follow on from each other.
func wrappedRecord(text string) (notation.Record, bool) {
	start := spelling.Fold(fmt.Sprintf("%.30s", strings.TrimSpace(text)))
	if !slices.ContainsFunc(engine.Games(), func(game engine.Ruleset) bool { return strings.HasPrefix(start, game.Name()) }) {
		return notation.Record{}, false
	}
	record, err := notation.Parse(text)
	return record, err == nil
}

// gamesOfPosition reads a position, and any moves after it, as each game that it fits.
func gamesOfPosition(text string) (fits []notation.Record) {
	if !strings.Contains(text, "/") {
		return nil
	}
	for _, rules := range engine.Rulesets() {
		// A position shows only those house rules that change the number of counters.
		if slices.ContainsFunc(rules.HouseRules(), func(rule string) bool {
			alone, _ := rules.Base().With(rule)
			return alone.Counters() == rules.Base().Counters()
		}) {
			continue
		}
		if record, err := notation.Parse(rules.String() + " " + text); err == nil {
			fits = append(fits, record)
		}
	}
	return fits
}
