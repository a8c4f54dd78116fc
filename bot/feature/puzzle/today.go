package puzzle

import (
	"context"
	"fmt"
	"regexp"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/engine"
	"mancalabot/engine/puzzle"
	"mancalabot/render"
)

const (
	// verbPuzzleOf sets the day's puzzle of a game.
	verbPuzzleOf press.Verb = "puzzle?"
	// verbPuzzle answers a puzzle: "game:number:hole".
	verbPuzzle press.Verb = "puzzle"
)

func puzzleOfButton(r *action.Request, d press.Data) error {
	game, err := engine.ParseRuleset(d.Arg)
	if err != nil {
		return r.RefuseButton()
	}
	p, err := todaysPuzzle(game, r.Now)
	if err == nil {
		showPuzzle(r, p)
	}
	return err
}

// dayOf counts the days of UTC.
func dayOf(t time.Time) int { return int(t.Sub(time.Unix(0, 0)) / (24 * time.Hour)) }

func todaysPuzzle(game engine.Ruleset, now time.Time) (puzzle.Puzzle, error) {
	p, ok := puzzle.OfDay(game, dayOf(now))
	if !ok {
		return p, fmt.Errorf("%v has no puzzles", game)
	}
	return p, nil
}

// puzzleButtons are a row of holes, the rules, and the way to a rated puzzle.
func puzzleButtons(v render.Voice, p puzzle.Puzzle) [][]chat.Button {
	holes := boards.HoleRow(p.Start(), func(label, hole string) chat.Button {
		return press.Button(label, verbPuzzle, fmt.Sprintf("%s:%d:%s", p.Line.Ruleset().Name(), p.Number, hole))
	})
	return [][]chat.Button{holes, {boards.RulesButton(v, p.Line.Ruleset()), nextButton(v, verbRated, p.Line.Ruleset())}}
}

func showPuzzle(r *action.Request, p puzzle.Puzzle) {
	v, buttons := r.Voice, puzzleButtons(r.Voice, p)
	task := v.Say("daily.task")
	// A group would read a typed answer.
	if r.InOwnChat() {
		task = v.Say("puzzle.task", render.Word("Game", p.Line.Ruleset().Name()))
	}
	r.ExpectHole(buttons[0])
	shown := setting(v, p, headings[puzzle.Daily], task)
	r.Reply(chat.Message{Text: shown.text(r.OwnStyle()), Buttons: buttons})
	r.Illustrate(shown.diagram(), shown.text(render.Counts))
}

// setting is the page that sets a daily puzzle.
func setting(v render.Voice, p puzzle.Puzzle, heading render.Key, howToAnswer chat.Text) page {
	shown := pageOf(v, p, heading)
	return shown.showing(shown.game, shown.task(shown.game), howToAnswer)
}

var puzzleArg = regexp.MustCompile(`^([^:]+):(\d{1,6}):([a-z])$`)

// readAnswer reads an argument whose pattern captures a game's name, a puzzle's number and a hole.
func readAnswer(pattern *regexp.Regexp, arg string) (p puzzle.Puzzle, hole engine.Move, ok bool) {
	found := pattern.FindStringSubmatch(arg)
	if found == nil {
		return p, hole, false
	}
	p, ok = listed(puzzle.Daily, found[1], found[2])
	return p, engine.Move(found[3][0] - 'a'), ok
}

func puzzleAnswerButton(r *action.Request, d press.Data) error {
	if p, hole, ok := readAnswer(puzzleArg, d.Arg); ok {
		return judge(r, p, hole)
	}
	return r.RefuseButton()
}

// answerArg is the argument of a link that answers a puzzle: "mangala18c".
var answerArg = regexp.MustCompile(`^([a-z]+)(\d{1,6})([a-z])$`)

func answerLinkTo(p puzzle.Puzzle, hole engine.Move) startlink.Link {
	return startlink.Link{Kind: startlink.Answer, Arg: fmt.Sprintf("%s%d%v", linkName(p.Line.Ruleset()), p.Number, hole)}
}

func answerLink(r *action.Request, link startlink.Link) error {
	if p, hole, ok := readAnswer(answerArg, link.Arg); ok {
		return judge(r, p, hole)
	}
	return r.RefuseGame(link.Arg)
}

// judge answers in private, and leaves the puzzle standing for the others.
func judge(r *action.Request, p puzzle.Puzzle, hole engine.Move) error {
	typedInPublic := !r.Pressed() && !r.Can.ReplyPrivately
	if typedInPublic && !r.FromPerson() {
		return r.Refuse("puzzle.anonymous")
	}
	after, err := r.TryAnswer(p.Start(), hole)
	if err != nil {
		return err
	}
	if hole != p.Line.Move(0) {
		refuteDaily(r, p, hole, after)
		return nil
	}
	// If the count rose after an answer that everybody can read, they would know that it is right.
	if !typedInPublic {
		if err := countSolver(r, p); err != nil {
			return err
		}
	}
	v, shown := r.Voice, pageOf(r.Voice, p, headings[puzzle.Daily])
	right, line := v.Say("puzzle.right", render.Hole("Hole", hole)), r.AdviceGuard().Trim(p.Line, 1)
	if r.Pressed() && !r.Can.ReplyPrivately {
		r.Answer(shown.inDialog(render.Join("\n", right, shown.idea(line)), "solver.solution", line))
		return nil
	}
	row := []chat.Button{stepButton(v.Label("solver.steps"), puzzle.Daily, p, 1), nextButton(v, verbRated, p.Line.Ruleset())}
	r.ReplyPrivate(chat.Message{Text: render.Join("\n", right, shown.solution(line)), Buttons: [][]chat.Button{row}}, answerLinkTo(p, hole))
	return nil
}

// refuteDaily tells the asker alone what would follow a wrong hole, which leads to after.
func refuteDaily(r *action.Request, p puzzle.Puzzle, hole engine.Move, after engine.Game) {
	shown, brief := pageOf(r.Voice, p, headings[puzzle.Daily]), r.Voice.Say("puzzle.wrong", render.Hole("Hole", hole))
	explained := func(ctx context.Context) chat.Text {
		return shown.inDialog(brief, "solver.line", r.Computer.PlayOn(ctx, r.Who.ID, p.Goal, after, false))
	}
	if r.Pressed() {
		r.Answer(brief)
		r.AnswerAfterwards(explained)
		return
	}
	next := []chat.Button{nextButton(r.Voice, verbRated, p.Line.Ruleset())}
	r.ReplyPrivate(chat.Message{Text: brief, Buttons: [][]chat.Button{next}}, answerLinkTo(p, hole))
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		m.Text = explained(ctx)
		return m
	})
}
