package lobby

import (
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/press"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// readProposal reads a game, house rules, a time per move and hints, in any order.
func readProposal(r *action.Request, args typed.Args) (press.Proposal, error) {
	clock, rest := args.Cut("time")
	rest, perMove, timed := rest.Duration()
	if clock.Given() {
		if clock, perMove, timed = clock.Duration(); len(clock.Words) > 0 {
			return press.Proposal{}, r.Refuse("refuse.bad_time")
		}
	}
	rest, hints := rest.TakeAny("input.hints")
	_, unknown := typed.NamedRuleset(rest.Words)
	numeric := func(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }
	_, chessClock := rest.TakeAny("input.chess_clocks")
	if chessClock || timed && !press.FitsClock(perMove) || slices.ContainsFunc(unknown, numeric) {
		return press.Proposal{}, r.Refuse("refuse.bad_time")
	}
	rules, err := r.Ruleset(rest.Words)
	if why, refused := action.Reason(err); refused && !r.InOwnChat() && len(r.Event.Mentions) == 0 {
		// The stray word may be somebody's name.
		err = action.Refusal(render.Join(" ", why, r.Voice.Say("refuse.mention")))
	}
	return press.Proposal{Rules: rules, Terms: match.Terms{PerMove: perMove.Round(time.Minute), Hints: hints}}, err
}

// refuseArg refuses a button whose argument names a game that this release lacks.
func refuseArg(r *action.Request, err error) error {
	word, _ := errors.AsType[press.UnknownWord](err)
	return r.RefuseGame(string(word))
}

func suggestTimes() []chat.Suggestion {
	var all []chat.Suggestion
	for _, text := range []string{"1h", "12h", "1d", "3d", "7d"} {
		_, perMove, _ := typed.Args{Raw: text}.Duration()
		label := render.Everywhere(func(v render.Voice) string { return v.Terms(match.Terms{PerMove: perMove}).String() })
		all = append(all, chat.Suggestion{Label: label, Value: text})
	}
	return all
}
