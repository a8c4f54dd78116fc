//go:build unix

package load

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

const (
	smallArchive = 10_000
	largeArchive = 1_000_000

	// An archive grows by gaining groups, so a person has as many games at any size.
	gamesPerGroup  = 100
	peoplePerGroup = 5
	runningOneIn   = 20
	// pastEvents fills the store's memory of events, so that each new one evicts another.
	pastEvents = 20_000
)

var (
	epoch = time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
	// present is when every running game last changed. Earlier, and the timers of
	// them all would fall due at once, and be measured as the cost of one event.
	present = time.Now().UTC().Truncate(time.Second)
)

// rulesets are the first two games, in the form that the menu offers first.
func rulesets() []engine.Ruleset {
	var all []engine.Ruleset
	for _, game := range engine.Games()[:2] {
		all = append(all, game.Offered()[0])
	}
	return all
}

func randomHole(g engine.Game, random *rand.Rand) engine.Move {
	holes := g.LegalMoves()
	return holes[random.IntN(len(holes))]
}

// records are random games, played to the end, for archives to draw on.
var records = sync.OnceValue(func() []engine.Game {
	random, rules := rand.New(rand.NewPCG(1, 1)), rulesets()
	games := make([]engine.Game, 1000)
	for i := range games {
		g := engine.NewGame(rules[i%len(rules)])
		for g.Position().Phase() != engine.Over {
			var err error
			if g, err = g.Play(randomHole(g, random)); err != nil {
				panic(err)
			}
		}
		games[i] = g
	}
	return games
})

// archive is a bot, not yet started, whose database has a past.
type archive struct {
	*bottest.Rig
	running []match.ID
}

// newRig returns one with the program's own clock and source of chance. Its bot works only when told to.
func newRig(b *testing.B) *bottest.Rig {
	rig := bottest.New(b)
	rig.Options.Now, rig.Options.Random = time.Now, rand.IntN
	return rig
}

// inBatches calls write for 0 to n-1, a thousand to a transaction.
func inBatches(rig *bottest.Rig, n int, write func(tx *store.Tx, i int)) {
	const batch = 1000
	for first := 0; first < n; first += batch {
		rig.Update(func(tx *store.Tx) {
			for i := first; i < first+batch; i++ {
				write(tx, i)
			}
		})
	}
}

func newArchive(b *testing.B, games int) archive {
	a, random := archive{Rig: newRig(b)}, rand.New(rand.NewPCG(2, 2))
	inBatches(a.Rig, games, func(tx *store.Tx, n int) {
		if g := tx.AddGame(pastGame(n, n%runningOneIn == 0, random)); g.Stage == match.Playing {
			a.running = append(a.running, g.ID)
		}
	})
	inBatches(a.Rig, pastEvents, func(tx *store.Tx, _ int) { tx.RememberEvent(newEventID()) })
	a.Stop()
	return a
}

// pastGame returns the nth game of an archive, finished or half played.
func pastGame(n int, running bool, random *rand.Rand) store.Game {
	group, at := n/gamesPerGroup, epoch.Add(time.Duration(n)*time.Second)
	m := match.Match{Stage: match.Playing, Game: records()[random.IntN(len(records()))], Started: at, Changed: at}
	if running {
		m.Game, m.Changed = m.Game.Rewind(m.Game.Len()/2), present
	} else {
		m.Stage, m.Ending, m.Result = match.Ended, match.PlayedOut, m.Game.Position().Result()
	}
	m.Rev, m.FirstUnshownMove = m.Game.Len()+2, max(0, m.Game.Len()-1)
	for side, member := range random.Perm(peoplePerGroup)[:len(m.Seats)] {
		m.Seats[side] = match.Seat{Player: person(1_000_000_000 + group*peoplePerGroup + member), Acted: at}
	}
	in := chat.Telegram.Chat(strconv.Itoa(-2_000_000_000 - group))
	return store.Game{Match: m, Boards: []store.Board{{Chat: in, Message: chat.MessageID(strconv.Itoa(n + 1))}}}
}

func person(n int) match.Player {
	id := chat.Telegram.User(strconv.Itoa(n))
	return match.Player{ID: match.PlayerID(id), Name: "Aylin Demir", Handle: fmt.Sprintf("aylin%d", n)}
}
