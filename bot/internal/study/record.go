package study

import (
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// readRecord reads a record, a game's name, or a position that fits only one game. The note, if any, is for the reader.
func readRecord(r *action.Request, args typed.Args) (g engine.Game, note chat.Text, err error) {
	text := strings.Trim(args.Raw, "`\n ")
	if g, err = engine.ParseRecord(text); err == nil {
		return g, nil, nil
	}
	if rules, rest := typed.NamedRuleset(args.Words); !rules.IsZero() && len(rest) == 0 && !strings.Contains(text, "/") {
		return engine.NewGame(rules), nil, nil
	}
	var fits []string
	for _, rules := range engine.Games() {
		if found, err := engine.ParseRecord(rules.String() + " " + text); err == nil && strings.Contains(text, "/") {
			g, fits = found, append(fits, rules.Name())
		}
	}
	switch len(fits) {
	case 0:
		return g, nil, r.Refuse("study.unreadable", render.With("Why", chat.Text{{Kind: chat.Verbatim, Text: chat.Cut(err.Error(), 200)}}))
	case 1:
		return g, nil, nil
	default:
		return g, nil, r.Refuse("study.which_game", render.Word("Games", strings.Join(fits, ", ")))
	}
}
