package render

import (
	"errors"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// Refusal words an error of an action on m, if it is one that a player can cause.
func (v Voice) Refusal(m match.Match, err error) (chat.Text, bool) {
	if illegal, ok := errors.AsType[*engine.IllegalMove](err); ok {
		return v.Illegal(m.Game.Ruleset(), m.Game.Position(), illegal), true
	}
	refusal, ok := errors.AsType[match.Refusal](err)
	if !ok {
		return nil, false
	}
	key := Key("refusal." + refusal)
	if refusal == match.ErrEnded && m.Started.IsZero() {
		// What became of a challenge matters to whoever came too late for it.
		key = Key("challenge." + m.Ending)
	}
	names := v.Names(m)
	return v.Say(key, gameID(m), With("Awaited", names[m.Awaited()]),
		With("Challenger", names[m.Challenger]), With("Invitee", names[m.Invitee()]), With("Deadline", timeText(m.Deadline()))), true
}
