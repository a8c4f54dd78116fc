package engine

// Trace records everything that one move did. The mover is Before.Turn().
type Trace struct {
	Move          Move
	Before, After Position
	Steps         []Step // in the order that they happened
}

// Captured returns how many counters the move captured. Those sown into a store or gathered at an ending do not count.
func (t *Trace) Captured() (n int) {
	for _, step := range t.Steps {
		if step.Kind == Capture {
			n += step.Count
		}
	}
	return n
}

// Count returns how many of the move's steps are of a kind.
func (t *Trace) Count(kind StepKind) (n int) {
	for _, step := range t.Steps {
		if step.Kind == kind {
			n++
		}
	}
	return n
}

// Step is one event of a move. Its Kind says which other fields it uses.
type Step struct {
	Kind  StepKind
	Hole  Hole
	Side  Side
	Count int
}

// StepKind says what happened in a Step.
type StepKind uint8

// The kinds of step.
const (
	Lift     StepKind = iota // Count counters leave Hole; each lap of a relay has one
	Drop                     // a counter falls into Hole, which then holds Count
	Skip                     // Hole is passed over, as a pair or as the one sown from; a closed hole gives no step
	Facing                   // the turn ends in Hole, facing counters; the captures follow
	Capture                  // Side takes Count counters from Hole
	LapLimit                 // an endless relay is stopped
	Pass                     // Side has no move

	RowEmpty // play ends because Side has no counters
	Repeated // play ends because a position has stood as often as [Ruleset.RepetitionLimit]
	Dragged  // play ends because nobody has won a counter for 200 moves
	Blocked  // play ends because neither player can move
	Agreed   // play ends because the players agree
	Gather   // at such an ending, Side takes Count counters from Hole

	RoundEnd // Side ends a round of a match with Count; one for each side, south first
	LotWon   // Side wins the lot
	Refill   // Side has Count open holes in the new round; one for each side, south first

	Store    // a counter falls into Side's store, which then holds Count
	Again    // Side has earned another move
	Fed      // the sowing reached Side's row, which was empty
	Void     // Side's capture, from Hole back, would empty a row, and takes nothing
	Unfed    // play ends because Side cannot reach the opponent's empty row
	OverHalf // play ends because Side has won more than half
)

// The methods below do nothing on a nil trace, so the rules call them freely.

// noteHole records a step that concerns a hole.
func (t *Trace) noteHole(kind StepKind, s spot, count int) { t.noteTake(kind, s, South, count) }

// noteTake records a step that concerns a hole and a player.
func (t *Trace) noteTake(kind StepKind, s spot, side Side, count int) {
	if t != nil {
		t.addAt(kind, s, side, count)
	}
}

// noteSide records a step that concerns a player.
func (t *Trace) noteSide(kind StepKind, side Side, count int) {
	if t != nil {
		t.Steps = append(t.Steps, Step{Kind: kind, Side: side, Count: count})
	}
}

// note records a step that has only a kind.
func (t *Trace) note(kind StepKind) { t.noteSide(kind, South, 0) }

// addAt stays out of line so that its callers inline to a test for nil.
//
//go:noinline
func (t *Trace) addAt(kind StepKind, s spot, side Side, count int) {
	t.Steps = append(t.Steps, Step{Kind: kind, Hole: t.Before.hole(s), Side: side, Count: count})
}
