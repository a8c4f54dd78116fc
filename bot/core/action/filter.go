package action

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// Filter tells the games that a command could mean from those that it could not.
type Filter func(store.Game) bool

// Keep returns the games that pass every filter.
func Keep(games []store.Game, filters ...Filter) []store.Game {
	return slices.DeleteFunc(slices.Clone(games), func(g store.Game) bool {
		return slices.ContainsFunc(filters, func(fits Filter) bool { return !fits(g) })
	})
}

// Either passes the games that pass a or b.
func Either(a, b Filter) Filter { return func(g store.Game) bool { return a(g) || b(g) } }

// isVisible reports whether a game may be shown or acted on here.
func (r *Request) isVisible(g store.Game) bool { return r.isAccessible(g) && !r.isHidden(g) }

// isAccessible reports whether a game is this chat's, or this is the private chat of one of its players.
func (r *Request) isAccessible(g store.Game) bool { return r.Here(g) || r.InOwnChat() && r.Mine(g) }

// isHidden reports whether a game would show a stranger to a group. Seeks of format 2 were
// played in groups, where such a game stays only until it ends.
func (r *Request) isHidden(g store.Game) bool {
	return g.FromSeek && g.Stage == match.Ended && !r.InOwnChat()
}

// inThisTopic counts a game with no board here, so that a letter meant for an
// alert is never played in another game.
func (r *Request) inThisTopic(g store.Game) bool {
	return !r.Here(g) || g.In(r.Event.Chat).Thread == r.Event.Thread
}

// HasMentioned passes the games of everyone whom the request mentions: "/accept @bora".
func (r *Request) HasMentioned(g store.Game) bool {
	return !slices.ContainsFunc(r.Event.Mentions, func(u chat.User) bool { return u.Kind == chat.Person && !sitsIn(g, u) })
}

func sitsIn(g store.Game, u chat.User) bool {
	named := Player(u)
	return slices.ContainsFunc(g.Seats[:], func(s match.Seat) bool { return named.Is(s.Player) || s.Player.Is(named) })
}

// Here reports whether a game has a board in this chat.
func (r *Request) Here(g store.Game) bool { return g.In(r.Event.Chat) != nil }

// Mine reports whether the asker sits in a game, or is invited by name.
func (r *Request) Mine(g store.Game) bool { return g.Has(r.Who) }

// Playing reports whether a game is the asker's, and no longer a challenge.
func (r *Request) Playing(g store.Game) bool { return r.Mine(g) && !g.IsChallenge() }

// MyTurn reports whether the asker is to move.
func (r *Request) MyTurn(g store.Game) bool { return r.Playing(g) && g.Awaits(r.Who) }

// MyChallenge reports whether a game is an open challenge of the asker's own.
func (r *Request) MyChallenge(g store.Game) bool {
	return g.IsChallenge() && g.Player(g.Challenger).Is(r.Who)
}

// MayAccept reports whether a game is a challenge that the asker could accept.
func (r *Request) MayAccept(g store.Game) bool {
	_, err := g.Accept(r.Who, r.Now)
	return err == nil
}

// OfferedTo reports whether an offer awaits the asker's answer.
func (r *Request) OfferedTo(g store.Game) bool {
	return !g.Offer.IsZero() && g.Player(g.Offer.By.Other()).Is(r.Who)
}
