package study

import (
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/computer"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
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
func (b board) uses(r *action.Request) (row []chat.Button) {
	offer := func(label render.Key, tag string) { row = append(row, b.Button(r.Voice.Label(label), verbUse, tag)) }
	if b.running() && !b.source.HasComputer() {
		row = b.planButtons(r)
	}
	if _, silent := b.ratedGame(r); !silent && computer.Sows(b.shown) && len(row) < 2 {
		offer("study.button.play", usePlay)
		offer("study.button.challenge", useChallenge)
		offer("study.button.puzzle", usePuzzle)
	}
	return row
}

func use(r *action.Request, b board, tag string) error {
	switch rated, silent := b.ratedGame(r); {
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
	case silent:
		return r.Refuse("study.silent", action.GameID(rated))
	case !computer.Sows(b.shown):
		return r.RefuseButton()
	case tag == usePlay:
		r.StartFrom = startingAt(b.shown.Ruleset(), b.shown.Position().String())
		words := []string{"medium"}
		if b.shown.Position().Turn() == engine.North {
			words = append(words, "second")
		}
		return r.Perform("play", typed.Args{Raw: strings.Join(words, " "), Words: words})
	case tag == useChallenge:
		// Whoever accepts is south, and moves first.
		r.StartFrom = southToMove(b.shown)
		words := typed.Words(b.shown.Ruleset().String())
		return r.Perform("challenge", typed.Args{Raw: strings.Join(words, " "), Words: words})
	case tag == usePuzzle && r.InOwnChat():
		r.Tx.KeepStudy(r.Who.ID, southToMove(b.shown))
		r.ReplyEphemeral(r.Voice.Say("study.post_in_group"))
		return nil
	case tag == usePuzzle:
		return postPuzzle(r, southToMove(b.shown))
	default:
		return r.RefuseButton()
	}
}

// startingAt returns a game with no moves. The position must be one in which a hole is to be sown.
func startingAt(rules engine.Ruleset, position string) engine.Game {
	g, _ := engine.ParseRecord(rules.String() + " " + position) // play has reached it, so it is valid
	return g
}

// southToMove returns a game that starts at g's position, turned round if north is to move.
func southToMove(g engine.Game) engine.Game {
	p := g.Position()
	if p.Turn() == engine.South {
		return startingAt(g.Ruleset(), p.String())
	}
	reversed := func(list, sep string) string {
		items := strings.Split(list, sep)
		slices.Reverse(items)
		return strings.Join(items, sep)
	}
	parts := strings.Split(p.String(), "/")
	return startingAt(g.Ruleset(), strings.Join([]string{reversed(parts[1], ","), reversed(parts[0], ","), reversed(parts[2], ":"), "s" + parts[3][1:]}, "/"))
}
