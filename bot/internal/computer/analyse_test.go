package computer

import (
	"testing"

	"mancalabot/engine/search"
)

func TestAMoveIsNotProvenBestWhileAnotherIsOnlyEstimated(t *testing.T) {
	ranked := []search.Choice{{Move: 0, Score: 2, Exact: true}, {Move: 1, Score: 1.5}}
	if firstIsProvenBest(ranked) {
		t.Errorf("%v: the second move may be worth more", ranked)
	}
	if ranked[1] = (search.Choice{Move: 1, Exact: true}); !firstIsProvenBest(ranked) {
		t.Errorf("%v: every score is proven", ranked)
	}
}
