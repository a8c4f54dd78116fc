package tournament

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"unicode"
	"unicode/utf8"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/play"
	"mancalabot/engine"
	"mancalabot/render"
)

// byteOrderMark tells Excel that a file is UTF-8.
const byteOrderMark = "\uFEFF"

var resultWords = map[engine.Result]string{engine.SouthWins: "south", engine.NorthWins: "north", engine.Draw: "draw"}

// export sends the workbook, and then the CSV. There may be thousands of games, so they are read after the transaction.
func export(r *action.Request, t Tournament) error {
	games := t.Contest.GamesPlayed()
	if games == 0 {
		return r.Refuse("tournament.nothing_to_export")
	}
	t.dropForgotten()
	send := func(extension string, caption chat.Text, write func(context.Context, io.Writer, *play.Tx, render.Voice) error) {
		r.ReplyEphemeral(r.Voice.Say("apology.busy"))
		r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
			var file bytes.Buffer
			if r.View(func(tx *play.Tx) error { return write(ctx, &file, tx, r.Voice) }) == nil {
				m.Text, m.File = caption, &chat.File{Name: fmt.Sprintf("tournament-%d.%s", t.ID, extension), Data: file.Bytes()}
			}
			return m
		})
	}
	send("xlsx", render.Join("\n", t.heading(r.Voice), r.Voice.Say("tournament.workbook")), t.writeWorkbook)
	send("csv", r.Voice.Say("tournament.exported", render.Count(games)), t.writeCSV)
	return nil
}

func (t Tournament) writeCSV(ctx context.Context, file io.Writer, tx *play.Tx, v render.Voice) error {
	rows := [][]string{{byteOrderMark + "round", "south", "north", "result", "record"}}
	for round, pairings := range t.Contest.Rounds {
		for _, p := range pairings {
			if err := ctx.Err(); err != nil {
				return err
			}
			for _, played := range p.Games {
				// A game that has been set aside as damaged has an empty record.
				rows = append(rows, []string{
					strconv.Itoa(round + 1), cell(t.name(v, played.South)), cell(t.name(v, p.North(played))),
					resultWords[played.Result], tx.RecordOf(played.ID),
				})
			}
		}
	}
	w := csv.NewWriter(file)
	w.UseCRLF = true
	return w.WriteAll(rows)
}

// cell puts an apostrophe before a name that a spreadsheet could take for a formula, a number or a date.
func cell(name chat.Text) string {
	text := name.String()
	if first, _ := utf8.DecodeRuneInString(text); !unicode.IsLetter(first) {
		return "'" + text
	}
	return text
}
