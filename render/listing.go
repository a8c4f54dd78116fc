package render

import (
	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// Listing returns a running match's line in a list, as who sees it.
func (v Voice) Listing(m match.Match, who match.Player) chat.Text {
	title := v.Label("listing.no_game")
	if !m.Game.IsZero() {
		title = v.Title(m.Game.Ruleset())
	}
	names := v.Names(m)
	side, seated := m.SideOf(who)
	var key Key
	switch {
	case m.IsChallenge() && (!seated || side == m.Invitee()):
		key, side = "listing.invited", m.Invitee()
	case m.IsChallenge() && m.OpenToAll():
		key = "listing.open"
	case m.IsChallenge():
		key = "listing.inviting"
	case !seated:
		key = "listing.others"
	case m.Awaits(who):
		key = "listing.your_turn"
	default:
		key = "listing.their_turn"
	}
	return v.Say(key, gameID(m), Word("Game", title), With("Player", names[side]), With("Opponent", names[side.Other()]))
}

// OnlookerListing returns a running game's line in a list that anybody may read.
func (v Voice) OnlookerListing(m match.Match) chat.Text {
	names := v.Names(m)
	return v.Say("watching.line", gameID(m), Word("Game", v.Title(m.Game.Ruleset())),
		With("South", names[engine.South]), With("North", names[engine.North]), Number("Move", m.Game.Len()+1))
}
