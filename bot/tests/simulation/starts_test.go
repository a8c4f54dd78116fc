package simulation

import (
	"slices"

	"mancalabot/engine"
	"mancalabot/store"
)

// origin is a reason for a game to start without a request of its own. If it
// applies to a new game, it returns the rooms that are owed the game's board.
type origin func(w *world, added store.Game, c *cause) (rooms []*room, applies bool)

// origins has every such reason. Any other new game must be the one that an event opens.
var origins = []origin{(*world).nextSet, (*world).nextRound, (*world).pairedSeeks}

// admit adds a new game to the model if one of the origins accounts for it.
func (w *world) admit(added store.Game, c *cause) bool {
	for _, explain := range origins {
		if rooms, ok := explain(w, added, c); ok {
			w.show(w.add(added, rooms))
			return true
		}
	}
	return false
}

// nextSet follows a set that has a result, with the same players on the other sides and the score so far.
func (w *world) nextSet(added store.Game, _ *cause) ([]*room, bool) {
	i := slices.IndexFunc(w.games, func(g *game) bool { return g.Next == added.ID })
	if i < 0 || added.Series.Played == 0 {
		return nil, false
	}
	last := w.games[i]
	swapped := userAt(last.Match, engine.South) == userAt(added.Match, engine.North) && userAt(last.Match, engine.North) == userAt(added.Match, engine.South)
	scored := added.Series.Halves[0]+added.Series.Halves[1] == 2*added.Series.Played && added.Series.Played == last.Series.Played+1
	// Only a knockout plays a set beyond its terms.
	due := added.Series.Played < added.Sets || added.Tournament != 0
	w.tally["next sets"]++
	w.count("next sets, shuffled", added.Shuffle)
	w.count("next sets against the computer", added.HasComputer())
	w.count("next sets as a guest", slices.ContainsFunc(last.rooms, func(r *room) bool { return r.guest }))
	return last.rooms, swapped && scored && due && added.Terms == last.Terms && last.Result != engine.Unfinished && !last.Forfeited()
}
