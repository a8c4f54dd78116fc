package render

import (
	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// View is how a match is to be shown.
type View struct {
	Style Style
	// Call makes the awaited player's name a mention.
	Call bool
}

// Name returns a player's name as text that notifies nobody.
func Name(p match.Player) chat.Text {
	if p.Name == "" {
		return verbatim(p.Handle)
	}
	return verbatim(p.Name)
}

// Mention returns a player's name as text that notifies them.
func Mention(p match.Player) chat.Text {
	return chat.Text{{Kind: chat.Mention, Text: Name(p).String(), User: chat.UserID(p.ID), Handle: p.Handle}}
}

func namesOf(m match.Match) Names {
	return Names{Name(m.Seats[engine.South].Player), Name(m.Seats[engine.North].Player)}
}

func gameID(m match.Match) Arg { return Number("ID", int(m.ID)) }

// Match returns the whole message for a challenge or game at any stage.
func (v Voice) Match(m match.Match, view View) chat.Text {
	// called has the names for the one line that may notify somebody.
	names, called := namesOf(m), namesOf(m)
	if view.Call {
		called[m.Awaited()] = Mention(m.Seats[m.Awaited()].Player)
	}
	if m.Started.IsZero() {
		return v.challenge(m, called)
	}
	rules, p := m.Game.Ruleset(), m.Game.Position()
	status := v.turn(m, view, called)
	if m.Stage == match.Ended {
		status = v.result(m, called)
	}
	return Join("\n\n",
		Join("\n", v.Heading(m), v.Board(view.Style, rules, p, names)),
		Join("\n", v.Story(m.Game, m.Untold, names), status))
}

// Heading returns the line that says which game this is, and how far it has come.
func (v Voice) Heading(m match.Match) chat.Text {
	rules := m.Game.Ruleset()
	parts := []chat.Text{v.Say("match.heading", Word("Game", v.Title(rules)), gameID(m))}
	if rules.HasRounds() {
		parts = append(parts, v.Say("match.round", Number("Round", m.Game.Round())))
	}
	if m.Stage == match.Playing {
		parts = append(parts, v.Say("match.move", Number("Move", m.Game.Len()+1)))
	}
	return Join(" · ", parts...)
}

func (v Voice) challenge(m match.Match, names Names) chat.Text {
	args := []Arg{gameID(m), With("Challenger", names[match.Challenger]), With("Invitee", names[match.Invitee])}
	open := m.Seats[match.Invitee].Player.IsZero()
	switch {
	case m.Stage == match.Ended:
		return v.Say(Key("challenge."+m.Ending), args...)
	case m.Stage == match.Choosing && open:
		return v.Say("challenge.choose_open", args...)
	case m.Stage == match.Choosing:
		return v.Say("challenge.choose", args...)
	}
	key, rules := Key("challenge.named"), m.Game.Ruleset()
	if open {
		key = "challenge.open"
	}
	return Join("\n", v.Heading(m), v.Say(key, args...), v.Blurb(rules))
}

func (v Voice) turn(m match.Match, view View, names Names) chat.Text {
	side := m.Awaited()
	line := v.Say("match.to_move", With("Player", names[side]))
	if view.Style != Words {
		line = Join(" ", plain(Disc(side)), line)
	}
	return Join("\n", line, v.Prompt(m.Game.Ruleset(), m.Game.Position()))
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

// Listing returns a running match's line in a list, as who sees it.
func (v Voice) Listing(m match.Match, who match.Player) chat.Text {
	title := v.Label("listing.no_game")
	if !m.Game.IsZero() {
		title = v.Title(m.Game.Ruleset())
	}
	names := namesOf(m)
	side, seated := m.SideOf(who)
	var key Key
	switch {
	case m.IsChallenge() && (!seated || side == match.Invitee):
		key, side = "listing.invited", match.Invitee
	case m.IsChallenge() && m.Seats[match.Invitee].Player.IsZero():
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
