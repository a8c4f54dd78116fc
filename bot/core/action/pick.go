package action

import (
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// Pick finds the game that a command means: the one named, the one replied to,
// or the only one at hand that passes the earliest filter that any passes. Later
// filters let in games for which the command will be refused, so that the refusal
// can say why. With none at all, it refuses with the message none.
func (r *Request) Pick(example string, args typed.Args, none render.Key, filters ...Filter) (store.Game, error) {
	if g, ok, err := r.Indicated(args); ok || err != nil {
		return g, err
	}
	return r.pickAmong(r.GamesHere(), example, none, filters...)
}

// PickAsOnlooker picks among the asker's games or, if they have none, the chat's.
func (r *Request) PickAsOnlooker(example string, args typed.Args) (store.Game, error) {
	if g, ok, err := r.Indicated(args); ok || err != nil {
		return g, err
	}
	return r.pickAsOnlooker(r.GamesHere(), example)
}

func (r *Request) pickAsOnlooker(games []store.Game, example string) (store.Game, error) {
	if !slices.ContainsFunc(games, r.Mine) {
		games = append(r.Tx.RunningIn(r.Event.Chat), games...)
	}
	return r.pickAmong(games, example, "refuse.no_game", r.Playing, r.Mine, func(store.Game) bool { return true })
}

// PickPlayed finds a game with a move to look at: one that is running, or else
// the one that the asker finished last.
func (r *Request) PickPlayed(example string, args typed.Args) (store.Game, error) {
	g, named, err := r.Indicated(args)
	if !named && err == nil {
		games := r.GamesHere()
		g, err = r.pickAsOnlooker(games, example)
		if !slices.ContainsFunc(games, r.Playing) {
			if latest, ok := r.Latest(); ok && r.HasMentioned(latest) && (err != nil || g.Game.Len() == 0 || latest.Changed.After(g.Changed)) {
				g, err = latest, nil
			}
		}
	}
	if err == nil && g.Game.Len() == 0 {
		err = r.Refuse("why.no_move", GameID(g.ID))
	}
	return g, err
}

func (r *Request) pickAmong(games []store.Game, example string, none render.Key, filters ...Filter) (store.Game, error) {
	for _, fits := range filters {
		found := Keep(games, fits, r.HasMentioned)
		if inTopic := Keep(found, r.inThisTopic); len(inTopic) > 0 {
			found = inTopic
		}
		switch {
		case len(found) == 1:
			r.Concerns(found[0])
			return found[0], nil
		case len(found) > 1:
			return store.Game{}, r.AskWhich(example, found)
		}
	}
	return store.Game{}, r.RefuseWithoutGame(none)
}

// Indicated returns the game that a command names or replies to, if it does.
func (r *Request) Indicated(args typed.Args) (store.Game, bool, error) {
	g, ok, err := r.IndicatedEvenHidden(args)
	if ok && r.isHidden(g) {
		return g, false, r.refuseHidden(g.ID)
	}
	return g, ok, err
}

// IndicatedEvenHidden is [Request.Indicated] for a command that shows the chat nothing of the game or its players.
func (r *Request) IndicatedEvenHidden(args typed.Args) (store.Game, bool, error) {
	id, ok := args.Game, args.HasGame
	if to := r.Event.ReplyTo; !ok && to != nil {
		if id, ok = r.Tx.GameAt(r.Event.Chat, to.Message); !ok {
			// A move that is meant for a damaged game must not be played in another.
			id, ok = r.Tx.DamagedAt(r.Event.Chat, to.Message)
		}
	}
	if !ok {
		return store.Game{}, false, nil
	}
	g, ok := r.Tx.Game(id)
	if !ok || !r.isAccessible(g) {
		return g, false, r.refuseMissing(id, "refuse.no_such_game", GameID(id))
	}
	r.Concerns(g)
	return g, true, nil
}

// Numbered returns the game of a number, if it can be spoken of here.
func (r *Request) Numbered(id match.ID) (store.Game, error) {
	g, _, err := r.Indicated(typed.Args{Game: id, HasGame: true})
	return g, err
}

// refuseMissing says that a game is damaged, hidden or deleted, or else gives the message otherwise.
func (r *Request) refuseMissing(id match.ID, otherwise render.Key, args ...render.Arg) error {
	if r.Tx.Damaged(id) {
		return r.Refuse("damage.refusal", GameID(id))
	}
	if g, ok := r.Tx.Game(id); ok && g.FromSeek && (r.Here(g) || r.Mine(g)) {
		return r.refuseHidden(id)
	}
	if r.Tx.Dropped(id) {
		return Question(r.Voice.Say("refuse.discarded", GameID(id)), r.StartButtons())
	}
	return r.Refuse(otherwise, args...)
}

func (r *Request) refuseHidden(id match.ID) error { return r.Refuse("stranger.hidden", GameID(id)) }

// GamesHere returns the asker's games within this chat, and the chat's challenges. In their own chat, that
// includes any that await them elsewhere. It reads no other games, however busy the chat is.
func (r *Request) GamesHere() []store.Game {
	wanted := func(g store.Game) bool { return !g.IsChallenge() || !r.Here(g) && r.MayAccept(g) }
	return append(Keep(r.Tx.RunningOf(r.Who.ID), wanted, r.isVisible), r.Tx.ChallengesIn(r.Event.Chat)...)
}

// Latest returns the game that the asker finished last in this chat or, in their own, anywhere.
func (r *Request) Latest() (store.Game, bool) {
	if g, ok := r.LatestEvenHidden(); ok && !r.isHidden(g) {
		return g, true
	}
	return store.Game{}, false
}

// LatestEvenHidden is [Request.Latest] for a command that shows the chat nothing of the game or its players.
func (r *Request) LatestEvenHidden() (store.Game, bool) {
	in := r.Event.Chat
	if r.InOwnChat() {
		in = ""
	}
	g, ok := r.Tx.LatestOf(r.Who.ID, in)
	if ok {
		r.read.people = append(r.read.people, r.mentionedIn(g)...)
	}
	return g, ok
}

// AskWhich refuses a command that could mean any of several games, and lists them.
func (r *Request) AskWhich(example string, games []store.Game) error {
	ask := r.Voice.Say("refuse.which_game", render.Word("Example", example), GameID(games[0].ID))
	var row []chat.Button
	for _, g := range games[:min(len(games), boards.MaxListed)] {
		call := press.Call{Command: r.command.Name, Words: r.given.Words, Game: g.ID, Rev: g.Rev}
		row = append(row, call.Button(fmt.Sprintf("#%d", g.ID)))
	}
	return Question(render.Join("\n", ask, r.List(games)), boards.Rows(row, boards.MaxPerRow)...)
}

// List gives a line to each game, as the asker sees it.
func (r *Request) List(games []store.Game) chat.Text { return boards.List(r.Voice, games, r.Who) }
