package render

import (
	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// Level names one of the computer's levels: "level 2", "level 3 (medium)".
func (v Voice) Level(l match.Level) string {
	if !l.HasName() {
		return v.Label("computer.level", Number("Number", int(l)))
	}
	return v.Label("computer.named_level", Number("Number", int(l)), Word("Name", v.Label(LevelName(l))))
}

// LevelName returns the key of a level's name, if it has one.
func LevelName(l match.Level) Key { return Key("level." + l.String()) }

// levelOffer says why an ended game offers another level, if it does.
func (v Voice) levelOffer(m match.Match) chat.Text {
	key := Key("computer.easier")
	switch {
	case m.OfferedLevel == 0:
		return nil
	case m.OfferedLevel > m.ComputerLevel():
		key = "computer.harder"
	}
	return v.Say(key, Word("Level", v.Level(m.OfferedLevel)))
}
