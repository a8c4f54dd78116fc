package study

import (
	"slices"

	"mancalabot/bot/internal/action"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// recentMoves is how close to a rated game a position must be to count as that game.
const recentMoves = 8

// ratedGame returns the asker's running game without hints that the board shows or is close to, if there is one.
func (b board) ratedGame(r *action.Request) (match.ID, bool) {
	rules := b.shown.Ruleset()
	shown, nearby := recentPositions(b.shown), []engine.Position{b.source.Game.Position()}
	for move := range rules.Moves(b.shown.Position()).All() {
		nearby = append(nearby, rules.Play(b.shown.Position(), move, nil))
	}
	nearby = append(nearby, shown...)
	for _, g := range r.Tx.RunningOf(r.Who.ID) {
		if g.Stage != match.Playing || g.AllowsHints() || g.Game.Ruleset().Name() != rules.Name() {
			continue
		}
		// The position turned round is the same position.
		now, turned := g.Game.Position(), g.Game.SouthToMove().Position()
		if g.ID == b.Game || slices.Contains(nearby, now) || slices.Contains(nearby, turned) || slices.Contains(recentPositions(g.Game), b.shown.Position()) {
			return g.ID, true
		}
	}
	return 0, false
}

func recentPositions(g engine.Game) []engine.Position {
	all := []engine.Position{g.Rewind(0).Position()}
	for _, p := range g.All() {
		all = append(all, p)
	}
	return all[max(0, len(all)-recentMoves-1):]
}
