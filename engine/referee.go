package engine

// The stalemate limits apply to every game. They are our own rule: no source has one.
const (
	repetitionLimit = 3   // times that a position may stand, unless a house rule says less
	QuietLimit      = 200 // moves in which nobody wins a counter
)

// RepetitionLimit returns how many times a position must stand for a stalemate.
func (r Ruleset) RepetitionLimit() int {
	if r.house.has(r.profile().endsOnRepeat) {
		return 2
	}
	return repetitionLimit
}

// A referee plays legal moves in order and keeps the history that a position
// lacks: the round, and what is needed to call a stalemate.
type referee struct {
	rules      Ruleset
	start, now Position
	round      int
	quiet      []Position // since a counter was won or the round began, now included
}

func newReferee(r Ruleset, start Position) *referee {
	quiet := append(make([]Position, 0, 16), start)
	return &referee{rules: r, start: start, now: start, round: 1, quiet: quiet}
}

func (ref *referee) replay(moves string) {
	for i := range len(moves) {
		ref.play(Move(moves[i]), nil)
	}
}

func (ref *referee) play(m Move, tr *Trace) {
	p := ref.rules.Play(ref.now, m, tr)
	if p.Phase() != Playing || p.Won(South) != ref.now.Won(South) || p.Won(North) != ref.now.Won(North) {
		ref.quiet = ref.quiet[:0]
	} else if cause, ok := ref.stalemate(p); ok {
		tr.note(cause)
		p = ref.rules.takeRows(p, tr)
		if tr != nil {
			tr.After = p
		}
		ref.quiet = ref.quiet[:0]
	}
	if p.Phase() == Opening {
		ref.round++
	}
	ref.now, ref.quiet = p, append(ref.quiet, p)
}

// stalemate reports whether play ends on reaching p by a move that won nothing.
func (ref *referee) stalemate(p Position) (cause StepKind, ok bool) {
	occurrences := 1
	for _, earlier := range ref.quiet {
		if earlier == p {
			occurrences++
		}
	}
	if occurrences > 1 && occurrences >= ref.rules.RepetitionLimit() {
		return Repeated, true
	}
	return Dragged, len(ref.quiet) >= QuietLimit
}

// game returns the state of play as a Game. The moves are all those since start.
func (ref *referee) game(moves string) Game {
	return Game{
		rules:      ref.rules,
		start:      ref.start,
		now:        ref.now,
		moves:      moves,
		round:      ref.round,
		quietFrom:  ref.quiet[0],
		quietMoves: len(ref.quiet) - 1,
	}
}
