package talk

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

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
	text, asks := strings.Join(args.Words, " "), strings.Contains(args.Raw, "?")
	for _, tell := range typed.Phrases("say.tell") {
		if words, ok := strings.CutPrefix(text, tell+" "); ok && r.InOwnChat() && !args.HasGame && !asks {
			return true, r.Perform(command.Say, typed.FromWords([]string{words}))
		}
	}
	if g, words, ok := saidToName(r, args.Words); ok && !asks && !args.HasGame {
		return true, r.Perform(command.Say, typed.FromWords(append(words, fmt.Sprint("#", g.ID))))
	}
	s, ok := spellings()[text]
	if !ok || !r.FromPerson() || asks && s != "again" {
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
	if canTalk := g.CanTalk(r.Who, r.Now) == nil; !canTalk || hearsHere || slices.Contains(alsoForTheBot, s) && !answers {
		return false, nil
	}
	if answers {
		args.Game, args.HasGame = g.ID, true
	}
	return true, r.Perform(command.Say, args)
}

// saidToName takes a saying that ends with an opponent's first name, and returns the latest game with them.
func saidToName(r *action.Request, words []string) (g store.Game, saying []string, ok bool) {
	last := max(0, len(words)-1)
	if _, known := spellings()[strings.Join(words[:last], " ")]; !known || !r.InOwnChat() {
		return g, nil, false
	}
	named := action.Keep(latestFirst(r), store.Game.BetweenPeople, func(g store.Game) bool {
		return slices.Index(spelling.Words(g.Opponent(r.Who).Name), words[last]) == 0
	})
	g, err := firstWithOnePerson(r, "/say", named)
	return g, slices.Clone(words[:last]), err == nil
}
