package teach

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/command"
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
)

// runningUnder returns the asker's running games under rules or any of their house rules. Zero stands for any game.
func runningUnder(r *action.Request, rules engine.Ruleset, args typed.Args) []store.Game {
	games, _ := ownGames(r, args) // a game that cannot be found adds nothing
	return action.Keep(games, func(g store.Game) bool {
		return g.Stage == match.Playing && (rules.IsZero() || g.Game.Ruleset().Base() == rules.Base())
	})
}

// inOwnGames says how a topic stands in the asker's games.
func inOwnGames(r *action.Request, games []store.Game, topic render.Topic) chat.Text {
	var lines []chat.Text
	for _, g := range games[:min(len(games), maxOwnGames)] {
		lines = append(lines, r.Voice.InThisGame(g.Match, topic))
	}
	return render.Join("\n", lines...)
}

// rulesPage tells one topic. With no ruleset it asks for the game, unless the answer does not depend on it.
func rulesPage(r *action.Request, rules engine.Ruleset, topic render.Topic, args typed.Args) chat.Message {
	running := runningUnder(r, rules, args)
	r.LeadBack(running...)
	own := inOwnGames(r, running, topic)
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
		Buttons: append(topicButtons(r, rules, render.Related(told, topic)), readingButtons(r, told, render.FactsOn(told, topic)...)...),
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
	m.Buttons = gameButtons(r, games, topic)
	return m
}

func gameButtons(r *action.Request, games []engine.Ruleset, topic render.Topic) [][]chat.Button {
	return boards.Picker(games, func(game engine.Ruleset) chat.Button {
		return topicButton(r.Voice.Label("button.rules_of", render.Word("Game", r.Voice.Title(game))), game, topic)
	})
}

// readingButtons start a game against the computer under each other reading of some facts.
func readingButtons(r *action.Request, rules engine.Ruleset, facts ...render.Fact) (rows [][]chat.Button) {
	for _, rule := range render.OtherReadings(rules, facts...) {
		play := press.Call{Command: command.Play, Words: append(append(spelling.Words(rules.Name()), rules.HouseRules()...), rule)}
		rows = append(rows, []chat.Button{play.Button(r.Voice.Label("rules.play_with", render.Word("Name", r.Voice.HouseRuleLabel(rules, rule))))})
	}
	return rows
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
