package study

import (
	"math"
	"slices"
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/puzzle"
	"mancalabot/engine/search"
	"mancalabot/render"
)

// findings are a game's review, to be put into words.
type findings struct {
	search.Review
	game match.Match
	// bottom is the side that is drawn below.
	bottom engine.Side
	// protected is the running game for whose sake any positions were withheld.
	protected match.ID
	// puzzle, if it has answers, is one of the slips, whose better move is then left for the reader to find.
	puzzle press.SlipPuzzle
}

// findPuzzle takes the first slip that makes one.
func (f *findings) findPuzzle() {
	for _, slip := range f.Slips {
		if goal, answers, ok := puzzle.OfSlip(slip); ok {
			f.puzzle = press.SlipPuzzle{Game: f.game.ID, Ply: slip.Before.Len(), Goal: goal, Answers: answers}
			return
		}
	}
}

// text shows some of the slips, each on the board that its player saw.
func (f findings) text(v render.Voice, slips []search.Slip, style render.Style) chat.Text {
	rules := f.game.Game.Ruleset()
	heading := v.Say("coach.review", render.Word("Game", v.Title(rules)), action.GameID(f.game.ID))
	if len(f.Withheld) > 0 {
		heading = render.Join("\n", heading, v.Say("coach.withheld", render.Count(len(f.Withheld)), action.GameID(f.protected)))
	}
	switch {
	case f.Flawless:
		return render.Join("\n", heading, v.Say("coach.flawless"))
	case len(slips) == 0:
		return render.Join("\n", heading, v.Say("coach.no_slips"))
	case len(slips) > 1:
		heading = render.Join("\n", heading, v.Say("coach.ordered"))
	}
	parts, names := []chat.Text{heading}, v.Names(f.game)
	room := (chat.MaxText-render.Length(heading))/len(slips) - len("\n\n")
	for _, slip := range slips {
		board := v.BoardAfter(style, slip.Before.FromHere(), names, f.bottom)
		parts = append(parts, render.Clip(render.Join("\n", f.slipText(v, slip, names), replyText(v, slip, names), board), room))
	}
	return render.Join("\n\n", parts...)
}

func (f findings) slipText(v render.Voice, slip search.Slip, names render.Names) chat.Text {
	played, better := render.Hole("Played", slip.Played), render.Hole("Better", slip.Better.Move)
	var cost, advice, swing render.Key = "coach.probable_slip", "coach.probably_better", render.Key("swing." + slip.Swing)
	if slip.Grade == search.Worse {
		cost, advice = "coach.slip", "coach.better"
	}
	if f.puzzle.Answers != 0 && f.puzzle.Ply == slip.Before.Len() {
		if advice = "coach.find_better"; slip.Swing != search.ProbableSwing {
			swing = "swing.certain"
		}
	}
	stone, stones := v.Stones(slip.Before.Ruleset())
	text := render.Join(" ",
		v.Say(cost, render.Number("Move", slip.Before.Len()+1), render.With("Name", names[slip.Before.Position().Turn()]), played, render.Count(rounded(slip.Cost)), stone, stones),
		v.Say(advice, better, v.Motive(search.Explain(slip.Before, slip.Better))))
	if slip.Swing == search.NoSwing {
		return text
	}
	return render.Join("\n", text, v.Say(swing, played, better))
}

// replyText tells the best answer to a slip, and whether it was played.
func replyText(v render.Voice, slip search.Slip, names render.Names) chat.Text {
	if slip.Reply.After.IsZero() {
		return nil
	}
	reply := slices.Concat(v.Turns(slip.Reply.After, slip.Before.Len()+1, names)...)
	var certainty, outcome, line render.Key = "unproven_reply", "unplayed", "reply.quiet"
	if slip.Reply.Proven {
		certainty = "reply"
	}
	if slip.Reply.Played {
		outcome = "found"
	}
	if reply.Won() > 0 {
		line = "reply.winning"
	}
	return v.Say(certainty+"."+outcome, render.Hole("Played", slip.Played), reply.Name(),
		render.With("Line", v.Say(line, reply.Holes(), render.Number("Won", reply.Won()))))
}

// evenPins is how many moves a chart points out in a game without slips.
const evenPins = 3

// pins returns the numbers of the moves that the chart points out: the slips, or else a few moves evenly spaced.
func (f findings) pins() []int {
	var pins []int
	for _, slip := range f.Slips {
		pins = append(pins, slip.Before.Len()+1)
	}
	if moves := len(f.Leads) - 1; len(pins) == 0 && moves > 0 {
		for n := 1; n <= evenPins; n++ {
			pins = append(pins, f.From+1+n*moves/(evenPins+1))
		}
	}
	slices.Sort(pins)
	return slices.DeleteFunc(slices.Compact(pins), func(move int) bool { return slices.Contains(f.Withheld, move-1) })
}

// chartCaption says in words what the chart of the lead shows: a line for each pin, and the end.
func (f findings) chartCaption(v render.Voice) chat.Text {
	names := v.Names(f.game)
	standing := func(i int) chat.Text {
		lead, leader := rounded(f.Leads[i]), engine.South
		if lead == 0 {
			return v.Say("coach.level")
		} else if lead < 0 {
			lead, leader = -lead, engine.North
		}
		return render.Join(" ", names[leader], chat.Text{{Text: "+" + strconv.Itoa(lead)}})
	}
	lines := []chat.Text{v.Say("coach.leads", render.With("South", names[engine.South]), render.With("North", names[engine.North]))}
	for _, move := range f.pins() {
		i := move - 1 - f.From
		if i < 0 || i+1 >= len(f.Leads) {
			continue
		}
		told := standing(i)
		if rounded(f.Leads[i]) != rounded(f.Leads[i+1]) {
			told = v.Say("picture.swing", render.With("Before", told), render.With("After", standing(i+1)))
		}
		lines = append(lines, v.Say("coach.lead", render.Number("Move", move), render.With("Standing", told)))
	}
	if last := len(f.Leads) - 1; last >= 0 && !slices.Contains(f.Withheld, f.From+last) {
		lines = append(lines, v.Say("coach.last_lead", render.With("Standing", standing(last))))
	}
	return render.Clip(render.Join("\n", lines...), chat.MaxCaption)
}

func rounded(counters float64) int { return int(math.Round(counters)) }
