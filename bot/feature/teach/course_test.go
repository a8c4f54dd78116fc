package teach

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// goal is what a lesson's task asks for, in terms that the engine can judge. A
// field that is left out asks nothing.
type goal struct {
	Ends      string // the last hole sown, as in "north e", or "store"
	Laps      int
	Skips     int
	Takes     []int // the counters in each hole captured
	Reaches   int   // the learner's winnings, at least
	Closes    int   // the holes that north cannot refill
	Safe      bool  // no reply captures
	Opens     bool
	Vacates   bool // the hole played is left empty
	Again     bool // the learner earns another move
	Void      bool // a capture would empty a row, and takes nothing
	Feeds     bool
	Continues bool // the game is not over
	Wins      bool // the game is over, and the learner has more
	Forced    bool // there is no other move
}

func (g goal) metBy(after engine.Game) bool {
	move := after.Traces(0)[0]
	shows := func(kind engine.StepKind) bool { return len(stepsOf(move, kind)) > 0 }
	over := move.After.Phase() == engine.Over
	var takes []int
	for _, step := range stepsOf(move, engine.Capture) {
		takes = append(takes, step.Count)
	}
	return (g.Ends == "" || g.Ends == lastSown(move)) &&
		(g.Laps == 0 || g.Laps == len(stepsOf(move, engine.Lift))) &&
		(g.Skips == 0 || g.Skips == len(stepsOf(move, engine.Skip))) &&
		(g.Takes == nil || slices.Equal(g.Takes, takes)) &&
		g.Reaches <= move.After.Won(engine.South) &&
		(g.Closes == 0 || g.Closes == closedInNorth(move.After)) &&
		(!g.Safe || !canCapture(after)) &&
		(!g.Opens || move.Before.Phase() == engine.Opening) &&
		(!g.Vacates || move.After.Count(stepsOf(move, engine.Lift)[0].Hole) == 0) &&
		(!g.Again || shows(engine.Again)) &&
		(!g.Void || shows(engine.Void)) &&
		(!g.Feeds || shows(engine.Fed)) &&
		(!g.Continues || !over) &&
		(!g.Wins || over && move.After.Lead(engine.South) > 0) &&
		(!g.Forced || len(slices.Collect(after.Ruleset().Moves(move.Before).All())) == 1)
}

func stepsOf(move engine.Trace, kind engine.StepKind) []engine.Step {
	return slices.DeleteFunc(slices.Clone(move.Steps), func(step engine.Step) bool { return step.Kind != kind })
}

func closedInNorth(p engine.Position) (n int) {
	for column := range p.Columns() {
		if p.Closed(engine.Hole{Side: engine.North, Column: column}) {
			n++
		}
	}
	return n
}

func lastSown(move engine.Trace) string {
	for _, step := range slices.Backward(move.Steps) {
		if step.Kind == engine.Store {
			return "store"
		}
		if step.Kind == engine.Drop {
			return fmt.Sprint(step.Hole.Side, engine.Move(step.Hole.Column))
		}
	}
	return ""
}

func canCapture(g engine.Game) bool {
	for m := range g.Ruleset().Moves(g.Position()).All() {
		var reply engine.Trace
		g.Ruleset().Play(g.Position(), m, &reply)
		if len(stepsOf(reply, engine.Capture)) > 0 {
			return true
		}
	}
	return false
}

func goalsOf(t *testing.T, game engine.Ruleset) []goal {
	var file struct {
		Lesson []struct {
			lesson
			Goal goal
		}
	}
	meta, err := toml.DecodeFS(lessonFiles, lessonFile(game), &file)
	if err != nil || len(meta.Undecoded()) > 0 {
		t.Fatalf("%s: error %v, unknown fields %v", game, err, meta.Undecoded())
	}
	var goals []goal
	for _, l := range file.Lesson {
		goals = append(goals, l.Goal)
	}
	return goals
}

func TestLessonsAnswersAreTheMovesThatMeetTheirGoals(t *testing.T) {
	for _, game := range engine.Games() {
		for i, goal := range goalsOf(t, game) {
			l := courses()[game][i]
			t.Run(game.Name()+"/"+l.Name, func(t *testing.T) {
				if reflect.ValueOf(goal).IsZero() || l.game.Position().Turn() != engine.South {
					t.Fatal("a lesson needs a goal, and south to move")
				}
				var right, wrong string
				for m := range engine.Move(l.game.Position().Columns()) {
					after, err := l.game.Play(m)
					met := err == nil && goal.metBy(after)
					if met != (err == nil && l.solvedBy(m)) {
						t.Errorf("%s: meets the goal %t, is accepted %t", m, met, !met)
					}
					if met {
						right += m.String()
					} else if err == nil {
						wrong += m.String()
						if l.Punished && greediestReply(after) == after {
							t.Errorf("%s goes unpunished", m)
						}
					}
				}
				if right == "" || right != l.Answers {
					t.Errorf("the goal is met by %q, and the answers are %q", right, l.Answers)
				}
				// The rules themselves refuse any other opening, and a move that does not feed.
				if wrong == "" && !goal.Opens && !goal.Feeds && !goal.Forced {
					t.Error("no legal move is wrong")
				}
			})
		}
	}
}

func TestEveryGameHasFiveToEightLessons(t *testing.T) {
	for _, game := range engine.Games() {
		if n := len(courses()[game]); n < 5 || n > 8 {
			t.Errorf("%s has %d lessons", game, n)
		}
	}
}

// A lesson that outgrew its caption would turn into text, which costs Telegram a new message.
// This also says every part of every lesson, which panics if the catalogue lacks one.
func TestEveryMoveOfALessonFitsAMessageAndACaption(t *testing.T) {
	limits := map[render.Style]int{render.Counts: chat.MaxCaption}
	for _, style := range render.Styles() {
		limits[style] = chat.MaxText
	}
	for _, v := range render.Voices() {
		names := render.Names{v.Name(match.Player{Name: strings.Repeat("w", 100)}), v.Say("learn.tutor")}
		for game, course := range courses() {
			finished := v.Say("learn.finished", render.Word("Command", "/challenge"), render.Word("Rules", game.Name()+" round"))
			for _, l := range course {
				for move := range game.Moves(l.game.Position()).All() {
					after, _ := l.game.Play(move) // it is legal
					for style, limit := range limits {
						text := l.task(v, style, names, l.missed(v, names, after))
						if l.solvedBy(move) {
							text = render.Join("\n\n", l.solved(v, style, names, after), finished)
						}
						if n := render.Length(text); n > limit || strings.Contains(text.String(), "<no value>") {
							t.Errorf("%s, %s, %s: %d units of %d:\n%s", v.Language(), style, move, n, limit, text)
						}
					}
				}
			}
		}
	}
}
