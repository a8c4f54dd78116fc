package simulation

import (
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// aim is what somebody means by an event. It gives two bounds and no rules:
// between them the bot may allow or refuse. The zero aim may change nothing.
type aim struct {
	// sure reports whether the action is so plainly legal that it must take effect.
	sure condition
	// done must hold of any game that the action changes.
	done condition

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

	// update changes the model's people and rooms, and reports whether it did.
	update func(*world, *intent) bool
}

// scene is a game as an event found it, and the event's sender.
type scene struct {
	store.Game
	moverIsHeard bool
	// after is the game as the event left it. Only [aim.done] may read it.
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

type condition func(scene) bool

func always(scene) bool { return true }

func (c condition) holds(s scene) bool { return c != nil && c(s) }

func (s scene) side() engine.Side {
	side, _ := s.SideOf(s.who)
	return side
}

func (s scene) plays() bool      { return s.Stage == match.Playing && s.Has(s.who) }
func (s scene) challenges() bool { return s.IsChallenge() && s.Player(s.Challenger).Means(s.who) }
func (s scene) choosing() bool   { return s.Stage == match.Choosing && s.challenges() }
func (s scene) invited() bool    { return s.Stage == match.Open && s.Awaits(s.who) }

func (s scene) offered(d match.Deal) bool {
	return s.plays() && !s.Offer.IsZero() && s.Offer == match.Offer{Deal: d, By: s.side().Other()}
}

func (s scene) ended(how match.Ending, result engine.Result) bool {
	return s.after.Ending == how && s.after.Result == result
}

func (s scene) carriedOut(d match.Deal) bool {
	grown := s.after.Game.Len() - s.Match.Game.Len()
	return d == match.Draw && s.ended(match.DrawAgreed, engine.Draw) || d == match.Undo && grown < 0 || d == match.EndRound && grown > 0
}

func winFor(side engine.Side) engine.Result {
	return [...]engine.Result{engine.South: engine.SouthWins, engine.North: engine.NorthWins}[side]
}

var (
	choose = aim{
		// A game of several rounds cannot be played in sets.
		sure: func(s scene) bool { return s.choosing() && s.Sets <= 1 },
		done: func(s scene) bool { return s.challenges() && s.after.Stage == match.Open },
	}
	keepChoosing = aim{sure: scene.choosing, done: func(s scene) bool { return s.choosing() && s.after.Stage == match.Choosing }}
	open         = aim{opens: true, sure: always}
	// A challenge that names a game may answer its sender's picker instead.
	challenge = aim{opens: true, sure: always, games: scene.choosing, done: choose.done}
	accept    = aim{
		sure:     func(s scene) bool { return s.invited() || s.Stage == match.Open && s.OpenToAll() && !s.challenges() },
		done:     func(s scene) bool { return !s.challenges() && s.after.Stage == match.Playing && s.after.Has(s.who) },
		outsider: scene.OpenToAll,
	}
	join = aim{anywhere: true, sure: accept.sure, done: accept.done, outsider: accept.outsider}
	// The first to press a card challenges, and the next accepts.
	takeCard = aim{
		opens: true, done: accept.done, outsider: accept.outsider,
		games: func(s scene) bool { return s.In(s.chat) != nil && s.In(s.chat).Message == s.message },
	}
	// The first to ask for a rematch challenges, and the second accepts.
	rematch = aim{
		opens: true, done: accept.done,
		sure: func(s scene) bool {
			return s.Result != engine.Unfinished && s.Next == 0 && s.Tournament == 0 && s.Has(s.who) && s.In(s.chat) != nil && !s.Player(s.side().Other()).Forgotten
		},
		games: func(s scene) bool { return s.ID == s.named.Next },
	}
	decline = aim{
		sure: scene.invited,
		done: func(s scene) bool { return s.invited() && s.ended(match.Declined, engine.Unfinished) },
	}
	cancel = aim{
		sure: scene.challenges,
		done: func(s scene) bool { return s.challenges() && s.ended(match.Cancelled, engine.Unfinished) },
	}

	resign = aim{
		sure: scene.plays,
		done: func(s scene) bool { return s.ended(match.Resigned, winFor(s.side().Other())) },
	}
	claim = aim{
		sure: func(s scene) bool { return mayClaim(s) && s.Nudged >= match.Flagged && s.moverIsHeard },
		done: func(s scene) bool { return mayClaim(s) && s.ended(match.TimedOut, winFor(s.side())) },
	}
	abort = aim{
		sure: func(s scene) bool {
			return s.plays() && s.Match.Game.Len() == 0 && s.Series.Played == 0 && s.Tournament == 0
		},
		done:     func(s scene) bool { return s.Tournament == 0 && s.ended(match.Aborted, engine.Unfinished) },
		outsider: func(s scene) bool { return s.admin },
	}
	forget = aim{
		anywhere: true, stopsSeeking: true, forgets: true, games: always, update: (*world).forget,
		done: func(s scene) bool {
			return s.after.Stage == match.Ended && s.after.Ending != match.Removed && s.after.Result != winFor(s.side())
		},
	}
)

func mayClaim(s scene) bool { return s.plays() && !s.Awaits(s.who) && s.Overdue(s.now) }

func sow(hole engine.Move) aim {
	return aim{
		sows: true, hole: hole,
		sure: func(s scene) bool {
			record, confirmed := s.Match.Game, !s.confirms || s.Intent.Sow && s.Intent.Hole == hole
			return s.plays() && s.Awaits(s.who) && confirmed && record.Ruleset().Check(record.Position(), hole) == nil
		},
		done: func(s scene) bool { return s.Awaits(s.who) && s.after.Game.Len() > s.Match.Game.Len() },
	}
}

// switchTo may change a game only if no person has moved in it, and may start none between people.
func switchTo(rules string) aim {
	return aim{
		switches: true,
		sure:     func(s scene) bool { return s.Stage == match.Open && s.Has(s.who) },
		done: func(s scene) bool {
			unplayed := s.plays() && s.HasComputer() && s.Match.Game.Len() <= int(s.side())
			proposed := s.Stage == match.Open && s.after.Player(s.after.Challenger).Means(s.who)
			return (unplayed || proposed) && s.after.Stage == s.Stage && s.after.Game.Ruleset().String() == rules
		},
	}
}

// resignAs answers a question that was put to one side.
func resignAs(side string) aim {
	asked := func(s scene) bool { return s.side().String() == side }
	return aim{
		sure: func(s scene) bool { return asked(s) && resign.sure(s) },
		done: func(s scene) bool { return asked(s) && resign.done(s) },
	}
}

func offer(d match.Deal) aim {
	return aim{
		consents: true,
		sure: func(s scene) bool {
			return s.plays() && d != match.Undo && s.Offer.IsZero() && len(s.Offered) == 0 && !s.HasComputer()
		},
		done: func(s scene) bool {
			return s.after.Offer == match.Offer{Deal: d, By: s.side()} || (s.offered(d) || s.HasComputer()) && s.carriedOut(d)
		},
	}
}

func agree(d match.Deal) aim {
	return aim{
		consents: true,
		sure:     func(s scene) bool { return s.offered(d) },
		done:     func(s scene) bool { return s.offered(d) && s.carriedOut(d) },
	}
}

func refuse(d match.Deal) aim {
	return aim{
		sure: func(s scene) bool { return s.offered(d) },
		done: func(s scene) bool { return s.offered(d) && s.after.Offer.IsZero() && !s.carriedOut(match.Draw) },
	}
}

// answer is a command that serves for both a challenge and whatever is on offer.
func answer(toChallenge aim, toOffer func(match.Deal) aim) aim {
	a := toChallenge
	a.consents = toOffer("").consents
	a.sure = func(s scene) bool { return toChallenge.sure(s) || toOffer(s.Offer.Deal).sure(s) }
	a.done = func(s scene) bool { return s.IsChallenge() && toChallenge.done(s) || toOffer(s.Offer.Deal).done(s) }
	return a
}

func setHabit(name string, on bool) aim {
	return aim{
		// Turning on "auto" plays any only move that is waiting.
		games: func(s scene) bool { return name == "auto" && s.Awaits(s.who) },
		done:  func(s scene) bool { return s.after.Game.Len() > s.Match.Game.Len() },
		update: func(_ *world, in *intent) bool {
			p := in.who
			p.habits[name], p.wasMuted = on, p.wasMuted || name == "mute" && on
			return true
		},
	}
}

func setStyle(name string) aim {
	return aim{update: func(_ *world, in *intent) bool {
		if in.room.isAdmin(in.who) {
			in.room.style = name
		}
		return in.room.isAdmin(in.who)
	}}
}
