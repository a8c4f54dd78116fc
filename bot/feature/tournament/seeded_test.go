package tournament_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"mancalabot/bot/bottest/fakechat"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/store"
)

var (
	seeds     = flag.Uint64("seeds", 15, "how many tournaments to play")
	firstSeed = flag.Uint64("seed", 1, "the first seed")
)

// docs/reliability.md describes the method.
func TestSeededTournamentsEndWithEveryResultCountedOnce(t *testing.T) {
	path, total := fakechat.StorePath(t), map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		c := playTournament(t, path, seed, nil)
		if c.err != nil {
			t.Errorf("-seed %d -seeds 1: %v", seed, c.err)
		}
		for what, n := range c.tally {
			total[what] += n
		}
	}
	for _, what := range slices.Sorted(maps.Keys(total)) {
		t.Logf("%7d %s", total[what], what)
	}
	for _, what := range []string{"games", "games rated", "crashes", "forfeits", "late joins", "withdrawals", "removals", "forgotten", "repeated events"} {
		if *seeds >= 15 && total[what] == 0 {
			t.Errorf("no %s in %d seeds", what, *seeds)
		}
	}
}

// plant damages the store at a start, as a fault in the bot would.
type plant func(*club, *store.Tx)

func TestPlantedFaultsAreCaught(t *testing.T) {
	for _, p := range []struct {
		name  string
		plant plant
		want  error
	}{
		{"counting a game twice", inFirstPairing(func(p *contest.Pairing) { p.Games = append(p.Games, p.Games[0]) }), errCount},
		{"giving the point to the loser", inFirstPairing(func(p *contest.Pairing) { p.Halves = [2]int{0, 2} }), errCount},
		{"losing the job that pairs", func(_ *club, tx *store.Tx) {
			tx.Unschedule(store.Job{Name: "pair_round", Subject: Tournament{ID: 1}.Subject()})
		}, errStalled},
		{"losing ratings", func(c *club, tx *store.Tx) { tx.SavePerson(match.PlayerID(c.people[0].ID), store.Person{}) }, errRating},
		{"keeping the organiser's name", func(c *club, tx *store.Tx) {
			if t, ok := Load(tx, 1); ok {
				t.Organiser.Name = c.organiser.Name
				Save(tx, t)
			}
		}, errFile},
	} {
		t.Run(p.name, func(t *testing.T) {
			const maxSeeds = 100
			path := fakechat.StorePath(t)
			for seed := range uint64(maxSeeds) {
				if errors.Is(playTournament(t, path, seed+1, p.plant).err, p.want) {
					return
				}
			}
			t.Errorf("in %d seeds, never found that %v", maxSeeds, p.want)
		})
	}
}

func inFirstPairing(change func(*contest.Pairing)) plant {
	return func(c *club, tx *store.Tx) {
		t, _ := Load(tx, 1)
		rules := c.contestOf(t)
		if len(rules.Rounds) == 0 || len(rules.Rounds[0][0].Games) == 0 || !rules.Rounds[0][0].Done {
			return
		}
		change(&rules.Rounds[0][0])
		var state map[string]any
		c.must(json.Unmarshal(t.State, &state))
		state["contest"] = rules
		var err error
		t.State, err = json.Marshal(state)
		c.must(err)
		Save(tx, t)
	}
}

// maxSteps is far more than the longest tournament takes.
const maxSteps = 3000

// playTournament plays one seed, with its store at path.
func playTournament(t *testing.T, path string, seed uint64, p plant) *club {
	c := newClub(t, path, seed, p)
	defer func() { c.must(errors.Join(c.store.Close(), os.Remove(path))) }()
	c.signUp()
	// By chance alone a short run could have no late join.
	if c.format == contest.Swiss && c.chance(0.5) {
		c.join()
	}
	for i := 0; !c.stored.Over && c.err == nil; i++ {
		if c.step(); i == maxSteps {
			c.fail(errStalled, "it is %s", c.stored.State)
		}
	}
	if c.err == nil {
		c.checkEnd()
	}
	c.tally[fmt.Sprint("format: ", c.format)]++
	return c
}
