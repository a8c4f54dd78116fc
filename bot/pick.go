package bot

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/render"
	"mancalabot/store"
)

// filter tells the games that a command could mean from those that it could not.
type filter func(store.Game) bool

// pick finds the game that a command means: the one named, the one replied to,
// or the only one at hand that passes the earliest filter that any passes. Later
// filters let in games for which the command will be refused, so that the refusal
// can say why. With none at all, pick says none.
func (r *request) pick(example string, args typed.Args, none render.Key, filters ...filter) (store.Game, error) {
	if g, ok, err := r.indicated(args); ok || err != nil {
		return g, err
	}
	return r.pickAmong(r.atHand(), example, none, filters...)
}

// pickAsOnlooker picks among the asker's games or, if they have none, the chat's.
func (r *request) pickAsOnlooker(example string, args typed.Args) (store.Game, error) {
	if g, ok, err := r.indicated(args); ok || err != nil {
		return g, err
	}
	games := r.atHand()
	if len(keep(games, r.mine)) == 0 {
		games = append(r.tx.RunningIn(r.ev.Chat), games...)
	}
	return r.pickAmong(games, example, "refuse.no_game", r.playing, r.mine, anyGame)
}

// within reports whether a game can be spoken of here: it is this chat's, or
// this is the private chat of one of its players.
func (r *request) within(g store.Game) bool { return r.here(g) || r.ev.Private && r.mine(g) }

func (r *request) here(g store.Game) bool { return g.In(r.ev.Chat) != nil }

// atHand returns the asker's games within this chat, and the chat's challenges. It
// reads no other games, however busy the chat is.
func (r *request) atHand() []store.Game {
	playingHere := func(g store.Game) bool { return !g.IsChallenge() && r.within(g) }
	return append(keep(r.tx.RunningOf(r.who.ID), playingHere), r.tx.ChallengesIn(r.ev.Chat)...)
}

func (r *request) pickAmong(games []store.Game, example string, none render.Key, filters ...filter) (store.Game, error) {
	for _, fits := range filters {
		found := keep(games, fits)
		if inTopic := keep(found, r.inThisTopic); len(inTopic) > 0 {
			found = inTopic
		}
		switch {
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return store.Game{}, r.askWhich(example, found)
		}
	}
	return store.Game{}, r.refuse(none)
}

// indicated returns the game that a command names or replies to, if it does.
func (r *request) indicated(args typed.Args) (store.Game, bool, error) {
	if args.HasGame {
		g, ok := r.tx.Game(args.Game)
		if !ok || !r.within(g) {
			return g, false, r.refuse("refuse.no_such_game", render.Number("ID", int(args.Game)))
		}
		return g, true, nil
	}
	if r.ev.ReplyTo != nil {
		if id, ok := r.tx.ShownAt(r.ev.Chat, r.ev.ReplyTo.Message); ok {
			g, ok := r.tx.Game(id)
			return g, ok, nil
		}
	}
	return store.Game{}, false, nil
}

func (r *request) askWhich(example string, games []store.Game) error {
	ask := r.voice.Say("refuse.which_game", render.Word("Example", example), render.Number("ID", int(games[0].ID)))
	return refusal{render.Join("\n", ask, r.list(games))}
}

// maxListed keeps a list of games within one message.
const maxListed = 12

// list gives a line to each game, as the asker sees it.
func (r *request) list(games []store.Game) chat.Text {
	var lines []chat.Text
	for _, g := range games[:min(len(games), maxListed)] {
		lines = append(lines, r.voice.Listing(g.Match, r.who))
	}
	if len(games) > maxListed {
		lines = append(lines, r.voice.Say("games.more", render.Count(len(games)-maxListed)))
	}
	return render.Join("\n", lines...)
}

func keep(games []store.Game, fits filter) []store.Game {
	return slices.DeleteFunc(slices.Clone(games), func(g store.Game) bool { return !fits(g) })
}

// inThisTopic counts a game with no board here, so that a letter meant for an
// alert is never played in another game.
func (r *request) inThisTopic(g store.Game) bool {
	return !r.here(g) || g.In(r.ev.Chat).Thread == r.ev.Thread
}

func (r *request) mine(g store.Game) bool { return g.Has(r.who) }

func (r *request) playing(g store.Game) bool { return g.Has(r.who) && !g.IsChallenge() }

func (r *request) myTurn(g store.Game) bool { return r.playing(g) && g.Awaits(r.who) }

func either(a, b filter) filter { return func(g store.Game) bool { return a(g) || b(g) } }

func anyGame(store.Game) bool { return true }

func anyChallenge(g store.Game) bool { return g.IsChallenge() }
