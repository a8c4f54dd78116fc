package train

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/search/net"
)

func TestAPlainRuleIsLearntAndSurvivesStorage(t *testing.T) {
	rules, random := engine.Games()[0], rand.New(rand.NewPCG(3, 4))
	var samples []Sample
	for p := rules.Start(); len(samples) < 5000; {
		moves := slices.Collect(rules.Moves(p).All())
		if len(moves) == 0 {
			p = rules.Start()
			continue
		}
		rows := p.Lead(p.Turn()) - p.WonLead(p.Turn())
		samples, p = append(samples, NewSample(rules, p, float64(rows))), rules.Play(p, moves[random.IntN(len(moves))], nil)
	}
	heldOut, network := samples[:500], New(net.NewWeights(rules, 32), random)
	before := network.Miss(heldOut)
	network.Learn(samples[500:], 40_000, 0.002, random)
	after := network.Miss(heldOut)
	if after > before/5 {
		t.Errorf("missed by %.2f before training, and %.2f after", before, after)
	}
	if stored := New(network.Weights(), nil).Miss(heldOut); math.Abs(stored-after) > 0.05 {
		t.Errorf("missed by %.2f, and by %.2f once stored", after, stored)
	}
}
