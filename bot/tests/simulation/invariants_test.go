package simulation

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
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
func (w *world) checkChange(tx *store.Tx, g *game, after match.Match, in *intent, timers bool) {
	before := g.Match
	change := func() string {
		return fmt.Sprintf("game %d went from %s to %s", g.ID, describe(before), describe(after))
	}
	switch {
	case before.Stage == match.Ended:
		if in == nil || factsOf(before.Without(in.who.player())) != factsOf(after) || !in.anywhere {
			w.fail(errCause, "after its end, %s", change())
		}
		return
	case in != nil:
		s := w.scene(in, g)
		if s.after = after; !in.done(s) {
			w.fail(errCause, "%s, which %s (%s) did not ask for", change(), in.ID, in.deed)
		}
		if in.plans != "" {
			w.count("plans that meet", slices.ContainsFunc(g.plans, func(p plan) bool { _, ok := p.next(before.Game); return ok }))
			g.savePlan(s.who, in.plans)
		}
	case before.AwaitsComputer() && after.Game.Len() > before.Game.Len():
	case timers:
		w.checkTimer(before, after)
	default:
		w.fail(errCause, "%s", change())
	}

	if after.Rev < before.Rev || after.Rev == before.Rev && (after.Game != before.Game || after.Stage != before.Stage) {
		w.fail(errCause, "old buttons still hold, though %s", change())
	}
	for side, seat := range before.Seats {
		if now := after.Seats[side].Player; seat.Player.ID != "" && now.ID != seat.Player.ID && !now.Forgotten {
			w.fail(errCause, "a seat changed hands as %s", change())
		}
	}
	if after.Shuffle && before.IsChallenge() {
		// The layout is drawn as the game starts.
		before.Game = after.Game.Rewind(0)
	}
	if after.Game != before.Game && before.Stage != match.Choosing && (in == nil || !in.switches) {
		w.checkRecord(tx, before, after, in)
	}
	w.checkPlans(g, after)
	w.checkAbsence(g, after)
	w.checkDeadline(g, after, in == nil)
	if after.Stage == match.Ended {
		w.tally["endings: "+string(after.Ending)]++
	}
}

// checkDiscarded requires that a game which has gone had ended an hour before, and that no person had moved in it.
func (w *world) checkDiscarded(g *game) {
	if g.Stage != match.Ended || w.now.Sub(g.Changed) < time.Hour {
		w.fail(errLost, "game %d is gone, and was %s", g.ID, describe(g.Match))
	}
	for n := range g.Match.Game.Len() {
		if !g.Player(g.Match.Game.Rewind(n).Position().Turn()).IsComputer() {
			w.fail(errLost, "game %d is gone, with a person's move: %q", g.ID, g.Match.Game)
		}
	}
	w.count("games discarded", !g.discarded)
	// It waits a week at most for a posted board to be redrawn, and nobody can ask for that again.
	unposted := slices.ContainsFunc(g.Boards, func(b store.Board) bool { return b.Message == "" })
	g.discarded, g.outdated = true, g.outdated || unposted || len(g.erased) > 0 || w.now.Sub(g.Changed) >= 7*day
}

// checkRecord requires that every move was chosen, and that any taken back were so by consent.
func (w *world) checkRecord(tx *store.Tx, before, after match.Match, in *intent) {
	consent := func(d match.Deal) bool {
		return in != nil && in.consents && (before.HasComputer() || before.Offer.Deal == d && userAt(before, before.Offer.By) != in.From.ID)
	}
	kept := min(before.Game.Len(), after.Game.Len())
	switch result := after.Game.Position().Result(); {
	case before.Game.Rewind(kept) != after.Game.Rewind(kept):
		w.fail(errRecord, "game %d was %q, and is %q", before.ID, before.Game, after.Game)
	case kept < before.Game.Len() && !consent(match.Undo):
		w.fail(errRecord, "game %d lost moves: it was %q, and is %q", before.ID, before.Game, after.Game)
	case after.Result != result || (after.Stage == match.Ended) != (result != engine.Unfinished):
		w.fail(errRecord, "game %d is %s, but the position's result is %q", before.ID, describe(after), result)
	}
	w.count("undos", kept < before.Game.Len())

	n, p := 0, after.Game.Rewind(0).Position()
	for move, next := range after.Game.All() {
		mover, first := before.Player(p.Turn()), n == kept
		switch {
		case n < kept, p.Phase() == engine.LotDue:
		case move == engine.Agree && first && consent(match.EndRound):
		case first && in != nil && in.sows && in.hole == move && mover.Means(in.who.player()):
			w.tally["moves"]++
		case first && in != nil && in.sows, move == engine.Agree:
			w.fail(errRecord, "game %d is %q, whose move %d is not the one chosen", before.ID, after.Game, n+1)
		case mover.IsComputer():
			w.tally["computer's moves"]++
		case tx.Habits(mover.ID).Auto && countMoves(after.Game.Ruleset(), p) == 1:
			w.tally["forced moves"]++
		case w.game(before.ID).planned(mover.ID, after.Game.Rewind(n), move):
			w.tally["planned moves"]++
		default:
			w.fail(errRecord, "game %d is %q, and nobody chose move %d", before.ID, after.Game, n+1)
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
func (w *world) checkTimer(before, after match.Match) {
	closed := after.Stage == match.Ended && after.Result == engine.Unfinished && !w.now.Before(before.Closes())
	reminded := after.Rev == before.Rev && after.Offer == before.Offer && after.Nudged > before.Nudged
	forfeited := before.Tournament != 0 && before.Overdue(w.now) && after.Ending == match.TimedOut && after.Result == winFor(before.Awaited().Other())
	returned := hasReturned(before, after, w.now)
	w.count("forfeits", forfeited)
	w.count("absences that run out", returned)
	if w.now.Before(before.Due()) || !closed && !reminded && !forfeited && !returned {
		w.fail(errClock, "time took game %d from %s to %s", before.ID, describe(before), describe(after))
	}
	w.count("reminders", reminded)
}

// checkNothingDue requires that every timer has fired, but for a deadline's while its platform is out.
func (w *world) checkNothingDue() {
	for _, g := range w.games {
		if g.Overdue(w.now) && w.links[g.mover().Platform()].deaf {
			continue
		}
		if due := g.Due(); g.Stage != match.Ended && !due.IsZero() && due.Before(w.now) {
			w.fail(errClock, "game %d was due at %v, and still is at %v", g.ID, due, w.now)
		}
	}
}

// checkRestart requires that every game is as it was, and that no clock ran while the bot was down.
func (w *world) checkRestart(downtime time.Duration) {
	w.view(func(tx *store.Tx) {
		for _, g := range w.games {
			if g.Stage == match.Ended {
				continue
			}
			if stored, _ := tx.Game(g.ID); stored.Changed.Sub(g.Changed) < downtime {
				w.fail(errClock, "game %d was charged for some of %v of downtime", g.ID, downtime)
			}
		}
	})
	w.cause = &cause{all: true}
	w.observe()
}

// checkFile checks the records and indexes of the store, which must be closed, and that no byte of it names those who have gone.
func (w *world) checkFile() {
	kept := len(slices.DeleteFunc(slices.Clone(w.games), func(g *game) bool { return g.discarded }))
	if games, err := store.Check(w.path, func(err error) { w.fail(errFile, "%v", err) }); err != nil || games != kept {
		w.fail(errFile, "it has %d of %d games: %v", games, kept, err)
	}
	file, err := os.ReadFile(w.path)
	w.must(err)
	for _, p := range w.everybody {
		if p.goneForGood && p.isNamedIn(string(file)) {
			w.fail(errFile, "%s is forgotten, and is still in it", p.Name)
		}
	}
}

func describe(m match.Match) string {
	return fmt.Sprintf("[%s at revision %d, %q against %q, %q, offer %v, nudge %d, %s %v]",
		m.Stage, m.Rev, m.Seats[0].Player.ID, m.Seats[1].Player.ID, m.Game, m.Offer, m.Nudged, m.Ending, m.Result)
}
