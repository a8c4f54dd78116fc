package teach

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/render"
)

// lessonFiles has a file for each game, under the game's name.
//
//go:embed lessons
var lessonFiles embed.FS

// lesson is a position with one idea in it. The learner plays south. The exported fields come from its file.
type lesson struct {
	// Name is its key in the catalogue: lesson.<game>.<name>.
	Name     string
	Position string
	// Answers has the letter of each right hole.
	Answers string
	// Punished is set if a wrong move is shown with the opponent's reply.
	Punished bool

	// game stands at the position.
	game engine.Game
	// number counts from 1, up to of.
	number, of int
}

// courses has each game's lessons in order. They use no house rules.
var courses = sync.OnceValue(func() map[engine.Ruleset][]lesson {
	all := map[engine.Ruleset][]lesson{}
	for _, game := range engine.Games() {
		var err error
		if all[game], err = readCourse(game); err != nil {
			panic(fmt.Errorf("the embedded lessons of %v: %w", game, err))
		}
	}
	return all
})

func lessonFile(game engine.Ruleset) string { return "lessons/" + game.Name() + ".toml" }

func readCourse(game engine.Ruleset) ([]lesson, error) {
	var file struct{ Lesson []lesson }
	_, err := toml.DecodeFS(lessonFiles, lessonFile(game), &file)
	for i := 0; err == nil && i < len(file.Lesson); i++ {
		l := &file.Lesson[i]
		l.number, l.of = i+1, len(file.Lesson)
		l.game, err = engine.ParseRecord(game.String() + " " + l.Position)
	}
	return file.Lesson, err
}

// solvedBy reports whether a legal move is a right answer.
func (l lesson) solvedBy(m engine.Move) bool { return strings.Contains(l.Answers, m.String()) }

func (l lesson) say(v render.Voice, part string) chat.Text {
	return v.Say(render.Key(strings.Join([]string{"lesson", l.game.Ruleset().Name(), l.Name, part}, ".")))
}

func (l lesson) heading(v render.Voice) chat.Text {
	return v.Say("learn.heading", render.Word("Game", v.Title(l.game.Ruleset())),
		render.Number("Number", l.number), render.Number("Of", l.of), render.With("Title", l.say(v, "title")))
}

// task shows the position, and says what to do in it and how to answer. The note may be empty.
func (l lesson) task(v render.Voice, style render.Style, names render.Names, note chat.Text) chat.Text {
	return render.Join("\n\n",
		render.Join("\n", l.heading(v), l.say(v, "idea")),
		v.Board(style, l.game.Ruleset(), l.game.Position(), names),
		v.Say("learn.task", render.With("Task", l.say(v, "task"))),
		note,
		v.Say("learn.how", render.Word("Game", l.game.Ruleset().Name()), render.Number("Number", l.number)))
}

// solved shows the game after a right move, and says what the lesson teaches.
func (l lesson) solved(v render.Voice, style render.Style, names render.Names, after engine.Game) chat.Text {
	return render.Join("\n\n",
		render.Join("\n", l.heading(v), v.Say("learn.right", render.With("Story", v.DescribeMoves(after, 0, names)))),
		v.BoardAfter(style, after, names, engine.South),
		l.say(v, "moral"))
}

// missed tells what the wrong move in after would have done, and gives a hint.
func (l lesson) missed(v render.Voice, names render.Names, after engine.Game) chat.Text {
	if l.Punished {
		after = greediestReply(after)
	}
	return render.Join("\n", v.Say("learn.wrong"), v.DescribeMoves(after, 0, names), v.Say("learn.hint", render.With("Hint", l.say(v, "hint"))))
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
