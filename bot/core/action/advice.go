package action

import (
	"errors"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/computer"
	"mancalabot/engine"
)

// AdviceGuard returns the asker's guard, for advice that takes no search, such as a verdict that is already known.
func (r *Request) AdviceGuard() computer.Guard { return computer.GuardOf(r.Tx.Tx, r.Who.ID) }

// WhyNoAdvice words an error of the coach or of its guard.
func (r *Request) WhyNoAdvice(err error) chat.Text {
	if guarded, ok := errors.AsType[computer.GuardedError](err); ok {
		return r.Voice.Say("study.silent", GameID(guarded.Game))
	}
	return r.Voice.Say("coach.busy")
}

// RefuseAdvice refuses with [Request.WhyNoAdvice].
func (r *Request) RefuseAdvice(err error) error { return Refusal(r.WhyNoAdvice(err)) }

// TryMove returns g, which is no stored game, after a move, or refuses with why that cannot be played.
func (r *Request) TryMove(g engine.Game, move engine.Move) (engine.Game, error) {
	after, err := g.Play(move)
	if illegal, ok := errors.AsType[*engine.IllegalMove](err); ok {
		return g, Refusal(r.Voice.Illegal(g.Ruleset(), g.Position(), illegal))
	}
	if err != nil {
		return g, r.RefuseButton()
	}
	return after, nil
}

// TryAnswer is [Request.TryMove] for an answer that is to be judged, and so must pass the guard.
func (r *Request) TryAnswer(g engine.Game, hole engine.Move) (engine.Game, error) {
	if err := r.AdviceGuard().Check(g); err != nil {
		return g, r.RefuseAdvice(err)
	}
	// A letter beyond every board must be refused as no hole, and not be taken for a lot.
	if _, ok := hole.Column(); !ok {
		hole = 'z' - 'a'
	}
	return r.TryMove(g, hole)
}
