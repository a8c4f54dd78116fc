package render

import (
	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// Damaged tells a chat that a game cannot go on, and mentions the given players.
func (v Voice) Damaged(id match.ID, called []match.Player) chat.Text {
	notice := v.Say("damage.notice", Number("ID", int(id)))
	if len(called) == 0 {
		return notice
	}
	var mentions []chat.Text
	for _, p := range called {
		mentions = append(mentions, v.Mention(p))
	}
	return Join("\n", Join(", ", mentions...), notice)
}
