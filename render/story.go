package render

import (
	"slices"
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// A story shares its message with a board, so it is bounded.
const (
	maxStoryMoves = 5
	maxStory      = 900
	// leftOutRoom is kept for the line that says how many moves are left out.
	leftOutRoom = 80
)

// Story tells the moves of g from index from on, a line for each. If they are
// many or long it tells the latest, and says how many it left out.
func (v Voice) Story(g engine.Game, from int, names Names) chat.Text {
	return v.storyWithin(maxStory, g, from, names)
}

func (v Voice) storyWithin(room int, g engine.Game, from int, names Names) chat.Text {
	room = max(min(room, maxStory)-leftOutRoom, 1)
	from = max(from, 0)
	if from >= g.Len() {
		return nil
	}
	var text chat.Text
	untold := g.Len() - from
	for _, t := range slices.Backward(v.tellings(g, from, names)) {
		line := t.line()
		if g.Len()-from > 1 {
			// Lines wrap on a phone, and would run together.
			line = Join(" ", plain("•"), line)
		}
		longer := Join("\n", clip(line, room), text)
		if length(longer) > room {
			break
		}
		text = longer
		untold--
	}
	return Join("\n", v.leftOut(untold), text)
}

func (v Voice) leftOut(moves int) chat.Text {
	if moves <= 0 {
		return nil
	}
	return v.Say("story.left_out", Count(moves))
}

// tellings returns the latest few of g's moves from index from on.
func (v Voice) tellings(g engine.Game, from int, names Names) []telling {
	for side, name := range names {
		names[side] = clip(name, maxQuoted)
	}
	traces := g.Traces(max(from, g.Len()-maxStoryMoves))
	all, round := make([]telling, len(traces)), g.Round()
	for i, trace := range slices.Backward(traces) {
		if trace.After.Phase() == engine.Opening {
			round--
		}
		all[i] = telling{Voice: v, Trace: trace, rules: g.Ruleset(), names: names, round: round}
	}
	return all
}

// telling words one move.
type telling struct {
	Voice
	engine.Trace
	rules engine.Ruleset
	names Names
	round int // in which the move was made
}

func (t telling) line() chat.Text {
	return Join(" ", slices.Concat(t.sowing(), t.events(), t.gathered(), t.outcome())...)
}

func (t telling) steps(kind engine.StepKind) []engine.Step {
	var steps []engine.Step
	for _, step := range t.Steps {
		if step.Kind == kind {
			steps = append(steps, step)
		}
	}
	return steps
}

func (t telling) name(side engine.Side) Arg { return With("Name", t.names[side]) }

// sowing tells where the counters went and what they captured, and by what rule.
func (t telling) sowing() []chat.Text {
	column, ok := t.Move.Column()
	if !ok {
		return nil
	}
	mover := t.Before.Turn()
	name, hole := t.name(mover), Word("Hole", letter(column))
	captures, facing := t.steps(engine.Capture), t.steps(engine.Facing)
	if len(captures) > 0 && len(facing) == 0 {
		return []chat.Text{t.lastHoleCapture(captures, name, hole)}
	}

	drops := t.steps(engine.Drop)
	key := Key("story.sowed")
	args := []Arg{name, hole, Count(len(t.steps(engine.Lift))), With("Last", t.holes(drops[len(drops)-1:]))}
	if t.Before.Phase() == engine.Opening {
		key = "story.opened"
	} else if skips := t.steps(engine.Skip); len(skips) > 0 {
		key, args = "story.skipped", append(args, With("Pairs", t.pairs(skips)))
	}
	return []chat.Text{t.Say(key, args...), t.facing()}
}

func (t telling) pairs(skips []engine.Step) chat.Text {
	columns := columnsOf(skips)
	return t.Say("story.pairs", t.name(skips[0].Hole.Side), Count(len(columns)), With("Holes", t.and(t.letters(columns))))
}

// facing tells a capture that was earned by ending opposite the opponent's counters, if there was one.
func (t telling) facing() chat.Text {
	facing, captures, mover := t.steps(engine.Facing), t.steps(engine.Capture), t.Before.Turn()
	if len(facing) == 0 {
		return nil
	}
	return t.Say(t.worded("story", t.rules, "facing"),
		t.name(mover), With("Other", t.names[mover.Other()]), Word("Hole", letter(facing[0].Hole.Column)),
		Count(total(captures)), With("Holes", t.and(t.letters(columnsOf(captures)))))
}

// lastHoleCapture tells a capture that the counts in the last holes sown earned.
func (t telling) lastHoleCapture(captures []engine.Step, name, hole Arg) chat.Text {
	key := Key("story.took_last")
	if len(captures) > 1 {
		key = "story.took_several"
	} else if captures[0].Count == 1 {
		key = "story.took_itself"
	}
	counts := make([]chat.Text, len(captures))
	for i, capture := range captures {
		counts[i] = plain(strconv.Itoa(capture.Count))
	}
	return t.Say(key, name, hole, Count(total(captures)), With("Holes", t.holes(captures)), With("Counts", t.and(counts)))
}

// holes names the steps' holes in order, with the owner once for each run of them.
func (t telling) holes(steps []engine.Step) chat.Text {
	var runs []chat.Text
	var run []int
	for i, step := range steps {
		run = append(run, step.Hole.Column)
		owner := step.Hole.Side
		if i+1 < len(steps) && steps[i+1].Hole.Side == owner {
			continue
		}
		key := Key("story.holes")
		if owner == t.Before.Turn() {
			key = "story.own_holes"
		}
		runs, run = append(runs, t.Say(key, t.name(owner), With("Holes", t.and(t.letters(run))))), nil
	}
	return t.and(runs)
}

// eventTopics are the steps that are a sentence each, under story.
var eventTopics = map[engine.StepKind]string{
	engine.LapLimit: "lap_limit",
	engine.Pass:     "pass",
	engine.RowEmpty: "row_empty",
	engine.Repeated: "repeated",
	engine.Dragged:  "dragged",
	engine.Blocked:  "blocked",
	engine.Agreed:   "agreed",
	engine.LotWon:   "lot_won",
}

// events tells what followed the sowing, up to the taking of the rows.
func (t telling) events() []chat.Text {
	var sentences []chat.Text
	for _, step := range t.Steps {
		if _, ok := eventTopics[step.Kind]; ok {
			sentences = append(sentences, t.event(step))
		}
	}
	return sentences
}

func (t telling) event(step engine.Step) chat.Text {
	return t.Say(t.worded("story", t.rules, eventTopics[step.Kind]), t.name(step.Side))
}

// gathered tells what each took from the board when play ended.
func (t telling) gathered() []chat.Text {
	var sentences []chat.Text
	var gathered [2]int
	for _, step := range t.steps(engine.Gather) {
		gathered[step.Side] += step.Count
	}
	for side, n := range gathered {
		if n > 0 {
			sentences = append(sentences, t.Say("story.gathered", t.name(engine.Side(side)), Count(n)))
		}
	}
	return sentences
}

// outcome tells how a round or the game ended, and how the next round stands.
func (t telling) outcome() []chat.Text {
	var sentences []chat.Text
	if totals := t.steps(engine.RoundEnd); len(totals) > 0 {
		sentences = append(sentences, t.Say("story.round_end", Number("Round", t.round),
			With("South", t.names[engine.South]), Number("SouthTotal", totals[engine.South].Count),
			With("North", t.names[engine.North]), Number("NorthTotal", totals[engine.North].Count)))
	}
	switch t.After.Phase() {
	case engine.LotDue:
		return append(sentences, t.Say("story.lot_due"))
	case engine.Opening:
		return append(sentences, t.Say("story.new_round", Number("Round", t.round+1)),
			t.closing("story.regained", t.After, t.Before), t.closing("story.lost", t.Before, t.After))
	case engine.Over:
		if winner, ok := t.After.Result().Winner(); ok && t.rules.HasRounds() {
			return append(sentences, t.Say("story.no_holes", t.name(winner.Other())))
		}
		if len(t.steps(engine.Gather)) == 0 {
			return append(sentences, t.Say("story.board_empty"))
		}
	}
	return sentences
}

// closing says key of the holes that are open in one position and closed in another.
func (t telling) closing(key Key, open, closed engine.Position) chat.Text {
	var sentences []chat.Text
	for _, side := range topDown {
		columns := columnsWhere(open, side, func(h engine.Hole) bool { return closed.Closed(h) && !open.Closed(h) })
		if len(columns) > 0 {
			sentences = append(sentences, t.Say(key, t.name(side), Count(len(columns)), With("Holes", t.and(t.letters(columns)))))
		}
	}
	return Join(" ", sentences...)
}

// columnsOf returns the steps' columns from A on, each once.
func columnsOf(steps []engine.Step) []int {
	columns := make([]int, len(steps))
	for i, step := range steps {
		columns[i] = step.Hole.Column
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}

func total(steps []engine.Step) int {
	n := 0
	for _, step := range steps {
		n += step.Count
	}
	return n
}
