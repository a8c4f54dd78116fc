package render

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"mancalabot/bot/chat"
	"mancalabot/engine"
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
	move := narrator{Trace: after.Traces(0)[0]}
	shows := func(kind engine.StepKind) bool { return len(move.steps(kind)) > 0 }
	over := move.After.Phase() == engine.Over
	var takes []int
	for _, step := range move.steps(engine.Capture) {
		takes = append(takes, step.Count)
	}
	return (g.Ends == "" || g.Ends == lastSown(move.Trace)) &&
		(g.Laps == 0 || g.Laps == len(move.steps(engine.Lift))) &&
		(g.Skips == 0 || g.Skips == len(move.steps(engine.Skip))) &&
		(g.Takes == nil || slices.Equal(g.Takes, takes)) &&
		g.Reaches <= move.After.Won(engine.South) &&
		(g.Closes == 0 || g.Closes == len(columnsWhere(move.After, engine.North, move.After.Closed))) &&
		(!g.Safe || !canCapture(after)) &&
		(!g.Opens || move.Before.Phase() == engine.Opening) &&
		(!g.Vacates || move.After.Count(move.steps(engine.Lift)[0].Hole) == 0) &&
		(!g.Again || shows(engine.Again)) &&
		(!g.Void || shows(engine.Void)) &&
		(!g.Feeds || shows(engine.Fed)) &&
		(!g.Continues || !over) &&
		(!g.Wins || over && move.After.Lead(engine.South) > 0) &&
		(!g.Forced || len(slices.Collect(after.Ruleset().Moves(move.Before).All())) == 1)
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
		var reply narrator
		g.Ruleset().Play(g.Position(), m, &reply.Trace)
		if len(reply.steps(engine.Capture)) > 0 {
			return true
		}
	}
	return false
}

func goalsOf(t *testing.T, game engine.Ruleset) []goal {
	var file struct {
		Lesson []struct {
			Name, Position, Answers string
			Punished                bool
			Goal                    goal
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
			l := Lessons(game)[i]
			t.Run(game.Name()+"/"+l.name, func(t *testing.T) {
				if reflect.ValueOf(goal).IsZero() || l.Game.Position().Turn() != engine.South {
					t.Fatal("a lesson needs a goal, and south to move")
				}
				var right, wrong string
				for m := range engine.Move(l.Game.Position().Columns()) {
					after, err := l.Game.Play(m)
					met := err == nil && goal.metBy(after)
					if met != l.SolvedBy(m) {
						t.Errorf("%s: meets the goal %t, is accepted %t", m, met, !met)
					}
					if met {
						right += m.String()
					} else if err == nil {
						wrong += m.String()
						if l.showsReply && greediestReply(after) == after {
							t.Errorf("%s goes unpunished", m)
						}
					}
				}
				if right == "" || right != l.answers {
					t.Errorf("the goal is met by %q, and the answers are %q", right, l.answers)
				}
				// The rules themselves refuse any other opening, and a move that does not feed.
				if wrong == "" && !goal.Opens && !goal.Feeds && !goal.Forced {
					t.Error("no legal move is wrong")
				}
			})
		}
	}
}

func TestEveryGameHasLessonsInEveryLanguage(t *testing.T) {
	for _, game := range engine.Games() {
		if n := len(Lessons(game)); n < 5 || n > 8 {
			t.Errorf("%s has %d lessons, want 5 to 8", game, n)
		}
		for code, v := range voices() {
			for _, l := range Lessons(game) {
				for _, part := range []string{"title", "idea", "task", "hint", "moral"} {
					if !v.keys[l.key(part)] {
						t.Errorf("%s: no message %s", code, l.key(part))
					}
				}
			}
		}
	}
}

func TestEveryMoveOfALessonFitsAMessage(t *testing.T) {
	const footer = 200 // what the bot adds below
	learner := verbatim(strings.Repeat("w", maxQuoted))
	for _, game := range engine.Games() {
		for _, l := range Lessons(game) {
			for m := range game.Moves(l.Game.Position()).All() {
				after := must(l.Game.Play(m))
				for code, v := range voices() {
					for _, style := range Styles() {
						text := Join("\n\n", v.LessonTask(l, style, learner), v.LessonMissed(l, after, learner))
						if l.SolvedBy(m) {
							text = v.LessonSolved(l, after, style, learner)
						}
						if length(text) > chat.MaxText-footer || strings.Contains(text.String(), "<no value>") {
							t.Errorf("%s, %s, %s: %d units:\n%s", code, style, m, length(text), text)
						}
					}
				}
			}
		}
	}
}
