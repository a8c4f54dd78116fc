package simulation

import (
	"slices"
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// The model has its own words, and its rules use the engine but not package
// match, which is under test.
type (
	stage string
	nudge int
	deal  string
)

const (
	choosing stage = "choosing"
	open     stage = "open"
	playing  stage = "playing"
	ended    stage = "ended"

	draw     deal = "draw"
	undo     deal = "undo"
	endRound deal = "endround"

	// forgotten sits where somebody has asked to be.
	forgotten chat.UserID = "forgotten"
	computer  chat.UserID = "computer"

	day = 24 * time.Hour
)

const (
	reminded nudge = iota + 1
	flagged
	warned
)

// offer is a deal, and who proposed it.
type offer struct {
	deal deal
	by   chat.UserID
}

// state is all that the model knows of a game.
type state struct {
	rev        int
	stage      stage
	seats      [2]chat.UserID
	challenger engine.Side
	started    bool
	record     engine.Game
	result     engine.Result
	// movers has a letter for each move: its side's, or a dash if it cannot be undone.
	movers string
	// moved is set for a side that has made a move with its own hand.
	moved   [2]bool
	perMove time.Duration
	hints   bool

	turn
}

// turn is what starts afresh with each revision.
type turn struct {
	since   time.Time
	nudged  nudge
	offer   offer
	offered []offer
	// picked is the hole that awaits confirmation, and resigning who does.
	picked    string
	resigning chat.UserID
	undone    bool
}

// act is who does something, and in what circumstances.
type act struct {
	who             chat.UserID
	now             time.Time
	lot             engine.Side
	admin, confirms bool
}

// rule is what a deed does to a game, and whether it is allowed.
type rule func(state, act) (state, bool)

func (s state) next(a act) state {
	s.rev, s.turn = s.rev+1, turn{since: a.now}
	return s
}

func (s state) end(a act, result engine.Result) state {
	s.stage, s.result = ended, result
	return s.next(a)
}

func (s state) side(who chat.UserID) engine.Side {
	if who == s.seats[engine.South] {
		return engine.South
	}
	return engine.North
}

func (s state) has(who chat.UserID) bool   { return slices.Contains(s.seats[:], who) }
func (s state) plays(who chat.UserID) bool { return s.stage == playing && s.has(who) }
func (s state) rated() bool                { return s.result != engine.Unfinished && !s.hints && !s.has(computer) }
func (s state) invitee() chat.UserID       { return s.seats[s.challenger.Other()] }
func (s state) toMove() chat.UserID        { return s.seats[s.record.Position().Turn()] }

func (s state) offeredTo(who chat.UserID) bool {
	return s.plays(who) && s.offer.deal != "" && s.offer.by != who
}

func winFor(side engine.Side) engine.Result {
	return [...]engine.Result{engine.South: engine.SouthWins, engine.North: engine.NorthWins}[side]
}

func choose(rules engine.Ruleset, perMove time.Duration, hints bool) rule {
	return func(s state, a act) (state, bool) {
		ok := s.stage == choosing && a.who == s.seats[s.challenger]
		s.stage, s.record = open, engine.NewGame(rules)
		if perMove != 0 || hints {
			s.perMove, s.hints = perMove, hints
		}
		return s.next(a), ok
	}
}

func accept(s state, a act) (state, bool) {
	ok := s.stage == open && a.who != s.seats[s.challenger] && (s.invitee() == "" || s.invitee() == a.who)
	s.stage, s.started, s.seats[s.challenger.Other()] = playing, true, a.who
	return s.next(a), ok
}

func decline(s state, a act) (state, bool) {
	return s.end(a, engine.Unfinished), s.stage == open && a.who == s.invitee()
}

func cancel(s state, a act) (state, bool) {
	return s.end(a, engine.Unfinished), s.stage != ended && !s.started && a.who == s.seats[s.challenger]
}

// play makes a move, and draws any lot that follows.
func (s state) play(move engine.Move, a act) (state, bool) {
	mover := "-"
	if move != engine.Agree {
		mover = s.record.Position().Turn().String()[:1]
	}
	next, err := s.record.Play(move)
	if err == nil && next.Position().Phase() == engine.LotDue {
		mover += "-"
		next, err = next.Play(engine.Lot(a.lot))
	}
	if err != nil {
		return s, false
	}
	if s.record, s.movers = next, s.movers+mover; next.Position().Phase() == engine.Over {
		return s.end(a, next.Position().Result()), true
	}
	return s.next(a), true
}

func sow(hole engine.Move) rule {
	return func(s state, a act) (state, bool) {
		if s.stage != playing || a.who != s.toMove() {
			return s, false
		}
		next, ok := s.play(hole, a)
		if a.confirms && s.picked != hole.String() {
			s.picked, s.resigning = hole.String(), ""
			return s, ok
		}
		next.moved[s.side(a.who)] = true
		if next.stage == playing && s.offer == (offer{draw, a.who}) {
			next.offer = s.offer
		}
		return next, ok
	}
}

// force plays an only move, unless there is an offer to answer or it was just taken back.
func force(s state, a act) (state, bool) {
	moves := slices.Collect(s.record.Ruleset().Moves(s.record.Position()).All())
	if len(moves) != 1 || s.undone || s.offer.deal != "" {
		return s, false
	}
	return s.play(moves[0], a)
}

func resign(s state, a act) (state, bool) {
	return s.end(a, winFor(s.side(a.who).Other())), s.plays(a.who)
}

// onlyAs keeps a rule for the side to which a question was put.
func onlyAs(side string, r rule) rule {
	return func(s state, a act) (state, bool) {
		next, ok := r(s, a)
		return next, ok && s.side(a.who).String() == side
	}
}

func meanToResign(s state, a act) (state, bool) {
	s.picked, s.resigning = "", a.who
	return s, s.plays(a.who)
}

func playOn(s state, a act) (state, bool) {
	ok := s.plays(a.who) && (s.resigning == a.who || s.resigning == "" && (s.picked == "" || s.toMove() == a.who))
	s.picked, s.resigning = "", ""
	return s, ok
}

func claim(s state, a act) (state, bool) {
	ok := s.plays(a.who) && a.who != s.toMove() && s.perMove > 0 && a.now.Sub(s.since) >= s.perMove
	return s.end(a, winFor(s.side(a.who))), ok
}

func abort(s state, a act) (state, bool) {
	ok := a.admin
	if s.has(a.who) {
		ok = s.moved != [2]bool{true, true} || s.has(computer)
	}
	return s.end(a, engine.Unfinished), ok && s.stage != ended
}

// leave resigns a game, or calls off a challenge.
func leave(s state, a act) (state, bool) {
	if s.started {
		return resign(s, a)
	}
	return s.end(a, engine.Unfinished), s.stage != ended
}

// undoPoint returns how many moves came before who's last, if that can be undone.
func (s state) undoPoint(who chat.UserID) (int, bool) {
	n := strings.LastIndex(s.movers, s.side(who).String()[:1])
	return n, n > strings.LastIndex(s.movers, "-")
}

func propose(d deal) rule {
	return func(s state, a act) (state, bool) {
		if s.offeredTo(a.who) && s.offer.deal == d {
			return agree(d)(s, a)
		}
		o := offer{d, a.who}
		_, undoable := s.undoPoint(a.who)
		ok := s.plays(a.who) && s.offer != o && !slices.Contains(s.offered, o) && (d != undo || undoable)
		s.offer, s.offered, s.undone = o, append(slices.Clip(s.offered), o), false
		if ok && s.has(computer) {
			a.who = computer
			next, _ := agree(d)(s, a)
			return next, d != draw
		}
		return s, ok
	}
}

func agree(d deal) rule {
	return func(s state, a act) (state, bool) {
		switch {
		case !s.offeredTo(a.who) || s.offer.deal != d:
			return s, false
		case d == draw:
			return s.end(a, engine.Draw), true
		case d == endRound:
			return s.play(engine.Agree, a)
		}
		n, _ := s.undoPoint(s.offer.by)
		s = s.next(a)
		s.record, s.movers, s.undone = s.record.Rewind(n), s.movers[:n], true
		if n == 0 {
			s.moved = [2]bool{}
		}
		return s, true
	}
}

func refuse(d deal) rule {
	return func(s state, a act) (state, bool) {
		ok := s.offeredTo(a.who) && s.offer.deal == d
		s.offer, s.undone = offer{}, false
		return s, ok
	}
}

// answer is a command that serves for both an offer and a challenge.
func answer(toOffer func(deal) rule, toChallenge rule) rule {
	return func(s state, a act) (state, bool) {
		if s.offeredTo(a.who) {
			return toOffer(s.offer.deal)(s, a)
		}
		return toChallenge(s, a)
	}
}

// wake is what time alone does to a game. It names the timer that fired, if any.
func wake(s state, a act) (state, string) {
	idle, remindAfter := a.now.Sub(s.since), day
	if s.perMove > 0 {
		remindAfter = s.perMove - min(s.perMove/4, 12*time.Hour)
	}
	switch {
	case s.stage != ended && !s.started && idle >= 7*day:
		return s.end(a, engine.Unfinished), "challenges lapsed"
	case s.stage != playing:
		return s, ""
	case s.nudged == warned && idle >= 90*day:
		return s.end(a, engine.Unfinished), "games closed"
	case s.nudged < warned && idle >= 83*day:
		s.nudged, s.since = warned, a.now.Add(-83*day)
		return s, "warnings"
	case s.has(computer):
		return s, ""
	case s.nudged < flagged && s.perMove > 0 && idle >= s.perMove:
		s.nudged = flagged
		return s, "deadlines missed"
	case s.nudged < reminded && idle >= remindAfter:
		s.nudged = reminded
		return s, "reminders"
	}
	return s, ""
}
