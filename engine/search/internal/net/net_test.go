package net

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/engine"
)

// positions plays at random, through several rounds where there are any.
func positions(rules engine.Ruleset, n int) (all []engine.Position) {
	random := rand.New(rand.NewPCG(1, 2))
	for p := rules.Start(); len(all) < n; {
		moves := slices.Collect(rules.Moves(p).All())
		if len(moves) == 0 {
			p = rules.Start()
			continue
		}
		all, p = append(all, p), rules.Play(p, moves[random.IntN(len(moves))], nil)
	}
	return all
}

func TestThePackedJudgeAgreesWithTheTrainee(t *testing.T) {
	for _, rules := range engine.Rulesets() {
		w, tuned := Load(rules)
		if !tuned {
			t.Errorf("%v has no evaluation; docs/games.md says how to tune one", rules)
			continue
		}
		var slow floatNet
		slow.load(w, 2*rules.Start().Columns(), nil)
		for _, p := range positions(rules, 1500) {
			sample, evaluator := NewSample(p, 0), For(rules, p)
			if want, _ := slow.predict(&sample); evaluator.Evaluate(p) != int(want*Unit) {
				t.Fatalf("%v %v: estimated %d, want %v", rules, p, evaluator.Evaluate(p), want*Unit)
			}
		}
	}
}

func TestTrainingLearnsAPlainRule(t *testing.T) {
	var samples []Sample
	var squares float64
	for _, p := range positions(engine.Games()[0], 10_000) {
		rows := float64(p.Lead(p.Turn()) - p.Won(p.Turn()) + p.Won(p.Turn().Other()))
		samples, squares = append(samples, NewSample(p, rows)), squares+rows*rows
	}
	spread := math.Sqrt(squares / float64(len(samples)))
	if miss := Train(new(Weights), samples, 3, rand.New(rand.NewPCG(3, 4))); miss > spread/10 {
		t.Errorf("missed by %.2f, where guessing zero misses by %.2f", miss, spread)
	}
}
