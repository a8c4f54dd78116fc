package simulation

import (
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// expectation says what an event must do, and what it may do. It repeats none of the
// bot's rules: between those two bounds the bot is free to allow or refuse.
type expectation struct {
	// mustWork reports whether the action is so plainly legal that it must take effect.
	mustWork condition
	// mustHold is required of any game that the action changes.
	mustHold condition

	// games, if set, says which games it may change, in place of the one that it names.
	games condition
	// outsider, if set, says when somebody who has no seat may do it.
	outsider condition
	// opens is set if it may add a game, and anywhere if it may come from any chat.
	opens, anywhere bool
	// sows is set if it plays hole, and consents if it agrees to an offer.
	sows, consents bool
	hole           engine.Move
	// plans is a line that begins with hole, and is saved with it.
	plans string
	// switches is set if it may put another game in place of the record.
	switches bool
	// competes is set if it may change a tournament.
	competes bool
	// These are set if it may start or end its sender's seek, change their blocks, or erase them.
	seeks, stopsSeeking, blocks, forgets bool

	// toFriend is set if the game that it opens may go to a friend's chat. talks and befriends allow a saying or a nudge, and a wish to be friends.
	toFriend, talks, befriends bool

	// update changes the model's people and rooms, and reports whether it did.
	update func(*simulator, *request) bool
}

// situation is a game as an event found it, and the event's sender.
type situation struct {
	store.Game
	moverIsHeard bool
	// after is the game as the event left it. Only [expectation.mustHold] may read it.
	after match.Match
	// named is the game that the event names, which may be another.
	named store.Game

	who             match.Player
	chat            chat.ID
	message         chat.MessageID
	now             time.Time
	admin, confirms bool
	// manages is set if they organise the game's tournament, or are an admin of its chat.
	manages bool
}

// noChange is for an event that must change nothing.
var noChange expectation

type condition func(situation) bool

func always(situation) bool { return true }

func (c condition) holds(s situation) bool { return c != nil && c(s) }

func (s situation) side() engine.Side {
	side, _ := s.SideOf(s.who)
	return side
}

func (s situation) plays() bool      { return s.Stage == match.Playing && s.Has(s.who) }
func (s situation) challenges() bool { return s.IsChallenge() && s.Player(s.Challenger).Is(s.who) }
func (s situation) choosing() bool   { return s.Stage == match.Choosing && s.challenges() }
func (s situation) invited() bool    { return s.Stage == match.Open && s.Awaits(s.who) }

func (s situation) offered(d match.OfferKind) bool {
	return s.plays() && !s.Offer.IsZero() && s.Offer == match.Offer{Kind: d, By: s.side().Other()}
}

func (s situation) ended(how match.Ending, result engine.Result) bool {
	return s.after.Ending == how && s.after.Result == result
}

func (s situation) carriedOut(d match.OfferKind) bool {
	grown := s.after.Game.Len() - s.Match.Game.Len()
	return d == match.Draw && s.ended(match.DrawAgreed, engine.Draw) || d == match.Undo && grown < 0 || d == match.EndRound && grown > 0
}

func winFor(side engine.Side) engine.Result {
	return [...]engine.Result{engine.South: engine.SouthWins, engine.North: engine.NorthWins}[side]
}

var (
	choose = expectation{
		// A game of several rounds cannot be played in sets.
		mustWork: func(s situation) bool { return s.choosing() && s.Sets <= 1 },
		mustHold: func(s situation) bool { return s.challenges() && s.after.Stage == match.Open },
	}
	keepChoosing = expectation{mustWork: situation.choosing, mustHold: func(s situation) bool { return s.choosing() && s.after.Stage == match.Choosing }}
	open         = expectation{opens: true, mustWork: always}
	// A challenge that names a game may answer its sender's picker instead.
	challenge = expectation{opens: true, mustWork: always, games: situation.choosing, mustHold: choose.mustHold}
	accept    = expectation{
		mustWork: func(s situation) bool {
			return s.invited() || s.Stage == match.Open && s.OpenToAll() && !s.challenges()
		},
		mustHold: func(s situation) bool { return !s.challenges() && s.after.Stage == match.Playing && s.after.Has(s.who) },
		outsider: situation.OpenToAll,
	}
	join = expectation{anywhere: true, mustWork: accept.mustWork, mustHold: accept.mustHold, outsider: accept.outsider}
	// The first to press a card challenges, and the next accepts.
	takeCard = expectation{
		opens: true, mustHold: accept.mustHold, outsider: accept.outsider,
		games: func(s situation) bool { return s.In(s.chat) != nil && s.In(s.chat).Message == s.message },
	}
	// The first to ask for a rematch challenges, and the second accepts.
	rematch = expectation{
		opens: true, mustHold: accept.mustHold,
		mustWork: func(s situation) bool {
			return s.Result != engine.Unfinished && s.Next == 0 && s.Tournament == 0 && s.Has(s.who) && s.In(s.chat) != nil && !s.Player(s.side().Other()).Forgotten
		},
		games: func(s situation) bool { return s.ID == s.named.Next },
	}
	decline = expectation{
		mustWork: situation.invited,
		mustHold: func(s situation) bool { return s.invited() && s.ended(match.Declined, engine.Unfinished) },
	}
	cancel = expectation{
		mustWork: situation.challenges,
		mustHold: func(s situation) bool { return s.challenges() && s.ended(match.Cancelled, engine.Unfinished) },
	}

	resign = expectation{
		mustWork: situation.plays,
		mustHold: func(s situation) bool { return s.ended(match.Resigned, winFor(s.side().Other())) },
	}
	claim = expectation{
		mustWork: func(s situation) bool { return mayClaim(s) && s.LastReminder >= match.Flagged && s.moverIsHeard },
		mustHold: func(s situation) bool { return mayClaim(s) && s.ended(match.TimedOut, winFor(s.side())) },
	}
	abort = expectation{
		mustWork: func(s situation) bool {
			return s.plays() && s.Match.Game.Len() == 0 && s.Series.Played == 0 && s.Tournament == 0
		},
		mustHold: func(s situation) bool { return s.Tournament == 0 && s.ended(match.Aborted, engine.Unfinished) },
		outsider: func(s situation) bool { return s.admin },
	}
	forget = expectation{
		anywhere: true, stopsSeeking: true, forgets: true, games: always, update: (*simulator).forget,
		mustHold: func(s situation) bool {
			return s.after.Stage == match.Ended && s.after.Ending != match.Removed && s.after.Result != winFor(s.side())
		},
	}
)

func mayClaim(s situation) bool { return s.plays() && !s.Awaits(s.who) && s.Overdue(s.now) }

// hasRead reports whether the mover has had time for any preview that they asked for.
func (s situation) hasRead() bool {
	return !s.Previewing || s.now.Sub(s.Seats[s.Awaited()].Acted).Abs() >= time.Second
}

func sow(hole engine.Move) expectation {
	return expectation{
		sows: true, hole: hole,
		mustWork: func(s situation) bool {
			record, confirmed := s.Match.Game, !s.confirms && !s.Previewing || s.Intent.Sow && s.Intent.Hole == hole && s.hasRead()
			return s.plays() && s.Awaits(s.who) && confirmed && record.Ruleset().Check(record.Position(), hole) == nil
		},
		mustHold: func(s situation) bool {
			return s.Awaits(s.who) && (!s.Previewing || s.Intent.Sow && s.Intent.Hole == hole && s.hasRead()) && s.after.Game.Len() > s.Match.Game.Len()
		},
	}
}

// switchTo may change a game only if no person has moved in it, and may start none between people.
func switchTo(rules string) expectation {
	return expectation{
		switches: true,
		mustWork: func(s situation) bool { return s.Stage == match.Open && s.Has(s.who) },
		mustHold: func(s situation) bool {
			// Agreeing to end a round is in the record, but is nobody's move.
			agreed := s.Match.Game.Len() == 1 && strings.HasSuffix(s.Match.Game.String(), engine.Agree.String())
			unplayed := s.plays() && s.HasComputer() && (s.Match.Game.Len() <= int(s.side()) || agreed)
			proposed := s.Stage == match.Open && s.after.Player(s.after.Challenger).Is(s.who)
			return (unplayed || proposed) && s.after.Stage == s.Stage && s.after.Game.Ruleset().String() == rules
		},
	}
}

// resignAs answers a question that was put to one side.
func resignAs(side string) expectation {
	asked := func(s situation) bool { return s.side().String() == side }
	return expectation{
		mustWork: func(s situation) bool { return asked(s) && resign.mustWork(s) },
		mustHold: func(s situation) bool { return asked(s) && resign.mustHold(s) },
	}
}

func offer(d match.OfferKind) expectation {
	return expectation{
		consents: true,
		mustWork: func(s situation) bool {
			return s.plays() && d != match.Undo && s.Offer.IsZero() && len(s.Offered) == 0 && !s.HasComputer()
		},
		mustHold: func(s situation) bool {
			return s.after.Offer == match.Offer{Kind: d, By: s.side()} || (s.offered(d) || s.HasComputer()) && s.carriedOut(d)
		},
	}
}

func agree(d match.OfferKind) expectation {
	return expectation{
		consents: true,
		mustWork: func(s situation) bool { return s.offered(d) },
		mustHold: func(s situation) bool { return s.offered(d) && s.carriedOut(d) },
	}
}

func refuse(d match.OfferKind) expectation {
	return expectation{
		mustWork: func(s situation) bool { return s.offered(d) },
		mustHold: func(s situation) bool { return s.offered(d) && s.after.Offer.IsZero() && !s.carriedOut(match.Draw) },
	}
}

// answer is a command that serves for both a challenge and whatever is on offer.
func answer(toChallenge expectation, toOffer func(match.OfferKind) expectation) expectation {
	want := toChallenge
	want.consents = toOffer("").consents
	want.mustWork = func(s situation) bool { return toChallenge.mustWork(s) || toOffer(s.Offer.Kind).mustWork(s) }
	want.mustHold = func(s situation) bool {
		return s.IsChallenge() && toChallenge.mustHold(s) || toOffer(s.Offer.Kind).mustHold(s)
	}
	return want
}

func setPreference(name string, on bool) expectation {
	return expectation{
		// Turning on "auto" plays any only move that is waiting.
		games:    func(s situation) bool { return name == "auto" && s.Awaits(s.who) },
		mustHold: func(s situation) bool { return s.after.Game.Len() > s.Match.Game.Len() },
		update: func(_ *simulator, in *request) bool {
			p := in.who
			p.preferences[name], p.wasMuted = on, p.wasMuted || name == "mute" && on
			return true
		},
	}
}

func setStyle(name string) expectation {
	return expectation{update: func(_ *simulator, in *request) bool {
		if in.room.isAdmin(in.who) {
			in.room.style = name
		}
		return in.room.isAdmin(in.who)
	}}
}
