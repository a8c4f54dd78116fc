package render

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// maxLapsListed is how many laps of a relay are told before its middle is summed up.
const maxLapsListed = 12

// maxExplained is more moves than one message has room to explain.
const maxExplained = 30

// ExplainMoves explains, step by step, the moves that m's board describes, and names the rule
// behind each thing that happened.
func (v Voice) ExplainMoves(m match.Match) chat.Text {
	heading := v.gameLabel(m)
	from := min(m.FirstUnshownMove, m.Game.Len()-1)
	return Join("\n\n", heading, v.explainWithin(chat.MaxText-Length(heading)-len("\n\n"), m.Game, from, v.Names(m)))
}

// explainWithin explains g's moves from index from on, in at most room units. To fit,
// it sums up more laps, and then leaves out the earliest moves.
func (v Voice) explainWithin(room int, g engine.Game, from int, names Names) chat.Text {
	moves := v.narrators(g, max(from, g.Len()-maxExplained), names)
	for {
		var text chat.Text
		for _, laps := range []int{maxLapsListed, maxLapsListed / 3} {
			parts := []chat.Text{v.leftOut(g.Len() - from - len(moves))}
			var w explainer
			for _, t := range moves {
				w.narrator, w.lines = t, nil
				parts = append(parts, w.explain(laps))
			}
			if text = Join("\n\n", parts...); Length(text) <= room {
				return text
			}
		}
		if len(moves) <= 1 {
			return Clip(text, room)
		}
		moves = moves[1:]
	}
}

// explainer explains one move, a line at a time.
type explainer struct {
	narrator
	lines []chat.Text
	cited []string
}

func (w *explainer) add(lines ...chat.Text) { w.lines = append(w.lines, lines...) }

// cite states the rule behind the last line, once a message.
func (w *explainer) cite(topic string) {
	if key := w.keyFor("why", w.rules, topic); w.keys[key] && !slices.Contains(w.cited, topic) {
		w.cited = append(w.cited, topic)
		w.add(w.Say("why.rule", With("Rule", w.Say(key))))
	}
}

func (w *explainer) explain(maxLaps int) chat.Text {
	if w.sown() {
		w.add(w.Say("why.sowed", w.name(w.Before.Turn()), Hole("Hole", w.Move)))
		w.laps(maxLaps)
		w.captures()
	}
	for _, step := range w.Steps {
		if topic, ok := eventTopics[step.Kind]; ok {
			w.add(w.say(topic, w.name(step.Side)))
			w.cite(topic)
		}
	}
	w.add(w.gathered()...)
	w.add(Join(" ", w.outcome()...))
	switch w.After.Phase() {
	case engine.Opening:
		w.cite("refill")
	case engine.Over:
		w.cite("over")
	}
	return Join("\n", w.lines...)
}

// lap is the steps from one lift to the drop that empties the hand.
type lap struct {
	lift, last engine.Step
	skips      []engine.Step
}

func lapsOf(steps []engine.Step) []lap {
	var laps []lap
	for _, step := range steps {
		switch step.Kind {
		case engine.Lift:
			laps = append(laps, lap{lift: step})
		case engine.Drop, engine.Store:
			laps[len(laps)-1].last = step
		case engine.Skip:
			laps[len(laps)-1].skips = append(laps[len(laps)-1].skips, step)
		}
	}
	return laps
}

func (w *explainer) laps(limit int) {
	laps := lapsOf(w.Steps)
	if w.Before.Phase() == engine.Opening {
		w.cite("opening")
	}
	for i := 0; i < len(laps); i++ {
		if resume := len(laps) - limit/2; i == limit/2 && resume > i+1 {
			w.summariseLaps(laps[i:resume], i+1)
			i = resume
		}
		l := laps[i]
		line := w.Say("why.lap", Count(l.lift.Count), Word("From", letter(l.lift.Hole.Column)),
			With("To", w.place(l.last)), Number("Holds", l.last.Count))
		if len(laps) > 1 {
			line = w.Say("why.numbered", Number("Lap", i+1), With("Line", line))
		}
		if len(l.skips) > 0 {
			w.add(Join(" ", line, w.Say(w.keyFor("why", w.rules, "skipped"), With("Pairs", w.pairs(l.skips)))))
			w.cite("skip")
		} else {
			w.add(line)
		}
		if i+1 < len(laps) {
			w.cite("relay")
		}
	}
	w.cite("sowing")
	if len(w.steps(engine.Store)) > 0 {
		w.cite("store")
	}
}

// summariseLaps sums up laps, of which the first has the given number.
func (w *explainer) summariseLaps(laps []lap, first int) {
	sown, skips := 0, 0
	for _, l := range laps {
		sown, skips = sown+l.lift.Count, skips+len(l.skips)
	}
	line := w.Say("why.middle", Number("First", first), Number("Last", first+len(laps)-1), Number("Sown", sown))
	if skips == 0 {
		w.add(line)
		return
	}
	w.add(Join(" ", line, w.Say("why.middle_skips", Count(skips))))
	w.cite("skip")
}

func (w *explainer) captures() {
	captures := w.steps(engine.Capture)
	switch {
	case len(w.steps(engine.Facing)) > 0:
		w.add(w.facing())
		w.cite("facing")
	case len(captures) > 0:
		for i, capture := range captures {
			w.add(w.Say("why.took", w.name(capture.Side), Count(capture.Count), With("Holes", w.holes(capture))))
			w.cite([]string{"capture", "capture_more"}[min(i, 1)])
		}
	case w.Before.Phase() != engine.Opening && len(w.steps(engine.LapLimit, engine.Again, engine.Void)) == 0:
		w.add(w.Say("why.took_nothing"))
		w.cite("no_capture")
	}
}
