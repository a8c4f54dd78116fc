package study

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"sync"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/boards"
	"mancalabot/bot/internal/press"
	"mancalabot/engine"
	"mancalabot/engine/search"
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
		setPuzzle(r, p)
	}
	return err
}

func todaysPuzzle(game engine.Ruleset, now time.Time) (search.Puzzle, error) {
	p, ok := search.PuzzleOf(game, int(now.Sub(time.Unix(0, 0))/(24*time.Hour)))
	if !ok {
		return p, fmt.Errorf("%v has no puzzles", game)
	}
	return p, nil
}

// puzzleButtons are a row of holes, and the way to a rated puzzle.
func puzzleButtons(v render.Voice, p search.Puzzle) [][]chat.Button {
	holes := boards.HoleRow(p.Game, func(label, hole string) chat.Button {
		return press.Button(label, verbPuzzle, fmt.Sprintf("%s:%d:%s", p.Game.Ruleset().Name(), p.Number, hole))
	})
	return [][]chat.Button{holes, {newNextButton(v, verbRated, p.Game.Ruleset())}}
}

func setPuzzle(r *action.Request, p search.Puzzle) {
	buttons := puzzleButtons(r.Voice, p)
	r.ExpectHole(buttons[0])
	r.Reply(chat.Message{Text: r.Voice.Puzzle(p, r.OwnStyle()), Buttons: buttons})
	r.Illustrate(r.Voice.PuzzleDiagram(p), r.Voice.Puzzle(p, render.Counts))
}

var puzzleArg = regexp.MustCompile(`^([^:]+):(\d{1,6}):([a-z])$`)

func puzzleAnswerButton(r *action.Request, d press.Data) error {
	found := puzzleArg.FindStringSubmatch(d.Arg)
	if found == nil {
		return r.RefuseButton()
	}
	game, _ := engine.ParseRuleset(found[1])
	number, _ := strconv.Atoi(found[2]) // it is a few digits
	p, ok := search.PuzzleOf(game, number)
	if !ok {
		return r.RefuseButton()
	}
	return judge(r, p, engine.Move(found[3][0]-'a'))
}

// judge answers in private where it can, and leaves the puzzle standing for the others.
func judge(r *action.Request, p search.Puzzle, hole engine.Move) error {
	after, err := playAnswer(r, p.Game, hole)
	if err != nil {
		return err
	}
	verdict := r.Voice.Verdict(p, hole)
	if hole != p.Answer {
		// The answer to a press cannot be finished later, so this short search runs here.
		verdict = render.Join(" ", verdict, r.Voice.Refutation(refute(context.Background(), after), 0))
	} else if err := countSolver(r, p); err != nil {
		return err
	}
	if r.Pressed() {
		r.Tell(verdict)
	} else {
		r.ReplyEphemeral(verdict, []chat.Button{newNextButton(r.Voice, verbRated, p.Game.Ruleset())})
	}
	return nil
}

// refuters stand apart from the computer's searchers, whose queue a refutation is too short to wait in.
var refuters = sync.Pool{New: func() any { return search.New(1) }}

func refute(ctx context.Context, g engine.Game) engine.Game {
	s := refuters.Get().(*search.Searcher)
	defer refuters.Put(s)
	return s.Refute(ctx, g)
}

// playAnswer is [playOrRefuse] for a hole that was read from any letter. One beyond every
// board must be refused as no hole, and not be taken for a lot.
func playAnswer(r *action.Request, g engine.Game, hole engine.Move) (engine.Game, error) {
	if _, ok := hole.Column(); !ok {
		hole = 'z' - 'a'
	}
	return playOrRefuse(r, g, hole)
}
