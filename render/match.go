package render

import (
	"fmt"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// View is how a match is to be shown.
type View struct {
	Style Style
	// Near is the side drawn below. It is south on every shared board.
	Near engine.Side
	// Call mentions the player on side [match.Match.For].
	Call bool
	// StartLinks is set where a [chat.StartLink] can be shown.
	StartLinks bool
	// Guest is set in a chat where people may be unable to type to the bot.
	Guest bool
	// Unreached says that the bot can call the awaited player neither here nor in private.
	Unreached bool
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

func (v Voice) names(m match.Match) Names {
	return Names{v.Name(m.Player(engine.South)), v.Name(m.Player(engine.North))}
}

func gameID(m match.Match) Arg { return Number("ID", int(m.ID)) }

// Match returns the whole message for a challenge or game at any stage.
func (v Voice) Match(m match.Match, view View) chat.Text {
	if m.Started.IsZero() {
		text := v.challenge(m, view, v.withMention(m, view, v.names(m)))
		if m.SetPosition && m.IsChallenge() {
			text = Join("\n\n", text, v.setBoard(m, view))
		}
		return mentionOnce(text)
	}
	return v.gameWithin(chat.MaxText, m, view, v.boardOf(m, m.Game.Position(), view.Near).inStyle(view.Style))
}

// setBoard shows the position that a challenge starts from. A seat may still be empty.
func (v Voice) setBoard(m match.Match, view View) chat.Text {
	b := v.boardOf(m, m.Game.Position(), engine.South)
	if m.OpenToAll() || m.Code != "" {
		b.names[m.Invitee()] = v.Say("study.whoever")
	}
	return b.inStyle(view.Style)
}

// withMention returns names with the one to notify made a mention, if the view asks for that.
func (v Voice) withMention(m match.Match, view View, names Names) Names {
	if view.Call {
		names[m.For] = v.Mention(m.Player(m.For))
	}
	return names
}

// gameWithin puts the heading above a board, and the story and status below it, in at
// most room units. The story is shortened to fit.
func (v Voice) gameWithin(room int, m match.Match, view View, board chat.Text) chat.Text {
	names := v.names(m)
	called := v.withMention(m, view, names)
	status := v.status(m, view, names, called)
	if m.Stage == match.Ended {
		status = Join("\n", v.result(m, called), v.ratings(m, names))
	}
	s := v.storyOf(m.Game, m.Untold, names)
	s.keepsFirst = m.HasComputer() && len(s.turns) > 0 && s.turns[0][0].sown() && !m.Player(s.turns[0].mover()).IsComputer()
	heading, status := v.Heading(m), Join("\n", mentionOnce(status), v.series(m, names))
	if headline := s.takeHeadline(m.Game.Position()); len(headline) > 0 {
		// It comes before the board, which has been refilled.
		heading = Join("\n", heading, blankLine, headline, blankLine)
	}
	story := s.within(room - length(heading) - length(board) - length(status) - len("\n\n\n\n"))
	return clip(Join("\n", heading, board, blankLine, story, status), room)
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
	if level := m.Player(m.Invitee()).Computer; level != "" {
		parts = append(parts, v.Say(Key("level."+level)))
	}
	if rules.HasRounds() {
		parts = append(parts, v.Say("match.round", Number("Round", m.Game.Round())))
	}
	if m.Stage == match.Playing {
		parts = append(parts, v.Say("match.move", Number("Move", m.Game.Len()+1)))
	}
	return Join(" · ", parts...)
}

func (v Voice) challenge(m match.Match, view View, names Names) chat.Text {
	args := []Arg{gameID(m), With("Challenger", names[m.Challenger]), With("Invitee", names[m.Invitee()])}
	var key Key
	switch {
	case m.Stage == match.Ended:
		return v.Say(Key("challenge."+m.Ending), args...)
	case m.Stage == match.Choosing && m.OpenToAll():
		return Join("\n\n", v.Say("challenge.choose_open", args...), v.PickerPage(m.Draft))
	case m.Stage == match.Choosing:
		return Join("\n\n", v.Say("challenge.choose", args...), v.PickerPage(m.Draft))
	case m.Code != "":
		return Join("\n\n", Join("\n", v.Heading(m), v.Terms(m.Terms), v.alternativeNote(m)), v.invitation(m, view))
	case m.OpenToAll():
		key = "challenge.open"
	case m.Invitee() == engine.North:
		key = "challenge.second"
	default:
		key = "challenge.named"
	}
	how := Key("challenge.accept")
	if view.Guest {
		how = "challenge.accept_guest"
	}
	var advice, countered chat.Text
	if view.HidesReplies && m.OpenToAll() {
		advice = v.Say("challenge.by_mention")
	}
	if m.Aside == match.Countered {
		countered = v.Say("instead.countered", With("Challenger", v.Name(m.Player(m.Challenger))))
	}
	return Join("\n", v.Heading(m), countered, v.Say(key, append(args, With("Accept", v.Say(how)))...),
		advice, v.Terms(m.Terms), v.Blurb(m.Game.Ruleset()), v.alternativeNote(m))
}

// PickerNote explains how the games in the picker differ, which their buttons have no room for.
func (v Voice) PickerNote() chat.Text { return v.Say("game.picker_note") }

// joinPrefix starts the payload of a start link that holds an invitation's code.
const joinPrefix = "join-"

func (v Voice) invitation(m match.Match, view View) chat.Text {
	var link chat.Text
	if view.StartLinks {
		link = v.Say("challenge.link", StartLink(joinPrefix+m.Code))
	}
	return Join("\n",
		v.Say("challenge.code", With("Challenger", v.Name(m.Player(m.Challenger))), Word("Code", m.Code)),
		link, v.Say("challenge.code_life", With("Closes", timeText(m.Closes()))))
}

// StartLink fills the placeholder Link with a link to the private chat.
func StartLink(payload string) Arg {
	return With("Link", chat.Text{{Kind: chat.StartLink, Text: payload}})
}

func (v Voice) result(m match.Match, names Names) chat.Text {
	winner, decided := m.Result.Winner()
	p := m.Game.Position()
	args := []Arg{
		With("Winner", names[winner]), With("Loser", names[winner.Other()]),
		Number("High", p.Won(winner)), Number("Low", p.Won(winner.Other())),
	}
	switch {
	case m.Ending != match.PlayedOut:
		return v.Say(Key("result."+m.Ending), args...)
	case !decided:
		return v.Say("result.drawn", args...)
	case m.Game.Ruleset().HasRounds():
		return v.Say("result.won_match", args...)
	default:
		return v.Say("result.won", args...)
	}
}

// ratings tells what the result did to each rating that m has kept, the winner's first.
func (v Voice) ratings(m match.Match, names Names) chat.Text {
	winner, _ := m.Result.Winner()
	var changes []chat.Text
	for _, side := range [...]engine.Side{winner, winner.Other()} {
		if r := m.Seats[side].Rating; r != (match.RatingChange{}) {
			change := strings.Replace(fmt.Sprintf("%+d", r.After-r.Before), "-", "−", 1)
			changes = append(changes, v.Say("rated.change", With("Name", names[side]), Number("Rating", r.After), Word("Change", change)))
		}
	}
	if len(changes) == 0 {
		return nil
	}
	return v.Say("rated.line", With("Changes", Join(", ", changes...)))
}

// Listing returns a running match's line in a list, as who sees it.
func (v Voice) Listing(m match.Match, who match.Player) chat.Text {
	title := v.Label("listing.no_game")
	if !m.Game.IsZero() {
		title = v.Title(m.Game.Ruleset())
	}
	names := v.names(m)
	side, seated := m.SideOf(who)
	var key Key
	switch {
	case m.IsChallenge() && (!seated || side == m.Invitee()):
		key, side = "listing.invited", m.Invitee()
	case m.IsChallenge() && m.OpenToAll():
		key = "listing.open"
	case m.IsChallenge():
		key = "listing.inviting"
	case !seated:
		key = "listing.others"
	case m.Awaits(who):
		key = "listing.your_turn"
	default:
		key = "listing.their_turn"
	}
	return v.Say(key, gameID(m), Word("Game", title), With("Player", names[side]), With("Opponent", names[side.Other()]))
}

// OnlookerListing returns a running game's line in a list that anybody may read.
func (v Voice) OnlookerListing(m match.Match) chat.Text {
	names := v.names(m)
	return v.Say("watching.line", gameID(m), Word("Game", v.Title(m.Game.Ruleset())),
		With("South", names[engine.South]), With("North", names[engine.North]), Number("Move", m.Game.Len()+1))
}
