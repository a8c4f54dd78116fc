package render

import (
	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// Listing returns a match's line in a list, as who sees it.
func (v Voice) Listing(m match.Match, who match.Player) chat.Text {
	title := v.Label("listing.no_game")
	if !m.Game.IsZero() {
		title = v.Title(m.Game.Ruleset())
	}
	names := v.Names(m)
	side, seated := m.SideOf(who)
	if m.IsChallenge() && !seated {
		side = m.Invitee()
	}
	opponent := names[side.Other()]
	if m.HasComputer() && seated {
		opponent = v.Say("listing.computer", With("Name", opponent), Word("Level", v.Level(m.ComputerLevel())))
	}
	line := v.Say(listingKey(m, who), gameID(m), Word("Game", title), With("Player", names[side]), With("Opponent", opponent))
	switch {
	case m.Stage != match.Playing || !seated:
	case m.Held:
		return v.Say("listing.held", With("Line", line))
	case m.LastReminder == match.Warned:
		return v.Say("listing.closes", With("Line", line), v.Moment("Closes", m.Closes()))
	case m.LastReminder == match.Flagged && m.Awaits(who):
		return v.Say("listing.overdue", With("Line", line))
	case m.LastReminder < match.Flagged && m.Timed():
		return v.Say("listing.due", With("Line", line), v.Moment("Deadline", m.Deadline()))
	}
	return line
}

func listingKey(m match.Match, who match.Player) Key {
	side, seated := m.SideOf(who)
	switch {
	case m.IsChallenge() && (!seated || side == m.Invitee()):
		return "listing.invited"
	case m.IsChallenge() && m.OpenToAll():
		return "listing.open"
	case m.IsChallenge():
		return "listing.inviting"
	case !seated:
		return "listing.others"
	case m.Stage == match.Ended:
		return "listing.ended"
	case m.Claimable(who):
		return "listing.claimable"
	case !m.Offer.IsZero() && m.Offer.By != side && m.Awaits(who):
		return "listing.your_turn_offered"
	case m.Awaits(who):
		return "listing.your_turn"
	case !m.Offer.IsZero() && m.Offer.By != side:
		return "listing.offered"
	}
	return "listing.their_turn"
}

// OnlookerListing returns the line of a game that has started, in a list that anybody may read.
func (v Voice) OnlookerListing(m match.Match) chat.Text {
	key, names := Key("watching.no_result"), v.Names(m)
	first, decided := m.Result.Winner()
	switch {
	case m.Stage != match.Ended:
		key = "watching.line"
	case decided:
		key = "watching.won"
	case m.Result == engine.Draw:
		key = "watching.drawn"
	}
	return v.Say(key, gameID(m), Word("Game", v.Title(m.Game.Ruleset())),
		With("First", names[first]), With("Second", names[first.Other()]), Number("Move", m.Game.Len()+1), v.Day("Date", m.Changed))
}
