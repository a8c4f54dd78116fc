package teach

import (
	"fmt"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

const (
	// topicsPerRow is exceeded only where the rows would be too many.
	topicsPerRow = 3
	// maxOwnGames is how many of the asker's games an answer speaks of.
	maxOwnGames = 3
	// maxNearest is how many topics are offered for a question that was not understood.
	maxNearest = 3
)

// rulesCommand answers a question on the game named, or else on the asker's own.
func rulesCommand(r *action.Request, args typed.Args) error {
	return answerTyped(r, parseRulesCommand(args), args)
}

// answerTyped is [answerQuery] for the words after a command, none of which may be passed over in silence.
func answerTyped(r *action.Request, q rulesQuery, args typed.Args) error {
	if g, named, _ := r.Indicated(args); named && args.HasGame && !q.rules.IsZero() && !strings.HasPrefix(g.Game.Ruleset().Name(), q.rules.Name()) {
		return typed.Clash{fmt.Sprint("#", g.ID), q.rules.Name()}
	}
	if games := gamesAmong(args.Words); len(games) > 1 && q.Sure && !render.SameInEveryGame(q.Topics[0]) {
		m := whichGame(r, games, q.Topics[0])
		return action.Question(m.Text, m.Buttons...)
	}
	if q.isKeywords(args) {
		if _, _, err := typed.Choose(args, topicNamed); err != nil {
			return err
		}
		q.unknown = unknownWords(args)
	}
	return answerQuery(r, q, args)
}

func answerQuery(r *action.Request, q rulesQuery, args typed.Args) error {
	if q.rules.IsZero() || q.inPassing {
		own, err := ownRules(r, args)
		if err != nil {
			return err
		}
		// "Mangala" in a sentence means the asker's, be it the modern one or one with house rules.
		if q.rules.IsZero() || strings.HasPrefix(own.Name(), q.rules.Name()) {
			q = q.about(own)
		}
	}
	if !q.Sure {
		return action.Question(r.Voice.Say("rules.unsure"), topicButtons(r, q.rules, nearestTopics(q.rules, q.Topics))...)
	}
	m := rulesPage(r, q.rules, q.page(), args)
	if len(q.unknown) > 0 {
		m.Text = render.Join("\n\n", r.Voice.Say("refuse.unknown_word", render.Quoted("Word", strings.Join(q.unknown, " "))), m.Text)
	}
	r.Reply(m)
	return nil
}

// nearestTopics returns the likeliest topics, made up with those that most people want.
func nearestTopics(rules engine.Ruleset, likely []render.Topic) []render.Topic {
	var topics []render.Topic
	for _, topic := range slices.Concat(likely, []render.Topic{"sowing", "capture", "winning"}) {
		had := rules.IsZero() || render.HasTopic(rules, topic)
		if had && topic != render.Overview && len(topics) < maxNearest && !slices.Contains(topics, topic) {
			topics = append(topics, topic)
		}
	}
	return append(topics, render.Overview)
}

// inOwnGames says how a topic stands in the asker's running games under rules, or under any if that is zero.
func inOwnGames(r *action.Request, rules engine.Ruleset, topic render.Topic, args typed.Args) chat.Text {
	games, _ := ownGames(r, args) // a game that cannot be found adds nothing
	var lines []chat.Text
	for _, g := range games {
		if g.Stage == match.Playing && (rules.IsZero() || g.Game.Ruleset().Base() == rules.Base()) && len(lines) < maxOwnGames {
			lines = append(lines, r.Voice.InThisGame(g.Match, topic))
		}
	}
	return render.Join("\n", lines...)
}

// rulesPage tells one topic. With no ruleset it asks for the game, unless the answer does not depend on it.
func rulesPage(r *action.Request, rules engine.Ruleset, topic render.Topic, args typed.Args) chat.Message {
	own := inOwnGames(r, rules, topic, args)
	told := rules
	if rules.IsZero() {
		games := slices.DeleteFunc(engine.Games(), func(game engine.Ruleset) bool { return !render.HasTopic(game, topic) })
		switch {
		case len(games) == 1:
			rules = games[0]
		case !render.SameInEveryGame(topic):
			return whichGame(r, engine.Games(), topic)
		}
		told = games[0]
	}
	return chat.Message{
		Text:    render.Join("\n\n", own, r.Voice.Rules(told, topic, render.Style(r.Chat.Style))),
		Buttons: topicButtons(r, rules, render.Related(told, topic)),
		Private: true,
	}
}

func whichGame(r *action.Request, games []engine.Ruleset, topic render.Topic) chat.Message {
	m := chat.Message{Text: r.Voice.Say("rules.which", render.Word("Topic", r.Voice.TopicName(topic))), Private: true}
	if topic == render.Overview {
		m.Text = r.Voice.Say("rules_which")
	}
	for _, game := range games {
		m.Text = render.Join("\n\n", m.Text, describe(r, game))
	}
	m.Buttons = boards.Picker(games, func(game engine.Ruleset) chat.Button {
		return topicButton(r.Voice.Label("button.rules_of", render.Word("Game", r.Voice.Title(game))), game, topic)
	})
	return m
}

// topicButton turns its own message to a topic, so that browsing floods no chat.
func topicButton(label string, rules engine.Ruleset, topic render.Topic) chat.Button {
	return press.Button(label, press.Rules, rules.String()+"/"+string(topic))
}

func topicButtons(r *action.Request, rules engine.Ruleset, topics []render.Topic) [][]chat.Button {
	var row []chat.Button
	for _, topic := range topics {
		row = append(row, topicButton(r.Voice.TopicName(topic), rules, topic))
	}
	return boards.Rows(row, max(topicsPerRow, (len(row)+boards.MaxRows-1)/boards.MaxRows))
}

// rulesButton takes "ruleset" from a board, which must stay, and
// "ruleset/topic" from a page of the rules, where the ruleset may be empty.
func rulesButton(r *action.Request, d press.Data) error {
	name, rest, turnsPage := strings.Cut(d.Arg, "/")
	topic, known := render.Overview, d.Arg != ""
	if turnsPage {
		topic, known = topicNamed(rest)
	}
	var rules engine.Ruleset
	if err := rules.UnmarshalText([]byte(name)); err != nil || !known {
		return r.RefuseButton()
	}
	if _, isBoard := r.Tx.GameAt(r.Event.Chat, r.Event.Message); turnsPage && !isBoard {
		r.Replace(rulesPage(r, rules, topic, typed.Args{}))
	} else {
		r.Reply(rulesPage(r, rules, topic, typed.Args{}))
	}
	return nil
}

// describe gives a game its paragraph in a list of them.
func describe(r *action.Request, game engine.Ruleset) chat.Text {
	return r.Voice.Say("game.entry", render.Word("Game", r.Voice.Title(game)), render.With("Blurb", r.Voice.Blurb(game)))
}

// ownGames returns the game indicated, or else the asker's games in this chat.
func ownGames(r *action.Request, args typed.Args) ([]store.Game, error) {
	if g, ok, err := r.Indicated(args); ok || err != nil {
		return []store.Game{g}, err
	}
	return action.Keep(r.GamesHere(), r.Mine), nil
}

// ownRules returns the rules that all of [ownGames] share, or none.
func ownRules(r *action.Request, args typed.Args) (engine.Ruleset, error) {
	games, err := ownGames(r, args)
	var all []engine.Ruleset
	for _, g := range games {
		all = append(all, g.Game.Ruleset())
	}
	if all = slices.Compact(all); err != nil || len(all) != 1 {
		return engine.Ruleset{}, err
	}
	return all[0], nil
}
