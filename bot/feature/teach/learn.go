package teach

import (
	"regexp"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// lessonStep is a place in a course, as a button or a command carries it.
type lessonStep struct {
	game   engine.Ruleset
	number int
	// resumes stands for the first lesson that the asker has not finished. A button has the number 0 for it.
	resumes bool
	// hole is the letter played. Without one, the step asks for the lesson's task.
	hole string
}

// lessonWords splits "lamlameta round 3 c" into a game, a lesson and a hole.
var lessonWords = regexp.MustCompile(`^(\D*?) ?(?:(\d+) ?([a-z])?)?$`)

// learnCommand teaches the game named, or else the asker's own, or else the one that they were learning.
func (t tutor) learnCommand(r *action.Request, args typed.Args) error {
	args, _ = args.TakeAny("input.lesson")
	sizes, words := typed.CutSizes(args.Words) // a bare number is the lesson's
	found := lessonWords.FindStringSubmatch(strings.Join(words, " "))
	if found == nil {
		return refuseLessonWords(r)
	}
	rules, unknown := typed.NamedRuleset(append(strings.Fields(found[1]), sizes...))
	endsInHole := len(args.Words) > 0 && len(args.Words[len(args.Words)-1]) == 1
	if len(unknown) > 0 || found[2] == "" && endsInHole {
		return refuseLessonWords(r)
	}
	if rules.IsZero() {
		var err error
		if rules, err = ownRules(r, args); err != nil {
			return err
		}
	}
	if rules.IsZero() {
		rules = progressOf(r).underWay()
	}
	if rules.IsZero() && found[2] != "" {
		return refuseLessonWords(r)
	}
	// A press names the real person, where an anonymous message does not.
	if rules.IsZero() || !r.FromPerson() {
		offerCourses(r)
		return nil
	}
	number, _ := strconv.Atoi(found[2]) // too many digits give a number that no lesson has
	return t.teach(r, lessonStep{rules, number, found[2] == "", found[3]})
}

func refuseLessonWords(r *action.Request) error {
	return r.Refuse("learn.usage", action.GameNames(), render.Word("Game", engine.Games()[0].Name()))
}

func offerCourses(r *action.Request) {
	lines := []chat.Text{r.Voice.Say("learn.which", render.Word("Game", engine.Games()[0].Name()))}
	done := progressOf(r)
	for _, game := range engine.Games() {
		line := describe(r, game)
		if next := done.next(game); next > 1 {
			line = render.Join(" ", line, r.Voice.Say("learn.reached", render.Number("Number", next), render.Number("Of", len(courses()[game]))))
		}
		lines = append(lines, line)
	}
	r.ReplyEphemeral(render.Join("\n\n", lines...), boards.Picker(engine.Games(), func(game engine.Ruleset) chat.Button {
		label := r.Voice.Label("learn.pick", render.Word("Game", r.Voice.Title(game)))
		return lessonButton(r, boards.Ticked(label, done.next(game) == 0), lessonStep{game: game})
	})...)
}

// learnerTag marks buttons as the asker's, so that others in a group do not play
// them. It is a courtesy, not a lock. Buttons for an anonymous asker are anyone's.
func learnerTag(r *action.Request) string {
	if !r.FromPerson() {
		return ""
	}
	return press.Tag(r.Who.ID)
}

// lessonButton writes its argument as "learner:game:number:hole".
func lessonButton(r *action.Request, label string, s lessonStep) chat.Button {
	return press.Button(label, press.Learn, strings.Join([]string{learnerTag(r), s.game.Name(), strconv.Itoa(s.number), s.hole}, ":"))
}

var lessonArg = regexp.MustCompile(`^(\w*):([^:]+):(\d):([a-z]?)$`)

// anyCourse is the argument of a button that asks which game to teach.
const anyCourse = "which"

func (t tutor) learnButton(r *action.Request, d press.Data) error {
	if d.Arg == anyCourse {
		offerCourses(r)
		return nil
	}
	found := lessonArg.FindStringSubmatch(d.Arg)
	if found == nil {
		return r.RefuseButton()
	}
	game, err := engine.ParseRuleset(found[2])
	if err != nil {
		return r.RefuseButton()
	}
	if learner := found[1]; learner != "" && learner != learnerTag(r) {
		return r.Refuse("learn.not_yours")
	}
	number, _ := strconv.Atoi(found[3]) // it is one digit
	return t.teach(r, lessonStep{game, number, number == 0 && found[4] == "", found[4]})
}
