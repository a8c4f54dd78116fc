package bot

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/render"
	"mancalabot/render/question"
)

const (
	topicsPerRow = 3
	// maxNearest is how many topics are offered for a question that was not understood.
	maxNearest = 3
)

// rules answers a question on the game named, or else on the asker's own.
func (r *request) rules(args typed.Args) error { return r.answerQuery(parseRulesQuery(args), args) }

// plainWords answers what is neither a command nor a hole.
func (r *request) plainWords(args typed.Args) error {
	q := parseRulesQuery(args)
	if len(args.Words) == 0 || !q.Sure && !q.Asks {
		return r.refuse("refuse.not_a_command")
	}
	return r.answerQuery(q, args)
}

func (r *request) answerQuery(q rulesQuery, args typed.Args) error {
	if q.rules.IsZero() {
		var err error
		if q.rules, err = r.ownRules(args); err != nil {
			return err
		}
	}
	if q.Sure {
		r.reply(r.rulesPage(q.rules, q.Topics[0]))
	} else {
		r.whisper(r.voice.Say("rules.unsure"), r.topicButtons(q.rules, nearestTopics(q.rules, q.Topics))...)
	}
	return nil
}

// nearestTopics returns the likeliest topics, made up with those that most people want.
func nearestTopics(rules engine.Ruleset, likely []question.Topic) []question.Topic {
	var topics []question.Topic
	for _, topic := range slices.Concat(likely, []question.Topic{"sowing", "capture", "winning"}) {
		had := rules.IsZero() || render.HasTopic(rules, topic)
		if had && topic != question.Overview && len(topics) < maxNearest && !slices.Contains(topics, topic) {
			topics = append(topics, topic)
		}
	}
	return append(topics, question.Overview)
}

// ownRules returns the rules of the game indicated, or those that all the
// asker's games in this chat share. Failing that it returns none.
func (r *request) ownRules(args typed.Args) (engine.Ruleset, error) {
	if g, ok, err := r.indicated(args); ok || err != nil {
		return g.Game.Ruleset(), err
	}
	var all []engine.Ruleset
	for _, g := range keep(r.atHand(), r.mine) {
		all = append(all, g.Game.Ruleset())
	}
	if all = slices.Compact(all); len(all) != 1 {
		return engine.Ruleset{}, nil
	}
	return all[0], nil
}

// rulesPage tells one topic. With no ruleset it asks for the game, unless only one has the topic.
func (r *request) rulesPage(rules engine.Ruleset, topic question.Topic) chat.Message {
	if rules.IsZero() {
		games := slices.DeleteFunc(engine.Games(), func(game engine.Ruleset) bool { return !render.HasTopic(game, topic) })
		if len(games) != 1 {
			games = slices.DeleteFunc(engine.Games(), func(game engine.Ruleset) bool { return !render.Answers(game, topic) })
			return r.whichGame(games, topic)
		}
		rules = games[0]
	}
	return chat.Message{
		Text:    r.voice.Rules(rules, topic, render.Style(r.room.Style)),
		Buttons: r.topicButtons(rules, render.Related(rules, topic)),
		Private: true,
	}
}

func (r *request) whichGame(games []engine.Ruleset, topic question.Topic) chat.Message {
	m := chat.Message{Text: r.voice.Say("rules.which", render.Word("Topic", r.voice.TopicName(topic))), Private: true}
	if topic == question.Overview {
		m.Text = r.voice.Say("rules_which")
	}
	for _, game := range games {
		m.Text = render.Join("\n\n", m.Text, r.describe(game))
	}
	m.Buttons = picker(games, maxRows, func(game engine.Ruleset) chat.Button { return topicButton(r.rulesLabel(game), game, topic) })
	return m
}

func (r *request) rulesLabel(game engine.Ruleset) string {
	return r.voice.Label("button.rules_of", render.Word("Game", r.voice.Title(game)))
}

// topicButton turns its own message to a topic, so that browsing floods no chat.
func topicButton(label string, rules engine.Ruleset, topic question.Topic) chat.Button {
	return button(label, verbRules, rules.String()+"/"+string(topic))
}

func (r *request) topicButtons(rules engine.Ruleset, topics []question.Topic) [][]chat.Button {
	var row []chat.Button
	for _, topic := range topics {
		row = append(row, topicButton(r.voice.TopicName(topic), rules, topic))
	}
	return chat.SplitRows([][]chat.Button{row}, topicsPerRow)
}

// pressRules takes "ruleset" from a board, which must stay, and
// "ruleset/topic" from a page of the rules, where the ruleset may be empty.
func (r *request) pressRules(p press) error {
	name, rest, turnsPage := strings.Cut(p.arg, "/")
	topic := question.Overview
	if turnsPage {
		topic = question.Topic(rest)
	}
	var rules engine.Ruleset
	if err := rules.UnmarshalText([]byte(name)); err != nil || p.arg == "" || !slices.Contains(question.Topics(), topic) {
		return r.refuseButton()
	}
	if _, isBoard := r.tx.ShownAt(r.ev.Chat, r.ev.Message); turnsPage && !isBoard {
		r.replace(r.rulesPage(rules, topic))
	} else {
		r.reply(r.rulesPage(rules, topic))
	}
	return nil
}
