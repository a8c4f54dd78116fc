package lobby

import (
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

func TestEveryPickerFitsWithTheLongestTerms(t *testing.T) {
	const maxData = 64
	v, terms := render.VoiceFor("en"), match.Terms{Clock: match.Clock{Bank: match.MaxClock - time.Minute, Increment: match.MaxClock - time.Minute}, Hints: true, Unrated: true, Order: match.ByLot,
		Sets: match.MaxSets, Shuffle: true}
	var known friend
	known.game.ID = 99_999_999
	for _, draft := range append(engine.Rulesets(), engine.Ruleset{}) {
		game := press.ComputerGame{Rules: draft, Level: match.Medium, Side: engine.North, Terms: terms}
		for _, rows := range [][][]chat.Button{
			invitePicker(v, known, press.Proposal{Rules: draft, Terms: terms}).Buttons, invitePicker(v, known, press.Proposal{Terms: terms, PickingTerms: true}).Buttons,
			{{boards.Proposing(press.Challenge)("Play", press.Proposal{Rules: draft, Terms: terms})}},
			computerMenu(v, game).Buttons, levelPicker(v, game).Buttons,
		} {
			if len(rows) > boards.MaxRows {
				t.Errorf("%v: %d rows", draft, len(rows))
			}
			seen := map[string]bool{}
			for _, row := range rows {
				for _, b := range row {
					if len(row) > boards.MaxPerRow || len(b.Data) > maxData || seen[b.Data] {
						t.Errorf("%v: %q is too long, repeated, or in too long a row", draft, b.Data)
					}
					seen[b.Data] = true
				}
			}
		}
	}
}
