package simulation

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

var (
	challengeFriend = expectation{opens: true, toFriend: true}
	talk            = expectation{talks: true}
	befriend        = expectation{befriends: true}
)

// withOpponent makes an action of what one of a room's people does about a game that they have played with somebody.
func withOpponent(fits func(*game) bool, do func(*simulator, *game, *person) bool) attempt {
	return func(sim *simulator, r *room) bool {
		who := pick(sim, r.people)
		games := slices.DeleteFunc(slices.Clone(sim.games), func(g *game) bool { return !g.BetweenPeople() || !g.Has(who.player()) || !fits(g) })
		return len(games) > 0 && !who.room.blocked && do(sim, pick(sim, games), who)
	}
}

func anyGame(*game) bool      { return true }
func isRunning(g *game) bool  { return g.Stage == match.Playing }
func isFromSeek(g *game) bool { return g.FromSeek }

func challengeAgain(sim *simulator, g *game, who *person) bool {
	words, ok := sim.terms(who.room)
	return ok && sim.sayAbout(g, who.room, who, "/challenge "+words, challengeFriend) != nil
}

// challengeStranger ends the game first, and has either of the two, both or neither ask to be friends.
func challengeStranger(sim *simulator, g *game, who *person) bool {
	sim.sayAbout(g, who.room, who, "/resign confirm", resign).action = "type resign"
	sim.runBot()
	for _, p := range g.players {
		if !p.room.blocked && sim.chance(0.8) {
			pressing("befriend")(sim, p.room)
			sim.runBot()
		}
	}
	return who.room.blocked || sim.sayAbout(g, who.room, who, "/challenge oware", challengeFriend) != nil
}

func pressSaying(sim *simulator, g *game, who *person) bool {
	sayTo("")(sim, g, who)
	sim.runBot()
	return pressing(pick(sim, []string{"say", "say", "nudge"}))(sim, who.room)
}

func sayTo(words string) func(*simulator, *game, *person) bool {
	return func(sim *simulator, g *game, who *person) bool {
		return sim.sayAbout(g, who.room, who, "/say "+words, talk) != nil
	}
}

// startTwoGames gives a group's first two people two games with one clock, whose calls then fall due together.
func (sim *simulator) startTwoGames(r *room) bool {
	words, ok := sim.terms(r)
	if !ok || !r.isGroup() {
		return false
	}
	for range 2 {
		in := sim.say(r, r.people[0], "/challenge "+words, challenge)
		in.Mentions, in.action = []chat.User{r.people[1].User}, "challenge"
		sim.runBot()
		pressing("accept")(sim, r)
		sim.runBot()
	}
	return true
}

// checkFriendsRooms returns the rooms of a challenge from a private chat. It requires that the two have played, and both
// asked to be friends if they met as strangers, and that it goes to no group but one where they have played.
func (sim *simulator) checkFriendsRooms(added store.Game, in *request) (rooms []*room) {
	together := slices.DeleteFunc(slices.Clone(sim.games), func(g *game) bool {
		return g.Started.IsZero() || !g.Has(added.Player(engine.South)) || !g.Has(added.Player(engine.North))
	})
	if !slices.ContainsFunc(together, func(g *game) bool { return !g.FromSeek || len(g.befriending) == 2 }) {
		sim.fail(errStranger, "%s has challenged somebody who is no friend, in game %d", in.who.ID, added.ID)
	}
	for _, b := range added.Boards {
		r := sim.rooms[b.Chat]
		if rooms = append(rooms, r); !r.private && !slices.ContainsFunc(together, func(g *game) bool { return slices.Contains(g.rooms, r) }) {
			sim.fail(errPrivate, "game %d has gone to %s, where its players have not played", added.ID, r.id())
		}
	}
	return rooms
}

// checkTalk requires that a saying or a nudge is its player's own, is within its limit, and is welcome.
func (sim *simulator) checkTalk(tx *store.Tx, g *game, after match.Match, in *request) {
	for side, seat := range after.Seats {
		before, hearer := g.Seats[side], sim.people[userAt(after, engine.Side(1-side))]
		own := in != nil && in.game == g && seat.Player.Is(in.who.player())
		if own && in.befriends && !slices.Contains(g.befriending, in.who) {
			// The board of somebody who has blocked them is not redrawn.
			g.befriending, g.outdated = append(g.befriending, in.who), g.outdated || hearer != nil && isBlocked(tx, hearer, in.who)
		}
		said, nudged := seat.Said.Saying != "" && seat.Said != before.Said, seat.Nudged.After(before.Nudged)
		if g.Started.IsZero() || !said && !nudged {
			continue
		}
		switch {
		case !own || !in.talks:
			sim.fail(errCause, "%s is made to speak in game %d", seat.Player.ID, g.ID)
		case said && seat.Said.Rev == before.Said.Rev, nudged && seat.Nudged.Sub(before.Nudged) < day:
			sim.fail(errCall, "%s speaks too often in game %d", seat.Player.ID, g.ID)
		case !hearer.preferences["phrases"], isBlocked(tx, hearer, in.who):
			sim.fail(errBlock, "%s is spoken to against their will in game %d", hearer.ID, g.ID)
		}
		sim.count("sayings", said)
		if sim.count("nudges", nudged); nudged {
			g.callsLeft++
		}
	}
}

// takeSeek has somebody list the open seeks, and take one.
func (sim *simulator) takeSeek(r *room) bool {
	waiting := slices.ContainsFunc(sim.everybody, func(p *person) bool { return p.seek.ID != 0 })
	if !waiting || !saying("/seek open", noChange)(sim, r) {
		return false
	}
	sim.runBot()
	return pressing("take")(sim, r)
}
