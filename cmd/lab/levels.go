package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/opponent"
	"mancalabot/engine/search"
)

type levelsCmd struct {
	Rules engine.Ruleset `arg:""`
	From  int            `default:"1" help:"The lowest level to play, against the one below it. Level 1 plays against random moves."`
	To    int            `default:"8" help:"The highest. The master takes about ten seconds a game."`
	Games int            `default:"400"`
	Fit   []float64      `help:"Rewrite the game's skills, so that the levels from --from on score these percentages."`
	Seed  uint64         `default:"1"`
}

func (levelsCmd) Help() string {
	return `The first of these measures the levels. The second rewrites the game's file in engine/opponent/skills, so that its first three levels score those percentages.

	lab levels oware
	lab levels oware --fit 90,80,80

The present skills were adjusted after fitting, to keep the named levels near their released strength. A new fit loses that adjustment.`
}

// Run plays from the usual start, with the sides swapped each time.
func (c levelsCmd) Run(t threads) error {
	if c.Fit != nil {
		c.To = c.From + len(c.Fit) - 1
	}
	from, to := match.Level(c.From), match.Level(c.To)
	if from < match.Easy || to > match.Master || to == match.Master && c.Fit != nil || c.Games < 4 {
		return fmt.Errorf("play at least 4 games, at levels from 1 to %d, and fit only those below the master", match.Master)
	}
	tables := wholeTables(c.Rules)
	if c.Fit != nil {
		return c.fit(t, tables)
	}
	for level := from; level <= to; level++ {
		first, second := atLevel(level), below(level)
		report(c.Rules, first, second, c.play(t, tables, c.Games, c.Seed+uint64(level)<<32, first, second))
	}
	return nil
}

func (c levelsCmd) play(t threads, tables *search.Tables, games int, seed uint64, first, second player) [][2]float64 {
	return parallel(t, games/2, seed, func(_ int, s *search.Searcher, random *rand.Rand) [2]float64 {
		s.Tables = tables
		return playPair(s, engine.NewGame(c.Rules), first, second, random)
	})
}

// fit moves each level's skill towards its target after every few games, by ever smaller steps.
func (c levelsCmd) fit(t threads, tables *search.Tables) error {
	// skillPerShare is about how much more skill would win every game instead of none, at the rate of a close match.
	const batch, skillPerShare = 20, 80
	var skills []opponent.Skill
	for level := match.Easy; level < match.Master; level++ {
		skills = append(skills, opponent.SkillAt(c.Rules, level))
	}
	for i, target := range c.Fit {
		level, weaker := c.From+i, below(match.Easy)
		if level > 1 {
			weaker = atSkill(skills[level-2])
		}
		skill := &skills[level-1]
		for round := range c.Games / batch {
			share, _ := summarise(c.play(t, tables, batch, c.Seed+uint64(level)<<32+uint64(round)<<40, atSkill(*skill), weaker))
			*skill = min(*skill+opponent.Skill((target/100-share)*skillPerShare/float64(round+1)), opponent.MaxSkill)
		}
	}
	line := strings.Trim(fmt.Sprintf("%.0f", skills), "[]") + "\n"
	fmt.Printf("%v: %s", c.Rules, line)
	return os.WriteFile(filepath.Join("engine/opponent", opponent.SkillsFile(c.Rules)), []byte(line), 0o644)
}

// atLevel plays as the bot does, but with no limit of time.
func atLevel(level match.Level) player {
	return player{level.String(), func(s *search.Searcher, g engine.Game, random *rand.Rand) engine.Move {
		nodes := uint64(search.FullBudget)
		if s.Tables != nil && search.HasBook(g.Ruleset()) {
			nodes = search.ProofBudget(nodes)
		}
		return must(opponent.Choose(context.Background(), s, g, level, nodes, random))
	}}
}

func atSkill(skill opponent.Skill) player {
	return player{pick: func(s *search.Searcher, g engine.Game, random *rand.Rand) engine.Move {
		return must(skill.Choose(context.Background(), s, g, search.FullBudget, random))
	}}
}

func below(level match.Level) player {
	if level == match.Easy {
		return randomPlayer
	}
	return atLevel(level - 1)
}
