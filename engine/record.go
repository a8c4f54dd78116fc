package engine

import (
	"errors"
	"fmt"
	"strings"
)

// ErrStart is wrapped by the error for a record's starting position.
var ErrStart = errors.New("starting position")

// MoveError is the error for a word of a record that is no move, or an illegal one.
type MoveError struct {
	Before Game // the record up to that word
	Word   string
	err    error
}

func (e *MoveError) Error() string { return fmt.Sprintf("move %d: %v", e.Before.Len()+1, e.err) }

func (e *MoveError) Unwrap() error { return e.err }

// ParseRecord reads a record and checks every move, in time linear in its length.
// Case, extra spaces, a line ending and a byte order mark do not matter. If the
// rules refuse a move, the error wraps an [*IllegalMove]. It knows only our own
// notation: text that may come from another program is for package notation.
func ParseRecord(text string) (Game, error) {
	name, rest, _ := strings.Cut(normalise(text), " ")
	r, err := ParseRuleset(name)
	if err != nil {
		return Game{}, err
	}
	start := r.Start()
	if word, after, _ := strings.Cut(rest, " "); strings.Contains(word, "/") {
		if start, err = r.parsePosition(word); err != nil {
			return Game{}, fmt.Errorf("%w: %w", ErrStart, err)
		}
		rest = after
	}
	return newReferee(r, start).read(rest)
}

// read checks and plays the moves of a normalised record.
func (ref *referee) read(text string) (Game, error) {
	if text == "" {
		return ref.game(""), nil
	}
	count := strings.Count(text, " ") + 1
	if count > maxMoves {
		return Game{}, fmt.Errorf("%w, and this one has %d", ErrTooLong, count)
	}
	moves := make([]byte, 0, count)
	for word := range strings.SplitSeq(text, " ") {
		m, err := parseMove(word)
		if err == nil {
			err = ref.rules.Check(ref.now, m)
		}
		if err != nil {
			return Game{}, &MoveError{Before: ref.game(string(moves)), Word: word, err: fmt.Errorf("%w; %s", err, ref.advice())}
		}
		ref.play(m, nil)
		moves = append(moves, byte(m))
	}
	return ref.game(string(moves)), nil
}

func parseMove(word string) (Move, error) {
	switch {
	case word == "s":
		return LotSouth, nil
	case word == "n":
		return LotNorth, nil
	case word == "=":
		return Agree, nil
	case len(word) == 1 && 'a' <= word[0] && word[0] <= 'z':
		return Move(word[0] - 'a'), nil
	}
	return 0, fmt.Errorf("%s is not a move (moves are single letters with spaces between)", quote(word))
}

// advice says what the record could have held next.
func (ref *referee) advice() string {
	switch ref.now.Phase() {
	case Over:
		return "the record should end before it"
	case LotDue:
		return "write s or n for the winner of the lot"
	}
	return fmt.Sprintf("%v can play %s", ref.now.Turn(), oneOf(ref.now.moves().Letters()))
}

// String returns the game's record.
func (g Game) String() string {
	var record strings.Builder
	record.WriteString(g.rules.String())
	if g.start != g.rules.Start() {
		record.WriteString(" " + g.start.String())
	}
	record.Grow(2 * g.Len())
	for i := range g.Len() {
		record.WriteByte(' ')
		record.WriteByte(Move(g.moves[i]).symbol())
	}
	return record.String()
}

// MarshalText returns the game's record.
func (g Game) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText is [ParseRecord], except that empty text is the zero Game.
func (g *Game) UnmarshalText(text []byte) error { return unmarshal(g, text, ParseRecord) }
