package talk

import (
	"cmp"
	"slices"
	"time"

	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// lately is how long a game is taken to be the one that its players are looking at.
const lately = 10 * time.Minute

// latestFirst returns the asker's games here that are running or have just ended, by when something last happened in them.
func latestFirst(r *action.Request) []store.Game {
	games := action.Keep(r.GamesHere(), r.Playing)
	if g, ok := r.Latest(); ok && r.Now.Sub(g.Changed) <= match.LastWord {
		games = append(games, g)
	}
	slices.SortFunc(games, func(a, b store.Game) int { return cmp.Or(lastNews(b).Compare(lastNews(a)), cmp.Compare(b.ID, a.ID)) })
	return games
}

func lastNews(g store.Game) time.Time {
	if g.Stage == match.Ended {
		return slices.MaxFunc([]time.Time{g.Changed, g.LastActed()}, time.Time.Compare)
	}
	return g.LastActed()
}

func isRecent(r *action.Request, g store.Game) bool { return r.Now.Sub(lastNews(g)) < lately }

// pickGame finds the game in which to speak: the one indicated, or else the latest against a person. It
// asks if the words could be for another person: among those played lately or, if there are none, among all.
func pickGame(r *action.Request, args typed.Args) (store.Game, error) {
	if g, ok, err := r.Indicated(args); ok || err != nil {
		return g, err
	}
	games := action.Keep(latestFirst(r), store.Game.BetweenPeople, r.HasMentioned)
	if recent := action.Keep(games, func(g store.Game) bool { return isRecent(r, g) }); len(recent) > 0 {
		games = recent
	}
	return firstWithOnePerson(r, "/say", games)
}

// pickToNudge finds the game indicated, or else the most urgent that awaits an opponent.
func pickToNudge(r *action.Request, args typed.Args) (store.Game, error) {
	if g, ok, err := r.Indicated(args); ok || err != nil {
		return g, err
	}
	games := action.Keep(r.GamesHere(), r.Playing, store.Game.BetweenPeople, r.HasMentioned)
	if waiting := action.Keep(games, func(g store.Game) bool { return !r.MyTurn(g) }); len(waiting) > 0 {
		games = boards.ByUrgency(waiting, waiting[0].Opponent(r.Who))
	}
	return firstWithOnePerson(r, "/say nudge", games)
}

// firstWithOnePerson returns the first of some games, unless they are against different people.
func firstWithOnePerson(r *action.Request, example string, games []store.Game) (store.Game, error) {
	if len(games) == 0 {
		return store.Game{}, r.Refuse("say.no_game")
	}
	if slices.ContainsFunc(games, func(g store.Game) bool { return !g.Has(games[0].Opponent(r.Who)) }) {
		return store.Game{}, r.AskWhich(example, games)
	}
	r.Concerns(games[0])
	return games[0], nil
}
