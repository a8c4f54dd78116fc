package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/notation"
	"mancalabot/render"
)

type replayCmd struct {
	JSON bool   `name:"json" help:"Print one line of JSON for each record: every position, and the result."`
	File string `arg:"" optional:"" help:"Records, one a line, or OGN (default: standard input)."`
}

func (c replayCmd) Run(p process) error {
	return processRecords(c.File, c.JSON, "replayed", p, func(r notation.Record) error {
		if c.JSON {
			return writeJSON(p.stdout, r.Game)
		}
		return printGame(p.stdout, r)
	})
}

func writeJSON(w io.Writer, g engine.Game) error {
	positions := make([]string, 0, g.Len())
	for _, p := range g.All() {
		positions = append(positions, p.String())
	}
	return json.NewEncoder(w).Encode(struct {
		Positions []string `json:"positions"`
		Result    string   `json:"result"`
	}{positions, g.Position().Result().String()})
}

// printGame writes a game's final board, its last moves and how it stands.
func printGame(w io.Writer, r notation.Record) error {
	g := r.Game
	v, rules := render.VoiceFor(chat.Fallback), g.Ruleset()
	names := render.Names{{{Text: "South"}}, {{Text: "North"}}}
	title := v.Title(rules)
	if r.Players != [2]string{} {
		title += fmt.Sprintf("\nSouth %q, North %q", cmp.Or(r.Players[engine.South], "?"), cmp.Or(r.Players[engine.North], "?"))
	}
	text := fmt.Sprintf("%s\n%s\n\n", title, v.Board(render.Text, rules, g.Position(), names))
	if story := v.DescribeMoves(g, 0, names).String(); story != "" {
		text += story + "\n"
	}
	_, err := fmt.Fprintf(w, "%s%s\n\n", text, statusLine(g.Position(), names))
	return err
}

func statusLine(p engine.Position, names render.Names) string {
	winner, won := p.Result().Winner()
	switch {
	case won:
		return names[winner].String() + " wins."
	case p.Result() == engine.Draw:
		return "A draw."
	case p.Phase() == engine.LotDue:
		return "A lot is due."
	}
	return names[p.Turn()].String() + " to move."
}
