package teach

import (
	"errors"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/render"
)

// teach sets a lesson's task, or judges the hole that was played in it.
func teach(r *action.Request, s lessonStep) error {
	course := render.Lessons(s.game)
	if s.number < 1 || s.number > len(course) {
		return r.Refuse("learn.no_such_lesson", render.Word("Game", r.Voice.Title(s.game.Base())),
			render.Word("Name", s.game.Name()), render.Number("Of", len(course)))
	}
	lesson := course[s.number-1]
	if s.hole == "" {
		setTask(r, lesson, houseRulesNote(r, s.game))
		return nil
	}
	move := engine.Move(s.hole[0] - 'a')
	after, err := lesson.Game.Play(move)
	if illegal, ok := errors.AsType[*engine.IllegalMove](err); ok {
		return action.Refusal(r.Voice.Illegal(lesson.Game.Ruleset(), lesson.Game.Position(), illegal))
	}
	switch {
	case err != nil:
		return err
	case lesson.SolvedBy(move):
		showSolved(r, lesson, after)
	case r.Pressed():
		setTask(r, lesson, r.Voice.LessonMissed(lesson, after, r.Voice.Name(r.Who)))
	default:
		// The task is still on the screen, and a second copy would crowd the chat.
		r.Tell(r.Voice.LessonMissed(lesson, after, r.Voice.Name(r.Who)))
	}
	return nil
}

func houseRulesNote(r *action.Request, rules engine.Ruleset) chat.Text {
	if rules == rules.Base() {
		return nil
	}
	return r.Voice.Say("learn.house_rules", spelledOut(r.Voice, rules))
}

// spelledOut fills the placeholder Rules with a ruleset as it is typed in the reader's language.
func spelledOut(v render.Voice, rules engine.Ruleset) render.Arg {
	words := []string{rules.Name()}
	for _, rule := range rules.HouseRules() {
		words = append(words, v.HouseRuleLabel(rules, rule))
	}
	return render.Word("Rules", strings.Join(words, " "))
}

func lessonHoles(r *action.Request, l render.Lesson) []chat.Button {
	return boards.HoleRow(l.Game, func(label, hole string) chat.Button {
		return lessonButton(r, label, lessonStep{l.Game.Ruleset(), l.Number, hole})
	})
}

func setTask(r *action.Request, l render.Lesson, note chat.Text) {
	holes := lessonHoles(r, l)
	how := r.Voice.Say("learn.how", render.Word("Game", l.Game.Ruleset().Name()), render.Number("Number", l.Number))
	r.ExpectHole(holes)
	showLesson(r, l.Game, holes, func(style render.Style) chat.Text {
		return render.Join("\n\n", r.Voice.LessonTask(l, style, r.Voice.Name(r.Who)), note, how)
	})
}

func showSolved(r *action.Request, l render.Lesson, after engine.Game) {
	r.ExpectHole(lessonHoles(r, l))
	onward, buttons := nextStep(r, l)
	showLesson(r, after, buttons, func(style render.Style) chat.Text {
		return render.Join("\n\n", r.Voice.LessonSolved(l, after, style, r.Voice.Name(r.Who)), onward)
	})
}

// nextStep offers what follows a solved lesson.
func nextStep(r *action.Request, l render.Lesson) (chat.Text, []chat.Button) {
	game := l.Game.Ruleset()
	if l.Number == l.Of {
		return realGameOffer(r, game.Offered()[0])
	}
	next := lessonStep{game: game, number: l.Number + 1}
	onward := lessonButton(r, r.Voice.Label("learn.next"), next)
	r.ExpectYesOrNo(onward, chat.Button{})
	return r.Voice.Say("learn.how_next", render.Word("Game", game.Name()), render.Number("Number", next.number)), []chat.Button{onward}
}

// showLesson shows g's position in the learner's style, amid the words that text gives.
func showLesson(r *action.Request, g engine.Game, buttons []chat.Button, text func(render.Style) chat.Text) {
	r.Replace(chat.Message{Text: text(r.OwnStyle()), Buttons: [][]chat.Button{buttons}, Private: true})
	r.Illustrate(r.Voice.LessonDiagram(g, r.Voice.Name(r.Who)), text(render.Counts))
}

// realGameOffer ends a course with the ways to start a game from this chat.
func realGameOffer(r *action.Request, rules engine.Ruleset) (chat.Text, []chat.Button) {
	name, start := command.Challenge, press.Button(r.Voice.Label("learn.challenge"), press.Challenge, rules.String())
	if r.InOwnChat() {
		name, start = command.Invite, press.Button(r.Voice.Label("learn.invite"), press.Invite, rules.String())
	}
	computer := press.Button(r.Voice.Label("button.computer"), press.Play, rules.String())
	return r.Voice.Say("learn.finished", render.With("Command", action.Slash(name)), spelledOut(r.Voice, rules)), []chat.Button{computer, start}
}
