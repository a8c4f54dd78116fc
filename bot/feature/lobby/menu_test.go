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
	v, terms := render.VoiceFor("en"), match.Terms{PerMove: match.MaxPerMove - time.Minute, Hints: true, Sets: match.MaxSets, Shuffle: true}
	for _, draft := range append(engine.Rulesets(), engine.Ruleset{}) {
		game := press.ComputerGame{Rules: draft, Level: match.Medium, Side: engine.North, Terms: terms}
		for _, rows := range [][][]chat.Button{
			boards.ProposalPicker(v, press.Proposal{Rules: draft, Terms: terms}, press.Invite, verbDraftInvite),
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
