package render

import (
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// View is how a match is to be shown.
type View struct {
	Style Style
	// Bottom is the side whose row is drawn at the bottom. It is south in every group.
	Bottom engine.Side
	// Now is when it is drawn. If it is zero, banks are shown as they were when the turn began.
	Now time.Time
	// Tips adds the goal, a legend, and each rule as it first comes up.
	Tips bool
	// Mention mentions the player on side [match.Match.Notify].
	Mention bool
	// StartLinks is set where a [chat.StartLink] can be shown.
	StartLinks bool
	// Guest is set in a chat where people may be unable to type to the bot.
	Guest bool
	// Unreached says that the bot can call the awaited player neither here nor in private.
	Unreached bool
	// Sent is set where a challenge is read by its challenger, and its invitee has it in another chat.
	Sent bool
	// SentToGroup is set if that chat is not the invitee's own.
	SentToGroup bool
	// Addresses are where an invitation can be taken up.
	Addresses []chat.Address
	// HidesReplies is set where a challenge by reply may have been taken for an open one.
	HidesReplies bool
}

// Name returns a player's name as text that notifies nobody.
func (v Voice) Name(p match.Player) chat.Text {
	switch {
	case p.Forgotten:
		return v.Say("match.forgotten")
	case p.IsComputer():
		return v.Say("computer.name")
	case p.Name == "":
		return verbatim(p.Handle)
	default:
		return verbatim(p.Name)
	}
}

// Mention returns a player's name in a form that notifies them.
func (v Voice) Mention(p match.Player) chat.Text {
	return chat.Text{{Kind: chat.Mention, Text: v.Name(p).String(), User: chat.UserID(p.ID), Handle: p.Handle}}
}

// Names returns the names of m's players.
func (v Voice) Names(m match.Match) Names {
	return Names{v.Name(m.Player(engine.South)), v.Name(m.Player(engine.North))}
}

func gameID(m match.Match) Arg { return Number("ID", int(m.ID)) }

// Match returns the whole message for a challenge or game at any stage.
func (v Voice) Match(m match.Match, view View) chat.Text {
	if m.Started.IsZero() {
		text := v.challenge(m, view, v.withMention(m, view, v.Names(m)))
		if m.SetPosition && m.IsChallenge() {
			text = Join("\n\n", text, v.setBoard(m, view))
		}
		return mentionOnce(text)
	}
	return v.gameWithin(chat.MaxText, m, view, v.boardOf(m, view.Bottom).inStyle(view.Style))
}

// withMention returns names with the one to notify made a mention, if the view asks for that.
func (v Voice) withMention(m match.Match, view View, names Names) Names {
	if view.Mention {
		names[m.Notify] = v.Mention(m.Player(m.Notify))
	}
	return names
}

// gameWithin puts the heading above a board, and the story and status below it, in at
// most room units. The story is shortened to fit.
func (v Voice) gameWithin(room int, m match.Match, view View, board chat.Text) chat.Text {
	names := v.Names(m)
	called := v.withMention(m, view, names)
	status := v.status(m, view, names, called)
	if m.Stage == match.Ended {
		status = Join("\n", v.result(m, called), v.ratings(m, names), v.levelOffer(m), v.friendship(m, names))
	}
	s := v.storyOf(m.Game, m.FirstUnshownMove, names)
	s.keepsFirst = m.HasComputer() && len(s.turns) > 0 && s.turns[0][0].sown() && !m.Player(s.turns[0].mover()).IsComputer()
	heading, status := v.Heading(m), Join("\n", mentionOnce(status), v.series(m, names), v.sayings(m, names))
	if headline := s.takeHeadline(m.Game.Position()); len(headline) > 0 {
		// It comes before the board, which has been refilled.
		heading = Join("\n", heading, blankLine, headline, blankLine)
	}
	spare := room - Length(heading) - Length(board) - Length(status) - len("\n\n\n\n")
	var t tips
	if view.Tips {
		t = v.tipsFor(m, view.Style, s).within(spare - minStory)
	}
	story := s.within(spare - t.length())
	return Clip(Join("\n", heading, t.goal, board, t.legend, blankLine, story, Join("\n", t.rules...), status), room)
}

// blankLine sets parts apart when they are joined by line breaks.
var blankLine = plain("")

func mentionOnce(text chat.Text) chat.Text {
	mentioned := false
	for i, span := range text {
		if span.Kind == chat.Mention && mentioned {
			text[i] = chat.Span{Kind: chat.Verbatim, Text: span.Text}
		}
		mentioned = mentioned || span.Kind == chat.Mention
	}
	return text
}

func (v Voice) gameLabel(m match.Match) chat.Text {
	return v.Say("match.heading", Word("Game", v.Title(m.Game.Ruleset())), gameID(m))
}

// Heading returns the line that says which game this is, and how far it has come.
func (v Voice) Heading(m match.Match) chat.Text {
	rules := m.Game.Ruleset()
	parts := []chat.Text{v.gameLabel(m)}
	if level := m.ComputerLevel(); level != 0 {
		parts = append(parts, chat.Text{{Text: v.Level(level)}})
	}
	if rules.HasRounds() {
		parts = append(parts, v.Say("match.round", Number("Round", m.Game.Round())))
	}
	if m.Stage == match.Playing {
		parts = append(parts, v.Say("match.move", Number("Move", m.Game.Len()+1)))
	}
	return Join(" · ", parts...)
}
