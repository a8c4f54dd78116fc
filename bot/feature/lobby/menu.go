package lobby

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// Both take a [press.ComputerGame] whose rules are the draft, and rewrite the pressed message.
const (
	// verbDraftPlay shows the games, and verbLevels the levels.
	verbDraftPlay press.Verb = "play?"
	verbLevels    press.Verb = "level?"
)

// pickComputerButton offers the games, over a button for the level and one for who begins.
func pickComputerButton(r *action.Request, d press.Data) error {
	chosen, err := press.ParseComputerGame(d.Arg)
	switch {
	case err != nil:
		return r.RefuseButton()
	case d.Verb == verbLevels:
		r.Replace(levelPicker(r.Voice, chosen))
	case d.Verb == press.PickComputer && d.Arg == "":
		r.Reply(computerMenu(r.Voice, chosen))
	default:
		r.Replace(computerMenu(r.Voice, chosen))
	}
	return nil
}

func computerMenu(v render.Voice, chosen press.ComputerGame) chat.Message {
	intro := v.Say("computer.pick_own")
	if chosen.Level != 0 {
		intro = v.Say("computer.pick", render.Word("Level", v.Level(chosen.Level)))
	}
	swapped := chosen
	swapped.Side = chosen.Side.Other()
	terms := []chat.Button{
		press.Button(v.Label("computer.levels"), verbLevels, chosen.String()),
		press.Button(boards.Ticked(v.Label("computer.second"), chosen.Side == engine.North), verbDraftPlay, swapped.String()),
	}
	return chat.Message{
		Text:    render.Join("\n\n", intro, v.PickerPage(chosen.Rules)),
		Buttons: append(computerPicker(v, chosen).Buttons(), terms), Private: true,
	}
}

func levelPicker(v render.Voice, chosen press.ComputerGame) chat.Message {
	button := func(label string, level match.Level) chat.Button {
		game := chosen
		game.Level = level
		return press.Button(boards.Ticked(label, level == chosen.Level), verbDraftPlay, game.String())
	}
	var levels []chat.Button
	for _, level := range match.Levels() {
		levels = append(levels, button(v.Level(level), level))
	}
	return chat.Message{
		Text:    v.Say("computer.pick_level", topLevel),
		Buttons: append(boards.Rows(levels, 2), []chat.Button{button(v.Label("computer.own_level"), 0)}), Private: true,
	}
}

// computerPicker offers games on the terms of game, whose rules are the draft.
func computerPicker(v render.Voice, game press.ComputerGame) boards.GamePicker {
	button := func(verb press.Verb) boards.RulesetButton {
		return func(label string, rules engine.Ruleset) chat.Button {
			game.Rules = rules
			return press.Button(label, verb, game.String())
		}
	}
	return boards.GamePicker{Voice: v, Draft: game.Rules, Choose: button(press.Play), Redraft: button(verbDraftPlay)}
}
