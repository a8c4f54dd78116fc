package simulation

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"mancalabot/bot"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// The kinds of invariant.
var (
	errLost     = errors.New("an acknowledged action is lost")
	errCause    = errors.New("a game changed without cause")
	errRecord   = errors.New("a record changed against its players' will")
	errClock    = errors.New("a timer is wrong")
	errPerson   = errors.New("a person's data is wrong")
	errAnswer   = errors.New("an answer is untrue")
	errShown    = errors.New("a chat does not show the truth")
	errCall     = errors.New("a player is not called once")
	errPrivate  = errors.New("something private is shown")
	errBlock    = errors.New("a block does not hold")
	errStranger = errors.New("a stranger is met in the wrong place")
	errDaily    = errors.New("the daily puzzle is posted twice")
	errStalled  = errors.New("a tournament does not end")
	errPairing  = errors.New("a pairing breaks the rules")
	errCount    = errors.New("a result is not counted once")
	errExport   = errors.New("an export is wrong")
	errCrowded  = errors.New("a chat got too many messages")
	errFile     = errors.New("the file is unsound")
)

// checkChange requires a cause for what g has become. The event is nil unless it may change g.
func (sim *simulator) checkChange(tx *store.Tx, g *game, after match.Match, in *request, timers bool) {
	before := g.Match
	change := func() string {
		return fmt.Sprintf("game %d went from %s to %s", g.ID, describe(before), describe(after))
	}
	switch {
	case before.Stage == match.Ended:
		if in == nil || factsOf(before.Without(in.who.player())) != factsOf(after) || !in.anywhere {
			sim.fail(errCause, "after its end, %s", change())
		}
		return
	case in != nil:
		s := sim.situation(in, g)
		if s.after = after; !in.mustHold(s) {
			sim.fail(errCause, "%s, which %s (%s) did not ask for", change(), in.ID, in.action)
		}
		if in.plans != "" {
			sim.count("plans that meet", slices.ContainsFunc(g.plans, func(p plan) bool { _, ok := p.next(before.Game); return ok }))
			g.savePlan(s.who, in.plans)
		}
	case before.AwaitsComputer() && after.Game.Len() > before.Game.Len():
	case timers:
		sim.checkTimer(before, after)
	default:
		sim.fail(errCause, "%s", change())
	}

	if after.Rev < before.Rev || after.Rev == before.Rev && (after.Game != before.Game || after.Stage != before.Stage) {
		sim.fail(errCause, "old buttons still hold, though %s", change())
	}
	for side, seat := range before.Seats {
		if now := after.Seats[side].Player; seat.Player.ID != "" && now.ID != seat.Player.ID && !now.Forgotten && (before.Order == "" || !after.Has(seat.Player)) {
			sim.fail(errCause, "a seat changed hands as %s", change())
		}
	}
	if after.Shuffle && before.IsChallenge() {
		// The layout is drawn as the game starts.
		before.Game = after.Game.Rewind(0)
	}
	if after.Game != before.Game && before.Stage != match.Choosing && (in == nil || !in.switches) {
		sim.checkRecord(tx, before, after, in)
	}
	sim.checkPlans(g, after)
	sim.checkAbsence(g, after)
	sim.checkDeadline(g, after, in == nil)
	sim.checkBank(g, after)
	if after.Stage == match.Ended {
		sim.counts["endings: "+string(after.Ending)]++
	}
}

// checkDiscarded requires that a game which has gone had ended an hour before, and that no person had moved in it.
func (sim *simulator) checkDiscarded(g *game) {
	if g.Stage != match.Ended || sim.now().Sub(g.Changed) < time.Hour {
		sim.fail(errLost, "game %d is gone, and was %s", g.ID, describe(g.Match))
	}
	for n := range g.Match.Game.Len() {
		if !g.Player(g.Match.Game.Rewind(n).Position().Turn()).IsComputer() {
			sim.fail(errLost, "game %d is gone, with a person's move: %q", g.ID, g.Match.Game)
		}
	}
	sim.count("games discarded", !g.discarded)
	// It waits a week at most for a posted board to be redrawn, and nobody can ask for that again.
	unposted := slices.ContainsFunc(g.Boards, func(b store.Board) bool { return b.Message == "" })
	g.discarded, g.outdated = true, g.outdated || unposted || len(g.deletedAt) > 0 || sim.now().Sub(g.Changed) >= 7*day
}

// checkRecord requires that every move was chosen, and that any taken back were so by consent.
func (sim *simulator) checkRecord(tx *store.Tx, before, after match.Match, in *request) {
	consent := func(d match.OfferKind) bool {
		return in != nil && in.consents && (before.HasComputer() || before.Offer.Kind == d && userAt(before, before.Offer.By) != in.From.ID)
	}
	kept := min(before.Game.Len(), after.Game.Len())
	switch result := after.Game.Position().Result(); {
	case before.Game.Rewind(kept) != after.Game.Rewind(kept):
		sim.fail(errRecord, "game %d was %q, and is %q", before.ID, before.Game, after.Game)
	case kept < before.Game.Len() && !consent(match.Undo):
		sim.fail(errRecord, "game %d lost moves: it was %q, and is %q", before.ID, before.Game, after.Game)
	case after.Result != result || (after.Stage == match.Ended) != (result != engine.Unfinished):
		sim.fail(errRecord, "game %d is %s, but the position's result is %q", before.ID, describe(after), result)
	}
	sim.count("undos", kept < before.Game.Len())

	n, p := 0, after.Game.Rewind(0).Position()
	for move, next := range after.Game.All() {
		mover, first := before.Player(p.Turn()), n == kept
		switch {
		case n < kept, p.Phase() == engine.LotDue:
		case move == engine.Agree && first && consent(match.EndRound):
		case first && in != nil && in.sows && in.hole == move && mover.Is(in.who.player()):
			sim.counts["moves"]++
		case first && in != nil && in.sows, move == engine.Agree:
			sim.fail(errRecord, "game %d is %q, whose move %d is not the one chosen", before.ID, after.Game, n+1)
		case mover.IsComputer():
			sim.counts["computer's moves"]++
		case tx.Preferences(mover.ID).Auto && countMoves(after.Game.Ruleset(), p) == 1:
			sim.counts["forced moves"]++
		case sim.game(before.ID).planned(mover.ID, after.Game.Rewind(n), move):
			sim.counts["planned moves"]++
		default:
			sim.fail(errRecord, "game %d is %q, and nobody chose move %d", before.ID, after.Game, n+1)
		}
		n, p = n+1, next
	}
}

func countMoves(rules engine.Ruleset, p engine.Position) int {
	n := 0
	for range rules.Moves(p).All() {
		n++
	}
	return n
}

// checkTimer lets time alone do what was due: remind, end an absence, end a game without a result, or forfeit a tournament's.
func (sim *simulator) checkTimer(before, after match.Match) {
	closed := after.Stage == match.Ended && after.Result == engine.Unfinished && !sim.now().Before(before.Closes())
	reminded := after.Rev == before.Rev && after.Offer == before.Offer && after.LastReminder > before.LastReminder
	forfeited := before.Tournament != 0 && before.Overdue(sim.now()) && after.Ending == match.TimedOut && after.Result == winFor(before.Awaited().Other())
	returned := hasReturned(before, after, sim.now())
	// A pause ends by itself in the end.
	if before.Held && !after.Held && after.Rev == before.Rev && sim.now().Sub(sim.tournaments[before.Tournament-1].Paused) >= 90*day {
		return
	}
	sim.count("forfeits", forfeited)
	sim.count("absences that run out", returned)
	if sim.now().Before(before.Due()) || !closed && !reminded && !forfeited && !returned {
		sim.fail(errClock, "time took game %d from %s to %s", before.ID, describe(before), describe(after))
	}
	sim.count("reminders", reminded)
}

// checkNothingDue requires that every timer has fired, but for a deadline's while its platform is out.
func (sim *simulator) checkNothingDue() {
	for _, g := range sim.games {
		if g.Overdue(sim.now()) && sim.connections[g.mover().Platform()].eventsHeld {
			continue
		}
		if due := g.Due(); g.Stage != match.Ended && !due.IsZero() && due.Before(sim.now()) {
			sim.fail(errClock, "game %d was due at %v, and still is at %v", g.ID, due, sim.now())
		}
	}
}

// checkRestart requires that every game is as it was, and that no clock ran while the bot was down.
func (sim *simulator) checkRestart(downtime time.Duration) {
	sim.View(func(tx *store.Tx) {
		for _, g := range sim.games {
			if g.Stage == match.Ended {
				continue
			}
			if stored, _ := tx.Game(g.ID); stored.Changed.Sub(g.Changed) < downtime {
				sim.fail(errClock, "game %d was charged for some of %v of downtime", g.ID, downtime)
			}
		}
	})
	sim.cause = &cause{all: true}
	sim.observe()
}

// checkFile checks the records and indexes of the store, which must be closed, and that no byte of it names those who have gone.
func (sim *simulator) checkFile() {
	kept := len(slices.DeleteFunc(slices.Clone(sim.games), func(g *game) bool { return g.discarded }))
	if games, err := kv.Check(context.Background(), sim.Path, &bot.Schema().Schema, func(err error) { sim.fail(errFile, "%v", err) }); err != nil || games != kept {
		sim.fail(errFile, "it has %d of %d games: %v", games, kept, err)
	}
	file, err := os.ReadFile(sim.Path)
	sim.must(err)
	for _, p := range sim.everybody {
		if p.goneForGood && p.isNamedIn(string(file)) {
			sim.fail(errFile, "%s is forgotten, and is still in it", p.Name)
		}
	}
}

func describe(m match.Match) string {
	return fmt.Sprintf("[%s at revision %d, %q against %q, %q, offer %v, nudge %d, %s %v]",
		m.Stage, m.Rev, m.Seats[0].Player.ID, m.Seats[1].Player.ID, m.Game, m.Offer, m.LastReminder, m.Ending, m.Result)
}
