package study

import (
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/computer"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// The tags of [verbUse].
const (
	usePlay      = "p"
	useChallenge = "c"
	usePuzzle    = "z"
	usePlan      = "s"
	useDropPlans = "x"
	// useMoveAndPlan is followed by the game's revision, as on any button that moves.
	useMoveAndPlan = "m"
)

// uses offers what can be done with the position: plans in a running game, and otherwise new games and a puzzle.
// Those are withheld where advice is. It asks the guard itself, since the coach may be too busy to run.
func (b board) uses(r *action.Request) (row []chat.Button) {
	offer := func(label render.Key, tag string) { row = append(row, b.Button(r.Voice.Label(label), verbUse, tag)) }
	if b.running() && !b.source.HasComputer() {
		row = b.planButtons(r)
	}
	if computer.AwaitsSowing(b.shown) && len(row) < 2 && r.AdviceGuard().CheckStudy(b.source.Match, b.shown) == nil {
		offer("study.button.play", usePlay)
		offer("study.button.challenge", useChallenge)
		offer("study.button.puzzle", usePuzzle)
	}
	return row
}

func use(r *action.Request, b board, tag string) error {
	switch {
	case strings.HasPrefix(tag, useMoveAndPlan):
		rev, err := strconv.Atoi(strings.TrimPrefix(tag, useMoveAndPlan))
		if err != nil {
			return r.RefuseButton()
		}
		return changePlans(r, b, r.Tx.Apply, b.moveAndPlan(r, rev, r.Tx.Lot()), "study.moved_and_planned")
	case tag == usePlan:
		return changePlans(r, b, r.Tx.ApplyQuietly, b.plan(r.Who), "study.planned")
	case tag == useDropPlans:
		return changePlans(r, b, r.Tx.ApplyQuietly, func(m match.Match) (match.Match, error) { return m.DropPlans(r.Who) }, "study.plans_dropped")
	default:
		return usePosition(r, b, tag)
	}
}

// usePosition starts a game or sets a puzzle from the board's position.
func usePosition(r *action.Request, b board, tag string) error {
	switch err := r.AdviceGuard().CheckStudy(b.source.Match, b.shown); {
	case err != nil:
		return r.RefuseAdvice(err)
	case !computer.AwaitsSowing(b.shown):
		return r.RefuseButton()
	case tag == usePlay:
		return r.Registry.Starter.PlayFrom(r, b.shown)
	case tag == useChallenge:
		return r.Registry.Starter.ChallengeFrom(r, b.shown)
	case tag == usePuzzle && r.InOwnChat():
		Keep(r.Tx, r.Who.ID, b.shown.SouthToMove())
		r.ReplyEphemeral(r.Voice.Say("study.post_in_group"))
		return nil
	case tag == usePuzzle:
		return postPuzzle(r, b.shown.SouthToMove())
	default:
		return r.RefuseButton()
	}
}
