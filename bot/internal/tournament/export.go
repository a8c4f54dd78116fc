package tournament

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf8"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/engine"
	"mancalabot/render"
)

// byteOrderMark tells Excel that a file is UTF-8.
const byteOrderMark = "\uFEFF"

var resultWords = map[engine.Result]string{engine.SouthWins: "south", engine.NorthWins: "north", engine.Draw: "draw"}

// export sends a row for each finished game.
func export(r *action.Request, t tournament) error {
	rows := [][]string{{"round", "south", "north", "result", "record"}}
	for round, pairings := range t.Contest.Rounds {
		for _, p := range pairings {
			for _, played := range p.Games {
				// A game that has been set aside as damaged has an empty record.
				g, _ := r.Tx.Game(played.ID)
				rows = append(rows, []string{
					strconv.Itoa(round + 1), cell(t.name(r.Voice, played.South)), cell(t.name(r.Voice, p.North(played))),
					resultWords[played.Result], g.Game.String(),
				})
			}
		}
	}
	if len(rows) == 1 {
		return r.Refuse("tournament.nothing_to_export")
	}
	file := bytes.NewBufferString(byteOrderMark)
	w := csv.NewWriter(file)
	w.UseCRLF = true
	if err := w.WriteAll(rows); err != nil {
		return err
	}
	r.Reply(chat.Message{
		Text: render.Join("\n", t.heading(r.Voice), r.Voice.Say("tournament.exported", render.Count(len(rows)-1))), Private: true,
		File: &chat.File{Name: fmt.Sprintf("tournament-%d.csv", t.ID), Data: file.Bytes()},
	})
	return nil
}

// cell puts an apostrophe before a name that a spreadsheet could take for a formula, a number or a date.
func cell(name chat.Text) string {
	text := name.String()
	if first, _ := utf8.DecodeRuneInString(text); !unicode.IsLetter(first) {
		return "'" + text
	}
	return text
}
