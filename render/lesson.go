package render

import (
	"embed"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// lessonFiles has a file for each game, under the game's name.
//
//go:embed lessons
var lessonFiles embed.FS

// Lesson is a position with one idea in it. The learner plays south.
type Lesson struct {
	// Game stands at the position.
	Game engine.Game
	// Number counts from 1, up to Of.
	Number, Of int

	// name is the lesson's key in the catalogue: lesson.<game>.<name>.
	name string
	// answers has the letter of each right hole.
	answers string
	// showsReply marks a lesson in which a wrong move is shown with the opponent's reply.
	showsReply bool
}

func lessonFile(game engine.Ruleset) string { return "lessons/" + game.Name() + ".toml" }

var lessonsByGame = sync.OnceValue(func() map[engine.Ruleset][]Lesson {
	all := map[engine.Ruleset][]Lesson{}
	for _, game := range engine.Games() {
		var file struct {
			Lesson []struct {
				Name, Position, Answers string
				Punished                bool
			}
		}
		must(toml.DecodeFS(lessonFiles, lessonFile(game), &file))
		for i, l := range file.Lesson {
			all[game] = append(all[game], Lesson{
				Game:   must(engine.ParseRecord(game.String() + " " + l.Position)),
				Number: i + 1, Of: len(file.Lesson),
				name: l.Name, answers: l.Answers, showsReply: l.Punished,
			})
		}
	}
	return all
})

// Lessons returns a game's lessons in order. They use no house rules.
func Lessons(game engine.Ruleset) []Lesson { return lessonsByGame()[game.Base()] }

// SolvedBy reports whether m is a right answer.
func (l Lesson) SolvedBy(m engine.Move) bool {
	return l.Game.Ruleset().Moves(l.Game.Position()).Has(m) && strings.Contains(l.answers, m.String())
}

func (l Lesson) key(part string) Key { return keyOf("lesson", l.Game.Ruleset().Name(), l.name, part) }

// LessonTask shows a lesson's position and says what to do in it.
func (v Voice) LessonTask(l Lesson, style Style, learner chat.Text) chat.Text {
	return Join("\n\n",
		Join("\n", v.lessonHeading(l), v.Say(l.key("idea"))),
		v.Board(style, l.Game.Ruleset(), l.Game.Position(), v.lessonNames(learner)),
		v.Say("learn.task", With("Task", v.Say(l.key("task")))))
}

// LessonSolved shows after, which is the lesson's game with a right move played, and
// says what the lesson teaches.
func (v Voice) LessonSolved(l Lesson, after engine.Game, style Style, learner chat.Text) chat.Text {
	names := v.lessonNames(learner)
	return Join("\n\n",
		Join("\n", v.lessonHeading(l), v.Say("learn.right", With("Story", v.Story(after, 0, names)))),
		v.Board(style, after.Ruleset(), after.Position(), names),
		v.Say(l.key("moral")))
}

// LessonMissed tells what the wrong move in after would have done, and gives a hint.
func (v Voice) LessonMissed(l Lesson, after engine.Game, learner chat.Text) chat.Text {
	if l.showsReply {
		after = greediestReply(after)
	}
	return Join("\n",
		v.Say("learn.wrong"),
		v.Story(after, 0, v.lessonNames(learner)),
		v.Say("learn.hint", With("Hint", v.Say(l.key("hint")))))
}

// LessonDiagram pictures g, which is a lesson's game before or after the learner's move.
func (v Voice) LessonDiagram(g engine.Game, learner chat.Text) Diagram {
	d := v.diagram(g, v.lessonNames(learner))
	d.ShowsLast = true
	return d
}

func (v Voice) lessonHeading(l Lesson) chat.Text {
	return v.Say("learn.heading", Word("Game", v.Title(l.Game.Ruleset())),
		Number("Number", l.Number), Number("Of", l.Of), With("Title", v.Say(l.key("title"))))
}

// lessonNames calls the learner by name, since a story is in the third person.
func (v Voice) lessonNames(learner chat.Text) Names {
	return Names{engine.South: learner, engine.North: v.Say("learn.tutor")}
}

// greediestReply returns g after the move that wins north the most, if any wins something.
func greediestReply(g engine.Game) engine.Game {
	best := g
	for m := range g.Ruleset().Moves(g.Position()).All() {
		if next, err := g.Play(m); err == nil && next.Position().Won(engine.North) > best.Position().Won(engine.North) {
			best = next
		}
	}
	return best
}
