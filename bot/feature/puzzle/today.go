package puzzle

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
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

func todaysPuzzle(game engine.Ruleset, now time.Time) (puzzle.Daily, error) {
	p, ok := puzzle.DailyOf(game, int(now.Sub(time.Unix(0, 0))/(24*time.Hour)))
	if !ok {
		return p, fmt.Errorf("%v has no puzzles", game)
	}
	return p, nil
}

// puzzleButtons are a row of holes, and the way to a rated puzzle.
func puzzleButtons(v render.Voice, p puzzle.Daily) [][]chat.Button {
	holes := boards.HoleRow(p.Game, func(label, hole string) chat.Button {
		return press.Button(label, verbPuzzle, fmt.Sprintf("%s:%d:%s", p.Game.Ruleset().Name(), p.Number, hole))
	})
	return [][]chat.Button{holes, {nextButton(v, verbRated, p.Game.Ruleset())}}
}

func showPuzzle(r *action.Request, p puzzle.Daily) {
	v, buttons := r.Voice, puzzleButtons(r.Voice, p)
	task := v.Say("daily.task")
	// A group would read a typed answer.
	if r.InOwnChat() {
		task = v.Say("puzzle.task", render.Word("Game", p.Game.Ruleset().Name()))
	}
	r.ExpectHole(buttons[0])
	r.Reply(chat.Message{Text: puzzleText(v, p, r.OwnStyle(), "puzzle.heading", task), Buttons: buttons})
	r.Illustrate(v.Diagram(p.Game, v.Sides()), puzzleText(v, p, render.Counts, "puzzle.heading", task))
}

var puzzleArg = regexp.MustCompile(`^([^:]+):(\d{1,6}):([a-z])$`)

// readAnswer reads an argument whose pattern captures a game's name, a puzzle's number and a hole.
func readAnswer(pattern *regexp.Regexp, arg string, gameNamed func(string) engine.Ruleset) (p puzzle.Daily, hole engine.Move, ok bool) {
	found := pattern.FindStringSubmatch(arg)
	if found == nil {
		return p, hole, false
	}
	number, _ := strconv.Atoi(found[2]) // it is a few digits
	p, ok = puzzle.DailyOf(gameNamed(found[1]), number)
	return p, engine.Move(found[3][0] - 'a'), ok
}

func puzzleAnswerButton(r *action.Request, d press.Data) error {
	parse := func(name string) engine.Ruleset { game, _ := engine.ParseRuleset(name); return game }
	if p, hole, ok := readAnswer(puzzleArg, d.Arg, parse); ok {
		return judge(r, p, hole)
	}
	return r.RefuseButton()
}

// answerArg is the argument of a link that answers a puzzle: "mangala18c".
var answerArg = regexp.MustCompile(`^([a-z]+)(\d{1,6})([a-z])$`)

func answerLinkTo(p puzzle.Daily, hole engine.Move) startlink.Link {
	return startlink.Link{Kind: startlink.Answer, Arg: fmt.Sprintf("%s%d%v", linkName(p.Game.Ruleset()), p.Number, hole)}
}

func answerLink(r *action.Request, link startlink.Link) error {
	if p, hole, ok := readAnswer(answerArg, link.Arg, linkedGame); ok {
		return judge(r, p, hole)
	}
	return r.RefuseGame(link.Arg)
}

// judge answers in private, and leaves the puzzle standing for the others.
func judge(r *action.Request, p puzzle.Daily, hole engine.Move) error {
	typedInPublic := !r.Pressed() && !r.Can.ReplyPrivately
	if typedInPublic && !r.FromPerson() {
		return r.Refuse("puzzle.anonymous")
	}
	after, err := r.TryAnswer(p.Game, hole)
	if err != nil {
		return err
	}
	// If the count rose after an answer that everybody can read, they would know that it is right.
	if hole == p.Answer && !typedInPublic {
		if err := countSolver(r, p); err != nil {
			return err
		}
	}
	brief := verdict(r.Voice, p, hole)
	explained := func(ctx context.Context) chat.Text {
		if hole == p.Answer {
			return brief
		}
		return render.Join(" ", brief, refutation(r.Voice, r.Computer.Refute(ctx, r.Who.ID, after), 0))
	}
	if r.Pressed() {
		r.Answer(brief)
		r.AnswerAfterwards(explained)
		return nil
	}
	next := []chat.Button{nextButton(r.Voice, verbRated, p.Game.Ruleset())}
	r.ReplyPrivate(chat.Message{Text: brief, Buttons: [][]chat.Button{next}}, answerLinkTo(p, hole))
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		m.Text = explained(ctx)
		return m
	})
	return nil
}
