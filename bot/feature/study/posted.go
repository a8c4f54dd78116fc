package study

import (
	"context"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/computer"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
	"mancalabot/render"
)

const (
	// verbPosted answers a position that somebody has posted. Its argument is a [postedAnswer].
	verbPosted press.Verb = "ask"
	// verbPostedBare is on older posts. Its argument is a hole and, if that can be played, an
	// estimate of how many counters it costs: "c:4".
	verbPostedBare press.Verb = "set"
)

// postNewest posts the position that the asker studied or picked last.
func postNewest(r *action.Request) error {
	record, ok := kept(r.Tx, r.Who.ID, 0)
	if !ok || !computer.AwaitsSowing(record) {
		return r.Refuse("study.nothing_to_post")
	}
	if err := r.AdviceGuard().Check(record); err != nil {
		return r.RefuseAdvice(err)
	}
	return postPuzzle(r, record.SouthToMove())
}

func postPuzzle(r *action.Request, g engine.Game) error {
	v, pictured := r.Voice, r.Can.ShowPictures && render.Style(r.Chat.Style) == render.Picture
	text := func(style render.Style) chat.Text {
		return render.Join("\n\n", render.Join("\n",
			v.Say("study.set_by", render.Word("Game", v.Title(g.Ruleset())), render.With("Player", v.Name(r.Who))),
			v.Board(style, g.Ruleset(), g.Position(), v.Sides())), v.Say("study.task"))
	}
	r.Reply(chat.Message{Text: v.Say("coach.busy")})
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		a, err := r.Computer.Analyse(ctx, r.Who.ID, match.Match{Game: g}, g)
		if err != nil {
			m.Text = r.WhyNoAdvice(err)
			return m
		}
		m.Text, m.Buttons = text(render.Style(r.Chat.Style)), [][]chat.Button{boards.HoleRow(g, func(label, letter string) chat.Button {
			answer := postedAnswer{game: g, hole: moveOf(letter[0])}
			if g.Ruleset().Moves(g.Position()).Has(answer.hole) {
				verdict := search.Judge(a.Moves, answer.hole)
				answer.grade, answer.cost = verdict.Grade, rounded(verdict.Cost)
			}
			return press.Button(label, verbPosted, answer.String())
		})}
		if !pictured {
			return m
		}
		return r.Renderer.WithDiagram(ctx, m, v.Diagram(g, v.Sides()), text(render.Counts))
	})
	return nil
}

func postedButton(r *action.Request, d press.Data) error {
	answer, ok := parsePostedAnswer(d.Arg)
	if !ok {
		return r.RefuseButton()
	}
	if _, err := r.TryAnswer(answer.game, answer.hole); err != nil {
		return err
	}
	r.Tell(graded(r.Voice, answer.hole, answer.grade, answer.cost))
	return nil
}

// barePostedButton knows neither the position nor whether the cost was proven.
func barePostedButton(r *action.Request, d press.Data) error {
	letter, counters, playable := strings.Cut(d.Arg, ":")
	cost, err := strconv.Atoi(counters)
	hole, ok := press.ParseHole(letter)
	switch {
	case !ok || playable && (err != nil || cost < 0):
		return r.RefuseButton()
	case !playable:
		return r.Refuse("study.unplayable", render.Hole("Hole", hole))
	}
	if err := r.AdviceGuard().CheckUnknown(); err != nil {
		return r.RefuseAdvice(err)
	}
	grade := search.Unsettled
	if cost >= search.Margin {
		grade = search.ProbablyWorse
	}
	r.Tell(graded(r.Voice, hole, grade, cost))
	return nil
}

var gradeKeys = map[search.Grade]render.Key{
	search.Best: "study.best", search.Unsettled: "study.unsettled", search.ProbablyWorse: "study.probably_not_best", search.Worse: "study.not_best",
}

// graded judges an answer to a posted position, briefly enough for a toast.
func graded(v render.Voice, hole engine.Move, grade search.Grade, cost int) chat.Text {
	return v.Say(gradeKeys[grade], render.Hole("Hole", hole), render.Number("Cost", cost))
}
