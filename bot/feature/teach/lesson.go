package teach

import (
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
func (t tutor) teach(r *action.Request, s lessonStep) error {
	// A question that follows is about this game.
	t.recent.remember(r, query{games: []engine.Ruleset{s.game}})
	var note chat.Text
	if s.resumes {
		if s.number = max(1, progressOf(r).next(s.game)); s.number > 1 {
			note = r.Voice.Say("learn.resumed", render.Word("Game", s.game.Name()))
		}
	}
	course := courses()[s.game.Base()]
	if s.number < 1 || s.number > len(course) {
		return r.Refuse("learn.no_such_lesson", render.Word("Game", r.Voice.Title(s.game.Base())),
			render.Word("Name", s.game.Name()), render.Number("Of", len(course)))
	}
	l := course[s.number-1]
	if s.hole == "" {
		if s.game != s.game.Base() {
			note = render.Join(" ", note, r.Voice.Say("learn.house_rules", spelledOut(r.Voice, s.game)))
		}
		setTask(r, l, note)
		return nil
	}
	move := engine.Move(s.hole[0] - 'a')
	after, err := r.TryMove(l.game, move)
	switch {
	case err != nil:
		return err
	case l.solvedBy(move):
		if err := finish(r, l); err != nil {
			return err
		}
		showSolved(r, l, after)
	case r.Pressed():
		setTask(r, l, l.missed(r.Voice, lessonNames(r), after))
	default:
		// The task is still on the screen, and a second copy would crowd the chat.
		r.Tell(l.missed(r.Voice, lessonNames(r), after))
	}
	return nil
}

// spelledOut fills the placeholder Rules with a ruleset as it is typed in the reader's language.
func spelledOut(v render.Voice, rules engine.Ruleset) render.Arg {
	words := []string{rules.Name()}
	for _, rule := range rules.HouseRules() {
		words = append(words, v.HouseRuleLabel(rules, rule))
	}
	return render.Word("Rules", strings.Join(words, " "))
}

// lessonNames calls the learner by name, since moves are told in the third person.
func lessonNames(r *action.Request) render.Names {
	return render.Names{engine.South: r.Voice.Name(r.Who), engine.North: r.Voice.Say("learn.tutor")}
}

func lessonHoles(r *action.Request, l lesson) []chat.Button {
	return boards.HoleRow(l.game, func(label, hole string) chat.Button {
		return lessonButton(r, label, lessonStep{game: l.game.Ruleset(), number: l.number, hole: hole})
	})
}

func setTask(r *action.Request, l lesson, note chat.Text) {
	holes := lessonHoles(r, l)
	r.ExpectHole(holes)
	showLesson(r, l.game, holes, func(style render.Style) chat.Text {
		return l.task(r.Voice, style, lessonNames(r), note)
	})
}

func showSolved(r *action.Request, l lesson, after engine.Game) {
	r.ExpectHole(lessonHoles(r, l))
	onward, buttons := nextStep(r, l)
	showLesson(r, after, buttons, func(style render.Style) chat.Text {
		return render.Join("\n\n", l.solved(r.Voice, style, lessonNames(r), after), onward)
	})
}

// nextStep offers what follows a solved lesson.
func nextStep(r *action.Request, l lesson) (chat.Text, []chat.Button) {
	game := l.game.Ruleset()
	if l.number == l.of {
		return realGameOffer(r, game.Offered()[0])
	}
	next := lessonStep{game: game, number: l.number + 1}
	onward := lessonButton(r, r.Voice.Label("learn.next"), next)
	r.ExpectYesOrNo(onward, chat.Button{})
	return r.Voice.Say("learn.how_next", render.Word("Game", game.Name()), render.Number("Number", next.number)), []chat.Button{onward}
}

// showLesson shows g's position in the learner's style, amid the words that text gives.
func showLesson(r *action.Request, g engine.Game, buttons []chat.Button, text func(render.Style) chat.Text) {
	r.Replace(chat.Message{Text: text(r.OwnStyle()), Buttons: [][]chat.Button{buttons}, Private: true})
	diagram := r.Voice.Diagram(g, lessonNames(r))
	diagram.ShowsLast = true
	r.Illustrate(diagram, text(render.Counts))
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
