package study

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/boards"
	"mancalabot/bot/internal/computer"
	"mancalabot/bot/internal/press"
	"mancalabot/engine"
	"mancalabot/engine/search"
	"mancalabot/render"
)

// verbHomework answers a position that somebody has posted. Its argument is a hole and, if
// that can be played, how many counters it costs: "c:4". So nothing need be stored. The data
// is no secret: nothing is scored, and anybody may press each hole in turn.
const verbHomework press.Verb = "set"

// postNewest posts the position that the asker studied or picked last.
func postNewest(r *action.Request) error {
	record, ok := r.Tx.Study(r.Who.ID, 0)
	if !ok || !computer.Sows(record) {
		return r.Refuse("study.nothing_to_post")
	}
	b := board{shown: record}
	b.source.Game = record
	if rated, nearRated := b.ratedGame(r); nearRated {
		return r.Refuse("study.silent", action.GameID(rated))
	}
	return postPuzzle(r, record.SouthToMove())
}

func postPuzzle(r *action.Request, g engine.Game) error {
	v, pictured := r.Voice, r.Can.ShowPictures && render.Style(r.Chat.Style) == render.Picture
	text := func(style render.Style) chat.Text {
		return render.Join("\n\n", render.Join("\n",
			v.Say("study.set_by", render.Word("Game", v.Title(g.Ruleset())), render.With("Player", v.Name(r.Who))),
			v.Board(style, g.Ruleset(), g.Position(), render.Names{v.Say("puzzle.south"), v.Say("puzzle.north")})), v.Say("study.task"))
	}
	r.Reply(chat.Message{Text: v.Say("coach.busy")})
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		a, err := r.Computer.Analyse(ctx, r.Who.ID, g)
		if err != nil {
			return m
		}
		m.Text, m.Buttons = text(render.Style(r.Chat.Style)), [][]chat.Button{boards.HoleRow(g, func(label, hole string) chat.Button {
			if i := slices.IndexFunc(a.Choices, func(c search.Choice) bool { return c.Move.String() == hole }); i >= 0 {
				hole += fmt.Sprintf(":%d", int(math.Round(a.Choices[0].Score-a.Choices[i].Score)))
			}
			return press.Button(label, verbHomework, hole)
		})}
		if !pictured {
			return m
		}
		return r.Renderer.WithDiagram(ctx, m, v.PuzzleDiagram(search.Puzzle{Game: g}), text(render.Counts))
	})
	return nil
}

func homeworkButton(r *action.Request, d press.Data) error {
	letter, counters, playable := strings.Cut(d.Arg, ":")
	cost, err := strconv.Atoi(counters)
	hole := render.Word("Hole", strings.ToUpper(letter))
	switch _, ok := press.ParseHole(letter); {
	case !ok || playable && (err != nil || cost < 0):
		return r.RefuseButton()
	case !playable:
		return r.Refuse("study.unplayable", hole)
	case cost == 0:
		r.Tell(r.Voice.Say("study.best", hole))
	default:
		r.Tell(r.Voice.Say("study.not_best", hole, render.Number("Cost", cost)))
	}
	return nil
}
