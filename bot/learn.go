package bot

import (
	"errors"
	"hash/crc32"
	"regexp"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// lessonStep is all that is known of a learner's progress. Nothing is stored: a
// button or a command carries it.
type lessonStep struct {
	game   engine.Ruleset
	number int
	// hole is the letter played. Without one, the step asks for the lesson's task.
	hole string
}

// lessonWords splits "lamlameta round 3 c" into a game, a lesson and a hole.
var lessonWords = regexp.MustCompile(`^(\D*?) ?(?:(\d+) ?([a-z])?)?$`)

// learn teaches the game named, or else the asker's own.
func (r *request) learn(args typed.Args) error {
	args, _ = args.Take("lesson", "ders")
	found := lessonWords.FindStringSubmatch(strings.Join(args.Words, " "))
	if found == nil {
		return r.refuseLessonWords()
	}
	rules, unknown := namedRuleset(strings.Fields(found[1]))
	if len(unknown) > 0 || found[2] == "" && endsInHole(args) {
		return r.refuseLessonWords()
	}
	if rules.IsZero() {
		var err error
		if rules, err = r.ownRules(args); err != nil {
			return err
		}
	}
	// A press names the real person, where an anonymous message does not.
	if rules.IsZero() || r.ev.From.Kind != chat.Person {
		r.offerCourses()
		return nil
	}
	step := lessonStep{game: rules, number: 1, hole: found[3]}
	if found[2] != "" {
		step.number, _ = strconv.Atoi(found[2]) // too many digits give a number that no lesson has
	}
	return r.teach(step)
}

func endsInHole(args typed.Args) bool {
	return len(args.Words) > 0 && len(args.Words[len(args.Words)-1]) == 1
}

func (r *request) refuseLessonWords() error {
	return r.refuse("learn.usage", render.Word("Games", gameNames()), render.Word("Game", engine.Games()[0].Name()))
}

func (r *request) offerCourses() {
	lines := []chat.Text{r.voice.Say("learn.which", render.Word("Game", engine.Games()[0].Name()))}
	for _, game := range engine.Games() {
		lines = append(lines, r.describe(game))
	}
	r.whisper(render.Join("\n\n", lines...), picker(engine.Games(), maxRows, func(game engine.Ruleset) chat.Button {
		return r.lessonButton(r.voice.Label("learn.pick", render.Word("Game", r.voice.Title(game))), lessonStep{game: game, number: 1})
	})...)
}

// learnerTag marks buttons as the asker's, so that others in a group do not play
// them. It is a courtesy, not a lock. Buttons for an anonymous asker are anyone's.
func (r *request) learnerTag() string {
	if r.ev.From.Kind != chat.Person {
		return ""
	}
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(r.who.ID))), 36)
}

// lessonButton writes its argument as "learner:game:number:hole".
func (r *request) lessonButton(label string, s lessonStep) chat.Button {
	return button(label, verbLearn, strings.Join([]string{r.learnerTag(), s.game.Name(), strconv.Itoa(s.number), s.hole}, ":"))
}

var lessonArg = regexp.MustCompile(`^(\w*):([^:]+):(\d):([a-z]?)$`)

// anyCourse is the argument of a button that asks which game to teach.
const anyCourse = "which"

func (r *request) pressLearn(p press) error {
	if p.arg == anyCourse {
		r.offerCourses()
		return nil
	}
	found := lessonArg.FindStringSubmatch(p.arg)
	if found == nil {
		return r.refuseButton()
	}
	game, err := engine.ParseRuleset(found[2])
	if err != nil {
		return r.refuseButton()
	}
	if learner := found[1]; learner != "" && learner != r.learnerTag() {
		return r.refuse("learn.not_yours")
	}
	number, _ := strconv.Atoi(found[3]) // it is one digit
	return r.teach(lessonStep{game, number, found[4]})
}

// teach sets a lesson's task, or judges the hole that was played in it.
func (r *request) teach(s lessonStep) error {
	course := render.Lessons(s.game)
	if s.number < 1 || s.number > len(course) {
		return r.refuse("learn.no_such_lesson", render.Word("Game", r.voice.Title(s.game.Base())),
			render.Word("Name", s.game.Name()), render.Number("Of", len(course)))
	}
	lesson := course[s.number-1]
	if s.hole == "" {
		r.setTask(lesson, r.houseRulesNote(s.game))
		return nil
	}
	move := engine.Move(s.hole[0] - 'a')
	after, err := lesson.Game.Play(move)
	if illegal, ok := errors.AsType[*engine.IllegalMove](err); ok {
		return refusal{r.voice.Illegal(lesson.Game.Ruleset(), lesson.Game.Position(), illegal)}
	}
	switch {
	case err != nil:
		return err
	case lesson.SolvedBy(move):
		r.showSolved(lesson, after)
	case r.pressed():
		r.setTask(lesson, r.voice.LessonMissed(lesson, after, r.voice.Name(r.who)))
	default:
		// The task is still on the screen, and a second copy would crowd the chat.
		r.tell(r.voice.LessonMissed(lesson, after, r.voice.Name(r.who)))
	}
	return nil
}

func (r *request) houseRulesNote(rules engine.Ruleset) chat.Text {
	if rules == rules.Base() {
		return nil
	}
	return r.voice.Say("learn.house_rules", spelledOut(rules))
}

// spelledOut fills the placeholder Rules with a ruleset as it is typed.
func spelledOut(rules engine.Ruleset) render.Arg {
	return render.Word("Rules", strings.ReplaceAll(rules.String(), "+", " "))
}

func (r *request) setTask(l render.Lesson, note chat.Text) {
	game := l.Game.Ruleset()
	holes := holeRow(l.Game, func(label, hole string) chat.Button { return r.lessonButton(label, lessonStep{game, l.Number, hole}) })
	r.showLesson(holes, r.voice.LessonTask(l, r.ownStyle(), r.voice.Name(r.who)), note,
		r.voice.Say("learn.how", render.Word("Game", game.Name()), render.Number("Number", l.Number)))
}

func (r *request) showSolved(l render.Lesson, after engine.Game) {
	game, solved := l.Game.Ruleset(), r.voice.LessonSolved(l, after, r.ownStyle(), r.voice.Name(r.who))
	if l.Number == l.Of {
		offer, buttons := r.realGameOffer(game.Offered()[0])
		r.showLesson(buttons, solved, offer)
		return
	}
	next := lessonStep{game: game, number: l.Number + 1}
	r.showLesson([]chat.Button{r.lessonButton(r.voice.Label("learn.next"), next)}, solved,
		r.voice.Say("learn.how_next", render.Word("Game", game.Name()), render.Number("Number", next.number)))
}

func (r *request) showLesson(buttons []chat.Button, paragraphs ...chat.Text) {
	r.replace(chat.Message{Text: render.Join("\n\n", paragraphs...), Buttons: [][]chat.Button{buttons}, Private: true})
}

// realGameOffer ends a course with the ways to start a game from this chat.
func (r *request) realGameOffer(rules engine.Ruleset) (chat.Text, []chat.Button) {
	command, start := "challenge", button(r.voice.Label("learn.challenge"), verbChallenge, rules.String())
	if r.ev.Private {
		command, start = "invite", button(r.voice.Label("learn.invite"), verbInvite, rules.String())
	}
	computer := button(r.voice.Label("button.computer"), verbPlay, rules.String())
	return r.voice.Say("learn.finished", render.With("Command", slash(command)), spelledOut(rules)), []chat.Button{computer, start}
}

// pressInvite reads its argument as if it were typed, which checks it too.
func (r *request) pressInvite(p press) error { return r.invite(typed.ParseLine(p.arg).Args) }
