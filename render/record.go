package render

import (
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/notation"
)

var problemKeys = map[notation.Problem]Key{
	notation.UnknownGame:   "record.unknown_game",
	notation.OtherVariant:  "record.other_variant",
	notation.BadPosition:   "record.bad_position",
	notation.BadTag:        "record.bad_tag",
	notation.Unmatched:     "record.unmatched",
	notation.NotAMove:      "record.not_a_move",
	notation.WrongSide:     "record.wrong_side",
	notation.TooLong:       "record.too_long",
	notation.NoExtraTurn:   "record.no_extra_turn",
	notation.OtherLastHole: "record.other_last_hole",
	notation.NotUTF8:       "record.not_utf8",
}

// Unreadable says where a record cannot be read, and why. It names holes as the record does.
func (v Voice) Unreadable(e *notation.Error) chat.Text {
	spell := func(hole string) string {
		if e.Native {
			return strings.ToUpper(hole)
		}
		return hole
	}
	place := v.Say("record.at_line", Number("Line", e.Line))
	if e.Move > 0 {
		move := strconv.Itoa(e.Move)
		if e.Numbered != "" {
			move += " (" + e.Numbered + ")"
		}
		place = v.Say("record.at_move", Number("Line", e.Line), Word("Move", move))
	}
	var cause, advice chat.Text
	switch {
	case e.Problem == notation.Illegal && e.Reason == engine.NoSuchHole:
		cause = v.Say("record.no_such_hole", Word("Hole", spell(e.Text)))
	case e.Problem == notation.Illegal:
		cause = v.Say(illegalKeys[e.Reason], Word("Hole", spell(e.Text)))
	case e.Problem == notation.BadPosition && e.Native && v.language == chat.Fallback:
		// The engine says just what is wrong with a position, but only in English.
		cause = v.Say("record.position_because", With("Why", chat.Text{{Kind: chat.Verbatim, Text: chat.Cut(e.Error(), 200)}}))
	default:
		cause = v.Say(problemKeys[e.Problem], Quoted("Text", e.Text))
	}
	if len(e.Playable) > 0 {
		var holes []chat.Text
		for _, hole := range e.Playable {
			holes = append(holes, plain(spell(hole)))
		}
		advice = v.Say("record.playable", With("Holes", v.or(holes)))
	}
	return Join(" ", place, cause, advice)
}

var doubtKeys = map[notation.Doubt]Key{
	notation.PastEnd:      "record.past_end",
	notation.Repetition:   "record.repetition",
	notation.OtherCapture: "record.other_capture",
	notation.MixedCase:    "record.mixed_case",
	notation.SeedsOrMove:  "record.seeds_or_move",
	notation.LostLetters:  "record.lost_letters",
}

// RecordNotes gives a record's players and warnings, a line each, or nothing.
func (v Voice) RecordNotes(r notation.Record) chat.Text {
	var lines []chat.Text
	if r.Players != [2]string{} {
		lines = append(lines, v.Say("record.players", Quoted("South", r.Players[engine.South]), Quoted("North", r.Players[engine.North])))
	}
	for _, w := range r.Warnings {
		lines = append(lines, v.Say(doubtKeys[w.Doubt], Number("Move", w.Move), Number("Number", w.Count)))
	}
	return Join("\n", lines...)
}
