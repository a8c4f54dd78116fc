package teach

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/feature/teach/position"
	"mancalabot/bot/feature/teach/sums"
	"mancalabot/bot/input/question"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/render"
	"mancalabot/store"
)

// tutor answers questions.
type tutor struct{ recent recent }

// answer replies to a question, however it came. It reports false, having said nothing, if it finds no likely subject.
func (t tutor) answer(r *action.Request, read question.Reading, args typed.Args) (bool, error) {
	if read.OtherGame != "" && read.Chance(question.OtherGame) > slightChance {
		r.ReplyEphemeral(r.Voice.Say("told.named_game", render.Quoted("Name", read.OtherGame)))
		return true, nil
	}
	own, err := ownGames(r, args)
	if err != nil {
		return true, err
	}
	last := t.recent.last(r)
	if _, indicated, _ := r.Indicated(args); indicated && !read.Follows {
		// The board that is replied to says which game is meant, and what a bare "why?" is about.
		if last.games = nil; read.Chance(question.Why) > evenChance {
			last = query{}
		}
	}
	if len(read.Details.Holes) > 0 && slices.ContainsFunc(own, func(g store.Game) bool { return g.Game.Len() > 0 }) {
		// A letter is most likely a hole of the game that is going on.
		read = read.Favouring(isPosition)
	}
	q, chance := resolve(read, last)
	if chance < leastChance || chance < evenChance && r.MayBeChatter() && len(args.Words) <= fewWords {
		return false, nil
	}
	rules, changed := latestRules(own)
	q.games = gamesMeant(read, read.Compares || q.subject == question.Compare, last, rules, changed)
	if len(q.games) == 1 && isFact(q.subject) {
		q.games[0] = read.WithHouseRules(q.games[0], read.Follows)
	}
	r.LeadBack(own...)
	err = answerQuery(r, &q, read, args)
	t.recent.remember(r, q)
	return true, err
}

func isPosition(s question.Subject) bool { return position.Subject(s).Exists() }

// answerQuery replies, and leaves in q what a follow-up would go on from.
func answerQuery(r *action.Request, q *query, read question.Reading, args typed.Args) error {
	if isPosition(q.subject) {
		rule := position.Subject(q.subject).Rule()
		if g, ok := gameAskedOf(r, *q, read.Games, args); ok {
			q.games, q.position = []engine.Ruleset{g.Game.Ruleset()}, g.ID
			if answered, err := answerPosition(r, g, *q); answered {
				return err
			}
		} else if rule == "" {
			return r.RefuseWithoutGame("told.no_game")
		}
		q.subject, q.form = question.Subject(rule), render.Open
	}
	switch {
	case q.subject == question.Summary && len(q.games) == 0:
		r.Reply(whichGame(r, engine.Games(), render.Overview))
	case isFact(q.subject):
		r.Reply(factMessage(r, q, args))
	case q.subject == question.Compare:
		r.Reply(comparison(r, q.games))
	case q.subject == question.OtherGame:
		r.ReplyEphemeral(r.Voice.Say("told.other_game"))
	case q.subject == question.Unrecorded:
		r.ReplyEphemeral(r.Voice.Say("told.unrecorded"), moreButtons(r, q.games, "origin")...)
	default:
		s := sums.Subject(q.subject)
		if q.games = s.Rule().Games(q.games, render.Open); len(q.games) == 1 {
			if text, ok := sums.Answer(r.Voice, q.games[0], s, q.details); ok {
				r.ReplyEphemeral(text, moreButtons(r, q.games, s.Rule())...)
				break
			}
		}
		r.Reply(factMessage(r, &query{subject: question.Subject(s.Rule()), games: q.games}, args))
	}
	return nil
}

// factMessage tells a fact, and keeps its page behind a button.
func factMessage(r *action.Request, q *query, args typed.Args) chat.Message {
	fact := render.Fact(q.subject)
	games := fact.Games(q.games, q.form)
	m := chat.Message{Text: r.Voice.Answer(fact, games, q.form), Buttons: moreButtons(r, games, fact), Private: true}
	var rules engine.Ruleset
	if len(games) == 1 {
		rules, q.games = games[0], games
		if q.form == render.Whence {
			m.Buttons = append(m.Buttons, readingButtons(r, rules, fact)...)
		}
	}
	m.Text = render.Join("\n", m.Text, inOwnGames(r, runningUnder(r, rules, args), fact.Topic(rules)))
	return m
}

// moreButtons lead to a fact's page, in the one game or in each.
func moreButtons(r *action.Request, games []engine.Ruleset, fact render.Fact) [][]chat.Button {
	var rules engine.Ruleset
	if len(games) == 1 {
		rules = games[0]
	}
	topic := fact.Topic(rules)
	if topic == "" {
		return nil
	}
	return [][]chat.Button{{topicButton(r.Voice.Label("told.more", render.Word("Topic", r.Voice.TopicName(topic))), rules, topic)}}
}

func comparison(r *action.Request, games []engine.Ruleset) chat.Message {
	switch {
	case len(games) != 2:
		return whichGame(r, engine.Games(), render.Overview)
	case games[0].Base() == games[1].Base():
		return rulesPage(r, games[0].Base(), render.VariantsTopic, typed.Args{})
	}
	return chat.Message{Text: r.Voice.Compare(games[0], games[1]), Buttons: gameButtons(r, games, render.Overview), Private: true}
}
