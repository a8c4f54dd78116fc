package puzzle

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/engine"
	"mancalabot/engine/puzzle"
	"mancalabot/render"
	"mancalabot/store/kv"
)

const (
	// verbRated sends a game's next rated puzzle in a new message.
	verbRated press.Verb = "rated"
	// verbNext puts it in place of the pressed one.
	verbNext press.Verb = "next"
	// verbSolve plays a move of a rated puzzle: "game:number:moves so far:hole".
	// Without the hole, it shows the position again.
	verbSolve press.Verb = "solve"
)

// attempt is a rated puzzle as its solver sees it.
type attempt struct {
	solver *solver
	puzzle puzzle.Puzzle
	// game is the solution so far, and then the wrong move if there was one.
	game  engine.Game
	wrong bool
	// from is the index in game of the first move that the solver has yet to be told of.
	from int
	// ratingChange is what the latest move did to the solver's rating.
	ratingChange int
	// practice is set if the puzzle no longer counts.
	practice bool
}

// solved reports whether the whole solution is on the board.
func (a attempt) solved() bool { return !a.wrong && a.game.Len() == a.puzzle.Asked }

func nextButton(v render.Voice, verb press.Verb, game engine.Ruleset) chat.Button {
	return press.Button(v.Label("solver.next"), verb, game.Name())
}

func ratedButton(r *action.Request, d press.Data) error {
	game, err := engine.ParseRuleset(d.Arg)
	if err != nil {
		return r.RefuseButton()
	}
	if d.Verb == verbNext {
		return showRated(r, game, r.Replace)
	}
	return sendRated(r, game)
}

// linkName leaves out the hyphens of a game's name, which a link does not keep.
func linkName(game engine.Ruleset) string { return strings.ReplaceAll(game.Name(), "-", "") }

// gameNamed returns the game of a name or a [linkName], or zero.
func gameNamed(name string) engine.Ruleset {
	for _, game := range engine.Games() {
		if game.Name() == name || linkName(game) == name {
			return game
		}
	}
	return engine.Ruleset{}
}

// listed returns the puzzle that a button or a link names.
func listed(list puzzle.List, game, digits string) (puzzle.Puzzle, bool) {
	number, _ := strconv.Atoi(digits) // no puzzle has the number 0
	return list.Get(gameNamed(game), number)
}

func ratedLink(r *action.Request, link startlink.Link) error {
	if game := gameNamed(link.Arg); !game.IsZero() {
		return sendRated(r, game)
	}
	return r.RefuseGame(link.Arg)
}

// sendRated keeps the puzzle private, since its buttons rewrite it.
func sendRated(r *action.Request, game engine.Ruleset) error {
	if r.Pressed() && !r.Can.ReplyPrivately {
		r.Tell(r.Voice.Say("solver.sent"))
	}
	return showRated(r, game, func(m chat.Message) { r.ReplyPrivate(m, startlink.Link{Kind: startlink.Puzzle, Arg: linkName(game)}) })
}

func showRated(r *action.Request, game engine.Ruleset, send func(chat.Message)) error {
	if !r.FromPerson() {
		return r.Refuse("refuse.anonymous")
	}
	s := loadSolver(r, game)
	p, err := s.next()
	if err != nil {
		return err
	}
	solvers.Save(r.Tx, kv.Named(r.Who.ID), s.record())
	showAttempt(r, attempt{solver: &s, puzzle: p, game: p.Line.Rewind(s.Played), from: s.Played}, send)
	return nil
}

var solveArg = regexp.MustCompile(`^([^:]+):(\d{1,6}):(\d{1,3}):([a-z]?)$`)

// solveButton rates only a move at the place that the asker's open puzzle has reached.
// Any other, such as a second try or a double tap, is practice.
func solveButton(r *action.Request, d press.Data) error {
	found := solveArg.FindStringSubmatch(d.Arg)
	if found == nil {
		return r.RefuseButton()
	}
	p, ok := listed(puzzle.Rated, found[1], found[2])
	played, _ := strconv.Atoi(found[3]) // it is a few digits
	if !ok || played >= p.Asked || p.Line.Rewind(played).Position().Turn() != engine.South {
		return r.RefuseButton()
	}
	s := loadSolver(r, p.Line.Ruleset())
	a := attempt{solver: &s, puzzle: p, game: p.Line.Rewind(played), from: played, practice: s.Open != p.Number}
	if found[4] != "" {
		after, err := r.TryAnswer(a.game, engine.Move(found[4][0]-'a'))
		if err != nil {
			return err
		}
		a.game, a.wrong = followSolution(p, after)
		if !a.practice && s.Played == played {
			before := s.rating()
			if s.Played = a.game.Len(); a.wrong || a.solved() {
				s.finish(p, !a.wrong)
			}
			a.ratingChange = s.rating() - before
			solvers.Save(r.Tx, kv.Named(r.Who.ID), s.record())
		}
	}
	showAttempt(r, a, r.Replace)
	return nil
}

// followSolution adds north's answer to g, unless g's last move was wrong.
func followSolution(p puzzle.Puzzle, g engine.Game) (_ engine.Game, wrong bool) {
	if g != p.Line.Rewind(g.Len()) {
		return g, true
	}
	for g.Len() < p.Asked && g.Position().Turn() == engine.North {
		g = p.Line.Rewind(g.Len() + 1)
	}
	return g, false
}

func showAttempt(r *action.Request, a attempt, send func(chat.Message)) {
	v, p, standing := r.Voice, pageOf(r.Voice, a.puzzle, headings[puzzle.Rated]), a.standing(r.Voice)
	var finish func(context.Context) page
	switch {
	case a.wrong:
		p, finish = p.refuted(a.game, a.from, standing), func(ctx context.Context) page {
			return p.refuted(r.Computer.PlayOn(ctx, r.Who.ID, p.goal, a.game, false), a.from, standing)
		}
	case a.solved():
		line := r.AdviceGuard().Trim(a.puzzle.Line, a.game.Len())
		p = p.showing(a.game, v.Say("solver.solved", render.Hole("Hole", a.puzzle.Line.Move(a.from))), p.solution(line), standing)
	default:
		p = p.showing(a.game, a.progress(v), p.task(a.game), v.Say("solver.task"), standing)
	}
	p.send(r, send, attemptButtons(r, a), finish)
}

// progress tells of a right move that does not end the solution, if one has just been made.
func (a attempt) progress(v render.Voice) chat.Text {
	if a.from == a.game.Len() {
		return nil
	}
	hole := render.Hole("Hole", a.puzzle.Line.Move(a.from))
	if a.game.Len() == a.from+1 {
		return v.Say("solver.again", hole)
	}
	return v.Say("solver.answered", hole, slices.Concat(v.Turns(a.game, a.from+1, v.Sides())...).Holes())
}

func (a attempt) standing(v render.Voice) chat.Text {
	key := render.Key("solver.standing")
	if a.practice {
		key = "solver.practice"
	} else if a.ratingChange != 0 {
		key = "solver.changed"
	}
	return v.Say(key, render.Word("Game", v.Title(a.game.Ruleset().Base())), render.Number("Rating", a.solver.rating()), render.Word("Change", fmt.Sprintf("%+d", a.ratingChange)),
		render.Number("Streak", a.solver.Streak), render.Number("Best", a.solver.BestStreak))
}

func attemptButtons(r *action.Request, a attempt) [][]chat.Button {
	game := a.game.Ruleset()
	solve := func(label string, played int, hole string) chat.Button {
		return press.Button(label, verbSolve, fmt.Sprintf("%s:%d:%d:%s", game.Name(), a.puzzle.Number, played, hole))
	}
	next := nextButton(r.Voice, verbNext, game)
	switch {
	case a.wrong:
		return [][]chat.Button{{solve(r.Voice.Label("solver.retry"), a.from, ""), stepButton(r.Voice.Label("solver.show"), puzzle.Rated, a.puzzle, a.from+1)}, {next}}
	case a.solved():
		return [][]chat.Button{{stepButton(r.Voice.Label("solver.steps"), puzzle.Rated, a.puzzle, 1), next}}
	}
	holes := boards.HoleRow(a.game, func(label, hole string) chat.Button { return solve(label, a.game.Len(), hole) })
	r.ExpectHole(holes)
	row := []chat.Button{boards.RulesButton(r.Voice, game)}
	if a.practice {
		row = append(row, next)
	}
	return [][]chat.Button{holes, row}
}
