package render

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// SayingKey is the key of a saying's words.
func SayingKey(s match.Saying) Key { return Key("saying." + s) }

// sayings gives what the players have said, the earlier first, and any nudge.
func (v Voice) sayings(m match.Match, names Names) chat.Text {
	var lines []chat.Text
	for side, seat := range m.Seats {
		if seat.Said.Saying != "" {
			lines = append(lines, v.Say("say.line", With("Player", names[side]), With("Saying", v.Say(SayingKey(seat.Said.Saying)))))
		}
	}
	if m.Seats[engine.North].Said.At.Before(m.Seats[engine.South].Said.At) {
		slices.Reverse(lines)
	}
	if m.Nudge {
		lines = append(lines, v.Say("say.nudge_line", With("Player", names[m.Awaited().Other()]), With("Mover", names[m.Awaited()])))
	}
	return Join("\n", lines...)
}

// friendship says which of two strangers have asked to be friends.
func (v Voice) friendship(m match.Match, names Names) chat.Text {
	for side, seat := range m.Seats {
		if seat.Befriends && m.BetweenPeople() {
			key := Key("friend.asked")
			if m.BetweenFriends() {
				key = "friend.agreed"
			}
			return v.Say(key, With("Player", names[side]), With("Other", names[1-side]))
		}
	}
	return nil
}
