package render

import (
	"slices"
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// narrator describes one move in sentences.
type narrator struct {
	Voice
	engine.Trace
	rules engine.Ruleset
	names Names
	round int // in which the move was made
	// headlined is set if the message says elsewhere that a round ended and the next began.
	headlined bool
}

func (t narrator) steps(kinds ...engine.StepKind) []engine.Step {
	var steps []engine.Step
	for _, step := range t.Steps {
		if slices.Contains(kinds, step.Kind) {
			steps = append(steps, step)
		}
	}
	return steps
}

func (t narrator) name(side engine.Side) Arg { return With("Name", t.names[side]) }

// sowing tells where the counters went and what they captured, and by what rule.
func (t narrator) sowing() chat.Text {
	if !t.sown() {
		return nil
	}
	name, hole := t.name(t.Before.Turn()), Hole("Hole", t.Move)
	captures, facing := t.steps(engine.Capture), t.steps(engine.Facing)
	if len(captures) > 0 && len(facing) == 0 {
		var lapped chat.Text
		if len(t.steps(engine.Skip)) > 0 {
			lapped = t.say("lapped", hole)
		}
		return Join(" ", t.lastHoleCapture(captures, name, hole), t.stored(), lapped)
	}

	topic := "sowed"
	args := []Arg{name, hole, Count(len(t.steps(engine.Lift))), With("Last", t.place(t.lastDrop()))}
	if t.Before.Phase() == engine.Opening {
		topic = "opened"
	} else if skips := t.steps(engine.Skip); len(skips) > 0 {
		topic, args = "skipped", append(args, With("Pairs", t.pairs(skips)))
	}
	return Join(" ", t.say(topic, args...), t.facing(), t.stored())
}

// say returns this game's sentence for a topic.
func (t narrator) say(topic string, args ...Arg) chat.Text {
	return t.Say(t.keyFor("story", t.rules, topic), args...)
}

func (t narrator) lastDrop() engine.Step {
	drops := t.steps(engine.Drop, engine.Store)
	return drops[len(drops)-1]
}

// place names where a counter fell.
func (t narrator) place(drop engine.Step) chat.Text {
	if drop.Kind == engine.Store {
		return t.say("own_store")
	}
	return t.say("place", With("Hole", t.holes(drop)))
}

// stored tells what fell into the store on the way. Where the last counter fell is told already.
func (t narrator) stored() chat.Text {
	if n := len(t.steps(engine.Store)); n > 1 || n == 1 && t.lastDrop().Kind != engine.Store {
		return t.say("stored", Count(n))
	}
	return nil
}

func (t narrator) pairs(skips []engine.Step) chat.Text {
	columns := columnsOf(skips)
	return t.Say("story.pairs", t.name(skips[0].Hole.Side), Count(len(columns)), t.holeList(columns))
}

// facing tells a capture that was earned by ending opposite the opponent's counters, if there was one.
func (t narrator) facing() chat.Text {
	facing, captures, mover := t.steps(engine.Facing), t.steps(engine.Capture), t.Before.Turn()
	if len(facing) == 0 {
		return nil
	}
	return t.say("facing",
		t.name(mover), With("Other", t.names[mover.Other()]), Word("Hole", letter(facing[0].Hole.Column)),
		Count(total(captures)), t.holeList(columnsOf(captures)))
}

// lastHoleCapture tells a capture that the counts in the last holes sown earned.
func (t narrator) lastHoleCapture(captures []engine.Step, name, hole Arg) chat.Text {
	topic := "took_last"
	if len(captures) > 1 {
		topic = "took_several"
	} else if captures[0].Count == 1 {
		topic = "took_itself"
	}
	counts := make([]chat.Text, len(captures))
	for i, capture := range captures {
		counts[i] = plain(strconv.Itoa(capture.Count))
	}
	return t.say(topic, name, hole, Count(total(captures)), With("Holes", t.holes(captures...)), With("Counts", t.and(counts)))
}

// holes names the steps' holes in order, with the owner once for each run of them.
func (t narrator) holes(steps ...engine.Step) chat.Text {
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
		runs, run = append(runs, t.Say(key, t.name(owner), t.holeList(run))), nil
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
	engine.Again:    "again",
	engine.Fed:      "fed",
	engine.Void:     "void",
	engine.Unfed:    "unfed",
	engine.OverHalf: "over_half",
}

// aftermath tells all that followed the sowing and its captures.
func (t narrator) aftermath() chat.Text {
	var sentences []chat.Text
	for _, step := range t.Steps {
		if topic, ok := eventTopics[step.Kind]; ok {
			sentences = append(sentences, t.say(topic, t.name(step.Side)))
		}
	}
	return Join(" ", slices.Concat(sentences, t.gathered(), t.outcome())...)
}

// gathered tells what each took from the board when play ended.
func (t narrator) gathered() []chat.Text {
	var sentences []chat.Text
	var gathered [2]int
	topic := "gathered"
	for _, step := range t.steps(engine.Gather) {
		if gathered[step.Side] += step.Count; step.Hole.Side != step.Side {
			topic = "gathered_other"
		}
	}
	for side, n := range gathered {
		if n > 0 {
			sentences = append(sentences, t.say(topic, t.name(engine.Side(side)), Count(n)))
		}
	}
	return sentences
}

// outcome tells how a round or the game ended, and how the next round stands.
func (t narrator) outcome() []chat.Text {
	var sentences []chat.Text
	if totals := t.steps(engine.RoundEnd); len(totals) > 0 && !t.headlined {
		sentences = append(sentences, t.Say("story.round_end", Number("Round", t.round),
			With("South", t.names[engine.South]), Number("SouthTotal", totals[engine.South].Count),
			With("North", t.names[engine.North]), Number("NorthTotal", totals[engine.North].Count)))
	}
	switch t.After.Phase() {
	case engine.LotDue:
		return append(sentences, t.Say("story.lot_due"))
	case engine.Opening:
		if !t.headlined {
			sentences = append(sentences, t.Say("story.new_round", Number("Round", t.round+1)))
		}
		return append(sentences, t.newlyClosed("story.regained", t.After, t.Before), t.newlyClosed("story.lost", t.Before, t.After))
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

// newlyClosed returns the message key for each side that has holes open in one
// position and closed in the other.
func (t narrator) newlyClosed(key Key, open, closed engine.Position) chat.Text {
	var sentences []chat.Text
	for _, side := range topDown {
		columns := columnsWhere(open, side, func(h engine.Hole) bool { return closed.Closed(h) && !open.Closed(h) })
		if len(columns) > 0 {
			sentences = append(sentences, t.Say(key, t.name(side), Count(len(columns)), t.holeList(columns)))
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
