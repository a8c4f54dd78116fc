package talk

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// lately is how long a game is taken to be the one that its players are looking at.
const lately = 10 * time.Minute

// spellings gives the saying for each way of typing one, in any language.
var spellings = sync.OnceValue(func() map[string]match.Saying {
	all := map[string]match.Saying{}
	for _, s := range match.Sayings {
		for _, text := range slices.Concat(typed.Labels(render.SayingKey(s)), typed.Phrases(render.Key("saying.typed."+s))) {
			all[strings.Join(spelling.Words(text), " ")] = s
		}
	}
	return all
})

// sayingOf also knows a saying by its own name, which suggestions give.
func sayingOf(words []string) (match.Saying, bool) {
	if named := match.Saying(strings.Join(words, "_")); slices.Contains(match.Sayings, named) {
		return named, true
	}
	s, ok := spellings()[strings.Join(words, " ")]
	return s, ok
}

// alsoForTheBot are the sayings that people say to the bot too.
var alsoForTheBot = []match.Saying{"hello", "oops", "sorry", "thanks"}

// hearSaying passes on a message that starts "tell her", or is nothing but a saying and is plainly meant for an opponent in another chat.
func hearSaying(r *action.Request, args typed.Args) (bool, error) {
	text := strings.Join(args.Words, " ")
	for _, tell := range typed.Phrases("say.tell") {
		if words, ok := strings.CutPrefix(text, tell+" "); ok && r.InOwnChat() && !args.HasGame {
			return true, r.Perform(command.Say, typed.FromWords([]string{words}))
		}
	}
	s, ok := spellings()[text]
	if !ok || !r.FromPerson() || strings.Contains(args.Raw, "?") && s != "again" {
		return false, nil
	}
	g, indicated, _ := r.Indicated(args)
	if !indicated {
		games := latestFirst(r)
		// After a lesson or a puzzle, the words are about that.
		if len(games) == 0 || !r.InOwnChat() || args.HasGame || r.Prompt().Hole != "" {
			return false, nil
		}
		g = games[0]
	}
	side, _ := g.SideOf(r.Who)
	answers := indicated || g.AwaitsAnswer(side) || s == "thanks" && g.Stage == match.Ended && isRecent(r, g)
	hearsHere := r.Here(g) && g.In(r.Event.Chat).Reaches(g.Opponent(r.Who))
	if g.CanTalk(r.Who, r.Now) != nil || hearsHere || slices.Contains(alsoForTheBot, s) && !answers {
		return false, nil
	}
	if answers {
		args.Game, args.HasGame = g.ID, true
	}
	return true, r.Perform(command.Say, args)
}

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
	if len(games) == 0 {
		return store.Game{}, r.Refuse("say.no_game")
	}
	if slices.ContainsFunc(games, func(g store.Game) bool { return !g.Has(games[0].Opponent(r.Who)) }) {
		return store.Game{}, r.AskWhich("/say", games)
	}
	r.Concerns(games[0])
	return games[0], nil
}
