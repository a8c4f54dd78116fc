package conversations

import (
	"testing"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
	"mancalabot/store"
)

func TestAWinRaisesTheLevelOfThatGame(t *testing.T) {
	s, searcher := newCore(t), search.New(1)
	s.Play(`
		in private
		aylin: /play kalah
		see Kalah · game 1 · level 1 (easy)`)
	for {
		var g store.Game
		if s.View(func(tx *store.Tx) { g, _ = tx.Game(1) }); g.Stage == match.Ended {
			if g.Result != engine.SouthWins {
				t.Fatalf("a search lost to level 1: %v", g.Game)
			}
			break
		}
		best, err := searcher.Best(t.Context(), g.Game, search.Limits{Depth: 6})
		must(t, err)
		s.Wait(5 * time.Second)
		s.Say("aylin", "private-aylin", "/move "+best.Move.String())
	}
	s.Play(`
		showing 1 You are ready for level 2
		aylin presses Play level 2
		see Kalah · game 2 · level 2 · move 1
		restart
		aylin: /play kalah 6
		see Kalah (six seeds) · game 3 · level 2
		aylin: /play
		see Mangala · game 4 · level 1 (easy)
		aylin: /stats
		see Kalah: you are at level 2, and your best win is over level 1 (easy).
		miss won–drawn–lost
		aylin: /stats oware
		miss your best win
		in club
		aylin: /start
		aylin presses {play:0:0:kalah}
		see Kalah · game 5 · level 2
		bora: /stats
		miss your best win
		aylin: /forget confirm
		the file lacks ladders`)
}
