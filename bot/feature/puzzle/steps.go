package puzzle

import (
	"fmt"
	"regexp"
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/engine/puzzle"
	"mancalabot/render"
)

// verbStep shows a puzzle after some moves of its line: "list:game:number:moves".
const verbStep press.Verb = "line"

var headings = map[puzzle.List]render.Key{puzzle.Daily: "puzzle.heading", puzzle.Rated: "solver.heading"}

func stepButton(label string, list puzzle.List, p puzzle.Puzzle, moves int) chat.Button {
	return press.Button(label, verbStep, fmt.Sprintf("%s:%s:%d:%d", list, p.Line.Ruleset().Name(), p.Number, moves))
}

var stepArg = regexp.MustCompile(`^(daily|rated):([^:]+):(\d{1,6}):(\d{1,3})$`)

func showStep(r *action.Request, d press.Data) error {
	found := stepArg.FindStringSubmatch(d.Arg)
	if found == nil {
		return r.RefuseButton()
	}
	list := puzzle.List(found[1])
	p, ok := listed(list, found[2], found[3])
	game := p.Line.Ruleset()
	moves, _ := strconv.Atoi(found[4]) // it is a few digits
	if !ok || moves > p.Line.Len() {
		return r.RefuseButton()
	}
	if list == puzzle.Rated && loadSolver(r, game).Open == p.Number {
		return r.Refuse("solver.still_open")
	}
	if err := r.AdviceGuard().Check(p.Line.Rewind(moves - 1)); err != nil {
		return r.RefuseAdvice(err)
	}
	v, g, shown := r.Voice, p.Line.Rewind(moves), pageOf(r.Voice, p, headings[list])
	lines := []chat.Text{shown.task(p.Start())}
	var row []chat.Button
	if moves > 0 {
		lines = append(lines, v.Say("solver.step", render.Number("Move", moves), render.Number("Moves", p.Line.Len())), v.DescribeMoves(g, moves-1, shown.names))
		row = append(row, stepButton(v.Label("study.button.back"), list, p, moves-1))
	}
	if moves < p.Line.Len() {
		row = append(row, stepButton(v.Label("solver.next_move"), list, p, moves+1))
	} else {
		lines = append(lines, shown.idea(p.Line))
	}
	shown.showing(g, lines...).send(r, r.Replace, [][]chat.Button{row, {nextButton(v, verbNext, game)}}, nil)
	return nil
}
