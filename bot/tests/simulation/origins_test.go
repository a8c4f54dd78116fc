package simulation

import (
	"slices"

	"mancalabot/engine"
	"mancalabot/store"
)

// origin is a reason for a game to start without a request of its own. If it
// applies to a new game, it returns the rooms that are owed the game's board.
type origin func(sim *simulator, added store.Game, c *cause) (rooms []*room, applies bool)

// origins has every such reason. Any other new game must be the one that an event opens.
var origins = []origin{(*simulator).nextSet, (*simulator).nextRound, (*simulator).pairedSeeks}

// explainNewGame adds a new game to the model if one of the origins accounts for it.
func (sim *simulator) explainNewGame(added store.Game, c *cause) bool {
	for _, explain := range origins {
		if rooms, ok := explain(sim, added, c); ok {
			sim.allowShowing(sim.add(added, rooms))
			return true
		}
	}
	return false
}

// nextSet follows a set that has a result, with the same players on the other sides and the score so far.
func (sim *simulator) nextSet(added store.Game, _ *cause) ([]*room, bool) {
	i := slices.IndexFunc(sim.games, func(g *game) bool { return g.Next == added.ID })
	if i < 0 || added.Series.Played == 0 {
		return nil, false
	}
	last := sim.games[i]
	swapped := userAt(last.Match, engine.South) == userAt(added.Match, engine.North) && userAt(last.Match, engine.North) == userAt(added.Match, engine.South)
	scored := added.Series.Halves[0]+added.Series.Halves[1] == 2*added.Series.Played && added.Series.Played == last.Series.Played+1
	// Only a knockout plays a set beyond its terms.
	due := added.Series.Played < added.Sets || added.Tournament != 0
	sim.counts["next sets"]++
	sim.count("next sets, shuffled", added.Shuffle)
	sim.count("next sets against the computer", added.HasComputer())
	sim.count("next sets as a guest", slices.ContainsFunc(last.rooms, func(r *room) bool { return r.guest }))
	return last.rooms, swapped && scored && due && added.Terms == last.Terms && last.Result != engine.Unfinished && !last.Forfeited()
}
