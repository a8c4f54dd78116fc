package bot

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// proposal is what a challenge asks for. Its rules are zero if no game is named.
type proposal struct {
	rules engine.Ruleset
	terms match.Terms
}

// proposal reads a game, house rules, a time per move and hints, in any order.
func (r *request) proposal(args typed.Args) (proposal, error) {
	rest, perMove, timed := args.Duration()
	rest, hints := rest.Take(hintsWord, "hint", "ipucu")
	_, unknown := namedRuleset(rest.Words)
	numeric := func(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }
	if timed && !fitsClock(perMove) || slices.ContainsFunc(unknown, numeric) {
		return proposal{}, r.refuse("refuse.bad_time")
	}
	rules, err := r.ruleset(rest.Words)
	if why, refused := r.explain(err); refused && !r.ev.Private && len(r.ev.Mentions) == 0 {
		// The stray word may be somebody's name.
		err = refusal{render.Join(" ", why, r.voice.Say("refuse.mention"))}
	}
	return proposal{rules, match.Terms{PerMove: perMove.Round(time.Minute), Hints: hints}}, err
}

func fitsClock(perMove time.Duration) bool {
	return perMove >= match.MinPerMove && perMove <= match.MaxPerMove
}

// ruleset reads a game and its house rules. It is zero if there are no words.
func (r *request) ruleset(words []string) (engine.Ruleset, error) {
	rules, rest := namedRuleset(words)
	switch {
	case len(rest) == 0:
		return rules, nil
	case rules.IsZero():
		return rules, r.refuse("refuse.unknown_game", render.Quoted("Word", rest[0]), render.Word("Games", gameNames()))
	case namesGame(rest[0]):
		other, _ := typed.Game(rest[0])
		return rules, r.refuse("refuse.two_games", render.Word("Game", r.voice.Title(rules.Base())), render.Word("Other", r.voice.Title(other)))
	case len(rules.Options()) == 0:
		return rules, r.refuse("refuse.no_house_rules", render.Quoted("Word", rest[0]), render.Word("Game", r.voice.Title(rules)))
	default:
		return rules, r.refuse("refuse.unknown_house_rule", render.Quoted("Word", rest[0]),
			render.Word("Game", r.voice.Title(rules.Base())), render.Word("Options", strings.Join(rules.Options(), ", ")))
	}
}

const hintsWord = "hints"

// String writes a proposal for a button: "lamlameta+round 12h0m0s hints".
func (p proposal) String() string {
	text := p.rules.String()
	if p.terms.PerMove > 0 {
		text += " " + p.terms.PerMove.String()
	}
	if p.terms.Hints {
		text += " " + hintsWord
	}
	return text
}

func parseProposal(arg string) (proposal, bool) {
	var p proposal
	rest, hints := strings.CutSuffix(arg, " "+hintsWord)
	name, perMove, _ := strings.Cut(rest, " ")
	p.terms.Hints = hints
	p.rules, _ = engine.ParseRuleset(name)
	if d, _ := time.ParseDuration(perMove); fitsClock(d) {
		p.terms.PerMove = d.Round(time.Minute)
	}
	// Whatever did not parse reads back differently.
	return p, p.String() == arg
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
