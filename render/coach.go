package render

import (
	"math"
	"slices"
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
)

func rounded(counters float64) int { return int(math.Round(counters)) }

func (v Voice) motive(h search.Hint) Arg {
	return With("Motive", v.Say(Key("motive."+h.Motive), Count(h.Count)))
}

// Hint gives the mover a move, its reason, and how the game stands after it.
func (v Voice) Hint(m match.Match, h search.Hint) chat.Text {
	certainty, lead := "guess", "level"
	if h.Exact {
		certainty = "exact"
	}
	if n := rounded(h.Score); n > 0 {
		lead = "ahead"
	} else if n < 0 {
		lead = "behind"
	}
	return Join(" ",
		v.Say("coach.hint", gameID(m), Number("Move", m.Game.Len()+1), holeArg(h.Move), v.motive(h)),
		v.Say(keyOf("outlook", certainty, lead), Count(rounded(math.Abs(h.Score)))))
}

// Slips shows the moves that mattered most, each on the board that its player saw.
// protected is the running game for whose sake any positions were withheld.
func (v Voice) Slips(m match.Match, r search.Review, protected match.ID, style Style) chat.Text {
	heading := v.Say("coach.review", Word("Game", v.Title(m.Game.Ruleset())), gameID(m))
	if len(r.Withheld) > 0 {
		heading = Join("\n", heading, v.Say("coach.withheld", Count(len(r.Withheld)), Number("ID", int(protected))))
	}
	switch {
	case r.Flawless:
		return Join("\n", heading, v.Say("coach.flawless"))
	case len(r.Slips) == 0:
		return Join("\n", heading, v.Say("coach.no_slips"))
	case len(r.Slips) > 1:
		heading = Join("\n", heading, v.Say("coach.ordered"))
	}
	parts, names := []chat.Text{heading}, v.names(m)
	room := (chat.MaxText-length(heading))/len(r.Slips) - len("\n\n")
	for _, slip := range r.Slips {
		board := v.Board(style, m.Game.Ruleset(), slip.Before.Position(), names)
		parts = append(parts, clip(Join("\n", v.slip(slip, names), v.reply(slip, names), board), room))
	}
	return Join("\n\n", parts...)
}

func (v Voice) slip(slip search.Slip, names Names) chat.Text {
	key, played, better := Key("coach.probable_slip"), Word("Played", letter(int(slip.Played))), Word("Better", letter(int(slip.Better.Move)))
	if slip.Grade == search.Worse {
		key = "coach.slip"
	}
	text := v.Say(key, Number("Move", slip.Before.Len()+1), With("Name", names[slip.Before.Position().Turn()]), played,
		Count(rounded(slip.Cost)), better, v.motive(search.Explain(slip.Before, slip.Better)))
	if slip.Swing == search.NoSwing {
		return text
	}
	return Join("\n", text, v.Say(Key("swing."+slip.Swing), played, better))
}

// reply tells the best answer to a slip, and whether it was played.
func (v Voice) reply(slip search.Slip, names Names) chat.Text {
	if slip.Reply.After.IsZero() {
		return nil
	}
	t := turn(v.narrators(slip.Reply.After, slip.Before.Len()+1, names))
	certainty, outcome, line := "unproven_reply", "unplayed", Key("reply.quiet")
	if slip.Reply.Proven {
		certainty = "reply"
	}
	if slip.Reply.Played {
		outcome = "found"
	}
	if t.won() > 0 {
		line = "reply.winning"
	}
	return v.Say(keyOf(certainty, outcome), Word("Played", letter(int(slip.Played))), t[0].name(t.mover()), With("Line", v.Say(line, t.holes(), Number("Won", t.won()))))
}

// evenPins is how many moves a chart points out in a game without slips.
const evenPins = 3

// Pins returns the numbers of the moves that a chart points out and [Voice.Leads] tells
// of: the slips, or else a few moves evenly spaced.
func Pins(r search.Review) []int {
	var pins []int
	for _, slip := range r.Slips {
		pins = append(pins, slip.Before.Len()+1)
	}
	if moves := len(r.Leads) - 1; len(pins) == 0 && moves > 0 {
		for n := 1; n <= evenPins; n++ {
			pins = append(pins, r.From+1+n*moves/(evenPins+1))
		}
	}
	slices.Sort(pins)
	return slices.DeleteFunc(slices.Compact(pins), func(move int) bool { return slices.Contains(r.Withheld, move-1) })
}

// Leads says in words what a chart of the lead shows: a line for each of its [Pins], and the end.
func (v Voice) Leads(m match.Match, r search.Review) chat.Text {
	names := v.names(m)
	standing := func(i int) chat.Text {
		lead, leader := rounded(r.Leads[i]), engine.South
		if lead == 0 {
			return v.Say("coach.level")
		} else if lead < 0 {
			lead, leader = -lead, engine.North
		}
		return Join(" ", names[leader], plain("+"+strconv.Itoa(lead)))
	}
	lines := []chat.Text{v.Say("coach.leads", With("South", names[engine.South]), With("North", names[engine.North]))}
	for _, move := range Pins(r) {
		i := move - 1 - r.From
		if i < 0 || i+1 >= len(r.Leads) {
			continue
		}
		told := standing(i)
		if rounded(r.Leads[i]) != rounded(r.Leads[i+1]) {
			told = v.Say("picture.swing", With("Before", told), With("After", standing(i+1)))
		}
		lines = append(lines, v.Say("coach.lead", Number("Move", move), With("Standing", told)))
	}
	if last := len(r.Leads) - 1; last >= 0 && !slices.Contains(r.Withheld, r.From+last) {
		lines = append(lines, v.Say("coach.last_lead", With("Standing", standing(last))))
	}
	return clip(Join("\n", lines...), chat.MaxCaption)
}
