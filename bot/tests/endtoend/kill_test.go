//go:build unix

package endtoend

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/engine"
)

var kills = flag.Int("kills", 4, "how many times to kill the bot during play")

const (
	chatsPerPlatform = 4
	// playMoments is enough for a few moves in every chat.
	playMoments = 120
	// startMoments is no more than a bot takes to start, with nothing to catch up on.
	startMoments = 8
	// maxMoves is where a game outside the tournament is resigned, to make way for other rules.
	maxMoves = 80
	// killsForAllRules is a run long enough to deal every ruleset.
	killsForAllRules = 200
)

func TestKillLosesAndDoublesNothing(t *testing.T) {
	w, random, deck := newWorld(t), rand.New(rand.NewPCG(*seed, 0)), newDeck()
	w.start()
	for range chatsPerPlatform {
		for _, on := range platforms {
			w.tables = append(w.tables, w.newTable(w.newRoom(on)))
			w.tables[len(w.tables)-1].deal(deck.draw())
		}
	}
	friendly, club := slices.Clone(w.tables), w.newClub()
	club.hold()

	var caught interrupted
	recoveries := 0
	for n := range *kills {
		w.network.killAfter(1+random.IntN(playMoments), w.bot)
		w.playUntilKilled(club)
		w.audit(&caught)

		if n%4 == 3 { // once more, while it recovers
			w.bot = w.network.startAndKillAfter(1+random.IntN(startMoments), func() *process { return w.serve(tokens...) })
			w.wantKilled()
			w.audit(&interrupted{})
			recoveries++
		}

		// Nobody prods the bot: the true boards must come by themselves.
		w.start()
		for _, t := range w.tables {
			t.settle()
		}
		for _, t := range friendly {
			if t.over() {
				t.deal(deck.draw())
			} else if t.game.Len() >= maxMoves {
				t.resign()
				t.deal(deck.draw())
			}
		}
		// Every other tournament is hurried, so that more kills fall between its games and rounds.
		if t := club.running(); t != nil && club.held%2 == 1 {
			t.resign()
		}
		if club.over() {
			club.checkResults()
			club.hold()
		}
	}
	club.conclude()
	club.checkResults()
	w.finish()
	if n := len(w.stored()); n != len(w.games) {
		t.Errorf("%d games are stored, and %d were shown", n, len(w.games))
	}

	moves, played := 0, map[engine.Ruleset]bool{}
	for _, g := range w.games {
		moves += g.Len()
		if g.Len() > 0 {
			played[g.Ruleset()] = true
		}
	}
	t.Logf("%d kills in play and %d in recovery; %d moves in %d games, under %d of %d rulesets; %d tournaments",
		*kills, recoveries, moves, len(w.games), len(played), len(engine.Rulesets()), club.held)
	t.Logf("of the moves not yet shown at a kill, %d were stored and %d not yet", caught.stored, caught.unstored)
	if *kills > 0 && caught == (interrupted{}) {
		t.Error("no kill interrupted a move")
	}
	if *kills >= killsForAllRules && len(played) < len(engine.Rulesets()) {
		t.Error("not every ruleset was played")
	}
}

// deck deals every ruleset in turn, and then again.
type deck []engine.Ruleset

// newDeck takes one ruleset of each game after another, so that a short run has every game.
func newDeck() deck {
	d, rank, count := deck(engine.Rulesets()), map[engine.Ruleset]int{}, map[string]int{}
	for _, rules := range d {
		rank[rules] = count[rules.Name()]
		count[rules.Name()]++
	}
	slices.SortStableFunc(d, func(a, b engine.Ruleset) int { return rank[a] - rank[b] })
	return d
}

func (d *deck) draw() engine.Ruleset {
	top := (*d)[0]
	*d = append((*d)[1:], top)
	return top
}

// playUntilKilled has every table move as soon as it sees its board.
func (w *world) playUntilKilled(c *club) {
	w.t.Helper()
	w.await(func() bool {
		if !w.bot.running() {
			return true
		}
		c.seatPairings()
		playing := moveAt(w.tables)
		if !playing {
			w.bot.kill()
		}
		return !playing
	})
	w.wantKilled()
}

// moveAt makes a move at each table that sees its board, and reports whether any game goes on.
func moveAt(tables []*table) (playing bool) {
	for _, t := range tables {
		if !t.over() && t.settled() && !t.over() {
			t.send(manners[t.random.IntN(len(manners))])
		}
		playing = playing || !t.over()
	}
	return playing
}

func (w *world) wantKilled() {
	w.t.Helper()
	if status := w.bot.status(); status != -1 {
		w.t.Fatalf("the bot ended by itself, with status %d:\n%s", status, w.bot.log())
	}
	w.network.killAfter(0, nil)
	w.bot.wantUnlogged("level=ERROR", "panic")
}
